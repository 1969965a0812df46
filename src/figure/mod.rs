//! Pictures. Each is laid out once as a [`scene::Scene`], which is then painted to a canvas or to SVG.

mod axis;
pub mod curve;
pub mod gantt;
pub mod marks;
pub mod palette;
pub mod scene;
pub mod svg;
mod text;
