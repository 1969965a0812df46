//! Paints a scene on a canvas.

use std::borrow::Borrow;

use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::Js;
use crate::figure::palette::Colour;
use crate::figure::scene::{Anchor, FONT, Label, Shape, Stroke};

/// Remembers the context's state, since setting a colour or font costs far more than drawing a bar.
struct Painter<'a> {
    context: &'a CanvasRenderingContext2d,
    fill: Option<Colour>,
    font_size: Option<f64>,
    anchor: Option<Anchor>,
    stroke: Option<Stroke>,
}

/// Each shape comes with its opacity.
pub fn paint(
    context: &CanvasRenderingContext2d,
    mut shapes: impl Iterator<Item = (impl Borrow<Shape>, f64)>,
) -> Js<()> {
    context.set_line_join("round");
    let mut painter = Painter { context, fill: None, font_size: None, anchor: None, stroke: None };
    let mut last = 1.0;
    let painted = shapes.try_for_each(|(shape, opacity)| {
        if std::mem::replace(&mut last, opacity) != opacity {
            context.set_global_alpha(opacity);
        }
        painter.shape(shape.borrow())
    });
    context.set_global_alpha(1.0);
    painted.map_err(|_| JsError::new("The browser could not draw the picture."))
}

impl Painter<'_> {
    fn shape(&mut self, shape: &Shape) -> Result<(), JsValue> {
        let context = self.context;
        match *shape {
            Shape::Box { rect, radius: 0.0, fill: Some(fill), stroke: None } => {
                self.use_fill(fill);
                context.fill_rect(rect.left, rect.top, rect.width(), rect.height());
            }
            Shape::Box { rect, radius, fill, ref stroke } => {
                context.begin_path();
                // A box that is squeezed to nothing gets a negative radius, which a canvas refuses.
                let radius = radius.max(0.0);
                context.round_rect_with_f64(rect.left, rect.top, rect.width(), rect.height(), radius)?;
                fill.into_iter().for_each(|fill| self.fill(fill));
                stroke.iter().try_for_each(|stroke| self.stroke(stroke))?;
            }
            Shape::Line { ref points, ref stroke } => {
                self.trace(points);
                self.stroke(stroke)?;
            }
            Shape::Segments { ref segments, ref stroke } => {
                context.begin_path();
                for &[from, to] in segments {
                    context.move_to(from.0, from.1);
                    context.line_to(to.0, to.1);
                }
                self.stroke(stroke)?;
            }
            Shape::Area { ref points, fill } => {
                self.trace(points);
                self.fill(fill);
            }
            Shape::Pane { ref points, fill, opacity } => {
                let faded = context.global_alpha();
                context.set_global_alpha(faded * opacity);
                self.trace(points);
                self.fill(fill);
                context.set_global_alpha(faded);
            }
            Shape::Text(Label { ref text, x, y, anchor, size, colour }) => {
                if self.font_size.replace(size) != Some(size) {
                    context.set_font(&format!("{size}px {FONT}"));
                }
                if self.anchor.replace(anchor) != Some(anchor) {
                    context.set_text_align(match anchor {
                        Anchor::Start => "left",
                        Anchor::Middle => "center",
                        Anchor::End => "right",
                    });
                }
                self.use_fill(colour);
                context.fill_text(text, x, y + 0.36 * size)?;
            }
        }
        Ok(())
    }

    fn trace(&self, points: &[(f64, f64)]) {
        self.context.begin_path();
        points.iter().for_each(|&(x, y)| self.context.line_to(x, y));
    }

    fn use_fill(&mut self, colour: Colour) {
        if self.fill.replace(colour) != Some(colour) {
            self.context.set_fill_style_str(&colour.to_string());
        }
    }

    fn fill(&mut self, colour: Colour) {
        self.use_fill(colour);
        self.context.fill();
    }

    fn stroke(&mut self, stroke: &Stroke) -> Result<(), JsValue> {
        let before = self.stroke.replace(*stroke);
        if before.is_none_or(|before| before.colour != stroke.colour) {
            self.context.set_stroke_style_str(&stroke.colour.to_string());
        }
        if before.is_none_or(|before| before.width != stroke.width) {
            self.context.set_line_width(stroke.width);
        }
        if before.is_none_or(|before| before.dashes != stroke.dashes) {
            let dashes: js_sys::Array = stroke.dashes.iter().copied().map(JsValue::from).collect();
            self.context.set_line_dash(&dashes)?;
        }
        self.context.stroke();
        Ok(())
    }
}
