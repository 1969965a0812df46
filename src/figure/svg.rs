//! Paints a scene as SVG.

use html_escape::encode_text;

use super::palette::Colour;
use super::scene::{Anchor, FONT, Label, Scene, Shape, Stroke};
use crate::base::message::printable;

pub fn paint(scene: &Scene, title: &str, ground: Colour) -> String {
    with_note(scene, title, "", ground)
}

pub fn with_note(scene: &Scene, title: &str, note: &str, ground: Colour) -> String {
    let lines: Vec<_> = note.lines().map(printable).collect();
    let note = if note.is_empty() {
        String::new()
    } else {
        format!("<desc>{}</desc>", encode_text(&lines.join("\n")))
    };
    let width = scene.width;
    let height = scene.height;
    let title = printable(title);
    let shapes: String = scene.shapes.iter().map(|shape| format!("  {}\n", element(shape))).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONT}\">\n  <title>{}</title>{note}\n  \
         <rect width=\"100%\" height=\"100%\" fill=\"{ground}\"/>\n{shapes}</svg>\n",
        encode_text(&title)
    )
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Box { rect, radius, fill, stroke } => {
            let fill = fill.map_or("none".into(), |fill| fill.to_string());
            let stroke = stroke.as_ref().map(stroke_attributes).unwrap_or_default();
            let x = rect.left;
            let y = rect.top;
            let width = rect.width();
            let height = rect.height();
            format!(
                r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" rx="{radius}" fill="{fill}"{stroke}/>"#
            )
        }
        Shape::Line { points, stroke } => {
            format!(r#"<polyline points="{}" fill="none"{}/>"#, point_list(points), stroke_attributes(stroke))
        }
        Shape::Segments { segments, stroke } => {
            let path: String = segments.iter().map(|ends| format!("M{}", point_list(ends))).collect();
            format!(r#"<path d="{path}" fill="none"{}/>"#, stroke_attributes(stroke))
        }
        Shape::Area { points, fill } => {
            format!(r#"<polygon points="{}" fill="{fill}"/>"#, point_list(points))
        }
        Shape::Pane { points, fill, opacity } => {
            format!(r#"<polygon points="{}" fill="{fill}" fill-opacity="{opacity:.2}"/>"#, point_list(points))
        }
        Shape::Text(Label { text, x, y, anchor, size, colour }) => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            format!(
                r#"<text x="{x:.2}" y="{y:.2}" dy="0.36em" text-anchor="{anchor}" font-size="{size}" fill="{colour}">{}</text>"#,
                encode_text(text)
            )
        }
    }
}

fn point_list(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
}

fn stroke_attributes(Stroke { colour, width, dashes }: &Stroke) -> String {
    let dashes: Vec<_> = dashes.iter().map(f64::to_string).collect();
    let dashes = if dashes.is_empty() {
        String::new()
    } else {
        format!(r#" stroke-dasharray="{}""#, dashes.join(" "))
    };
    format!(r#" stroke="{colour}" stroke-width="{width}"{dashes}"#)
}
