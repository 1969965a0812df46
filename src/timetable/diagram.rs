//! A lab's own pictures, such as the graph, the cube or the queue.

use super::colouring::Colouring;
use crate::figure::scene::Scene;
use crate::lab::gesture::Item;
use crate::lab::view::{Lens, Listing, Picture, Surface, Tip};

/// It is of the step that was last sought. The view keeps each scene, and asks about its targets.
pub trait Diagram {
    /// Returns `None` for a picture that the lab leaves to the view, or does not have.
    fn draw(&self, picture: Picture, surface: Surface, lens: Lens, colouring: &Colouring) -> Option<Scene>;

    fn tip(&self, picture: Picture, target: usize) -> Option<Tip>;

    fn stands_for(&self, picture: Picture, target: usize, item: Item) -> bool;

    fn listing(&self, lens: Lens) -> Listing;
}
