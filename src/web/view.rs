use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outgoing, read};

use super::screen::Screen;
use super::{Js, optional};
use crate::base::packing::unpack;
use crate::compare::view::{CompareView, Comparison};
use crate::figure::convergence::Convergence;
use crate::figure::scene::Rect;
use crate::lab::gesture::{Handle, Item};
use crate::lab::view::{Cursor, Lens, Listing, Picture, Snapshot, Summary, Surface, Tip, Turn, View};
use crate::page::export::{self, Shot};

#[derive(Serialize, Tsify)]
pub struct Rects(Vec<Rect>);

#[derive(Serialize, Tsify)]
pub struct Handles(Vec<Handle>);

#[derive(Serialize, Tsify)]
pub struct Turns(Vec<Turn>);

#[wasm_bindgen]
pub struct RunView(pub(super) Box<dyn View>, pub(super) Option<super::whatif::Subject>);

#[wasm_bindgen]
impl RunView {
    pub fn summary(&self) -> Js<Ts<Summary>> {
        self.0.summary().sent()
    }

    /// The pictures are of the step last sought.
    pub fn seek(&mut self, cursor: Ts<Cursor>) -> Js<Ts<Snapshot>> {
        self.0.seek(&read(cursor)?).sent()
    }

    /// Returns the part inside the axes, unless the run has no such picture.
    pub fn paint(
        &mut self,
        picture: Ts<Picture>,
        screen: &mut Screen,
        surface: Ts<Surface>,
        lens: Ts<Lens>,
    ) -> Js<Option<Ts<Rect>>> {
        let scene = self.0.draw(read(picture)?, read(surface)?, read(lens)?);
        scene.map(|scene| screen.show(scene)).transpose()?;
        optional(scene.map(|scene| scene.plot))
    }

    #[wasm_bindgen(js_name = paintSlide)]
    pub fn paint_slide(&mut self, screen: &mut Screen, shot: Ts<Shot>) -> Js<()> {
        export::slide(&mut *self.0, &read(shot)?).map_or(Ok(()), |scene| screen.show(&scene))
    }

    pub fn tighten(&mut self, bounds: &[u8]) -> Js<()> {
        self.0.tighten(&unpack::<Vec<_>>(bounds)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = tipAt)]
    pub fn tip_at(&self, picture: Ts<Picture>, x: f64, y: f64) -> Js<Option<Ts<Tip>>> {
        optional(self.0.tip_at(read(picture)?, x, y))
    }

    pub fn outlines(&self, picture: Ts<Picture>, item: Ts<Item>) -> Js<Ts<Rects>> {
        Rects(self.0.outlines(read(picture)?, read(item)?)).sent()
    }

    pub fn handles(&self, picture: Ts<Picture>) -> Js<Ts<Handles>> {
        Handles(self.0.handles(read(picture)?)).sent()
    }

    pub fn turns(&self) -> Js<Ts<Turns>> {
        Turns(self.0.turns()).sent()
    }

    #[wasm_bindgen(js_name = placesOf)]
    pub fn places_of(&self, task: usize) -> Vec<String> {
        self.0.places_of(task)
    }

    #[wasm_bindgen(js_name = placeAt)]
    pub fn place_at(&self, task: usize, row: usize) -> Option<String> {
        self.0.place_at(task, row)
    }

    pub fn colour(&self, task: usize) -> Option<String> {
        self.0.colour(task)
    }

    pub fn comparison(&self) -> Js<Option<Ts<Comparison>>> {
        optional((&*self.0 as &dyn std::any::Any).downcast_ref().map(CompareView::comparison))
    }

    pub fn picture(&mut self, shot: Ts<Shot>) -> Js<Option<String>> {
        Ok(export::picture(&mut *self.0, &read(shot)?))
    }

    pub fn listing(&self, picture: Ts<Picture>, lens: Ts<Lens>) -> Js<Option<Ts<Listing>>> {
        optional(self.0.listing(read(picture)?, read(lens)?))
    }
}

/// The curve of a search that is still running.
#[wasm_bindgen(js_name = paintConvergence)]
pub fn paint_convergence(screen: &mut Screen, surface: Ts<Surface>, curve: &[u8]) -> Js<()> {
    let surface = read(surface)?;
    let curve: Convergence = unpack(curve)?;
    screen.show(&curve.scene(curve.points.len(), surface.width, surface.height, surface.palette()))
}
