//! Paints a scene as a LaTeX document that holds one TikZ picture.

use super::latex::{self, escaped};

use super::palette::Colour;
use super::scene::{Anchor, Label, Scene, Shape, Stroke};

/// Points to a pixel, so that a chart of 900 pixels fits the width of a page.
const SCALE: f64 = 0.5;

pub fn paint(scene: &Scene) -> String {
    with_note(scene, "", SCALE)
}

/// `scale` is in points to a pixel.
pub fn with_note(scene: &Scene, note: &str, scale: f64) -> String {
    let shapes: String = scene.shapes.iter().map(|shape| format!("  {};\n", command(shape, scale))).collect();
    let body = format!(
        "\\begin{{tikzpicture}}[x={scale}pt, y=-{scale}pt, inner sep=0, line join=round]\n{shapes}\\end{{tikzpicture}}\n"
    );
    latex::document(note, "\\documentclass[border=2pt]{standalone}\n\\usepackage{tikz}", &body)
}

fn colour(colour: Colour) -> String {
    let [red, green, blue] = colour.channels();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn style(fill: Option<Colour>, stroke: Option<&Stroke>, scale: f64) -> String {
    let drawn = stroke.map(|stroke| {
        let dashes: String = stroke
            .dashes
            .chunks(2)
            .map(|pair| format!(", dash pattern=on {}pt off {}pt", pair[0] * scale, pair[1] * scale))
            .collect();
        format!("draw={}, line width={}pt{dashes}", colour(stroke.colour), stroke.width * scale)
    });
    fill.map(|fill| format!("fill={}", colour(fill))).into_iter().chain(drawn).collect::<Vec<_>>().join(", ")
}

fn path(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("({x:.1},{y:.1})")).collect::<Vec<_>>().join(" -- ")
}

fn command(shape: &Shape, scale: f64) -> String {
    match shape {
        Shape::Box { rect, radius, fill, stroke } => {
            let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(|corner| path(&[corner]));
            format!(
                "\\path[{}, rounded corners={}pt] {}",
                style(*fill, stroke.as_ref(), scale),
                radius * scale,
                corners.join(" rectangle ")
            )
        }
        Shape::Line { points, stroke } => {
            format!("\\path[{}] {}", style(None, Some(stroke), scale), path(points))
        }
        Shape::Segments { segments, stroke } => {
            format!(
                "\\path[{}] {}",
                style(None, Some(stroke), scale),
                segments.iter().map(|ends| path(ends)).collect::<Vec<_>>().join(" ")
            )
        }
        Shape::Area { points, fill } => {
            format!("\\path[{}] {} -- cycle", style(Some(*fill), None, scale), path(points))
        }
        Shape::Pane { points, fill, opacity } => {
            format!(
                "\\path[{}, fill opacity={opacity:.2}] {} -- cycle",
                style(Some(*fill), None, scale),
                path(points)
            )
        }
        Shape::Text(Label { text, x, y, anchor, size, colour: ink }) => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            let font = format!("\\sffamily\\fontsize{{{0}}}{{{0}}}\\selectfont", size * scale);
            format!(
                "\\node[anchor={anchor}, text={}, font={font}] at {} {{{}}}",
                colour(*ink),
                path(&[(*x, y + 0.36 * size)]),
                escaped(text)
            )
        }
    }
}
