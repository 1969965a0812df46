//! A view's pictures as files. They are always light, as paper is.

use serde::Deserialize;

use crate::figure::gantt::Viewport;
use crate::figure::palette::LIGHT;
use crate::figure::scene::Scene;
use crate::figure::{svg, tikz};
use crate::lab::view::{Lens, Surface, View};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Chart,
    Diagram,
    Curve,
    Course,
    Network,
}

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
pub fn picture(view: &mut dyn View, shot: &Shot) -> Option<String> {
    let surface = Surface { width: shot.width, height: shot.height, dark: false };
    let paint = |scene: &Scene| {
        if shot.tikz == Some(true) {
            tikz::paint(scene)
        } else {
            svg::paint(scene, &shot.title, LIGHT.ground)
        }
    };
    match shot.picture {
        Picture::Chart => Some(paint(view.gantt(surface, shot.lens.viewport.unwrap_or(Viewport::WHOLE)))),
        Picture::Diagram => view.diagram(surface, shot.lens).map(paint),
        Picture::Curve => Some(paint(&view.curve(surface))),
        Picture::Course => view.course(surface).map(paint),
        Picture::Network => view.network(surface).as_ref().map(paint),
    }
}
