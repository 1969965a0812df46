//! A view's pictures as files. They are always light, as paper is.

use serde::Deserialize;

use crate::figure::palette::LIGHT;
use crate::figure::scene::{Anchor, Label, Scene};
use crate::figure::{svg, text, tikz};
use crate::lab::view::{Lens, Picture, Surface, View};

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Shot {
    picture: Picture,
    title: String,
    width: f64,
    height: f64,
    lens: Lens,
    #[serde(default)]
    #[cfg_attr(feature = "web", tsify(optional))]
    tikz: Option<bool>,
}

/// Of the step last sought. `None` where the view has no such picture.
fn scene(view: &mut dyn View, shot: &Shot, height: f64) -> Option<Scene> {
    let surface = Surface { width: shot.width, height, dark: false };
    view.draw(shot.picture, surface, shot.lens).cloned()
}

pub fn picture(view: &mut dyn View, shot: &Shot) -> Option<String> {
    let scene = scene(view, shot, shot.height)?;
    Some(if shot.tikz == Some(true) {
        tikz::paint(&scene)
    } else {
        svg::paint(&scene, &shot.title, LIGHT.ground)
    })
}

/// The picture with its title under it, for one step of an animation.
pub fn slide(view: &mut dyn View, shot: &Shot) -> Option<Scene> {
    const SIZE: f64 = 18.0;
    const LINES: usize = 3;
    let top = shot.height - (LINES as f64 + 0.5) * 1.3 * SIZE;
    let mut scene = scene(view, shot, top)?;
    for (text, line) in text::wrapped(&shot.title, SIZE, shot.width - 16.0, LINES).into_iter().zip(1..) {
        let y = top + f64::from(line) * 1.3 * SIZE - 6.0;
        scene.text(Label { text, x: 8.0, y, anchor: Anchor::Start, size: SIZE, colour: LIGHT.ink });
    }
    Some(scene)
}
