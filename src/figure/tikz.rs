//! Paints a scene as a LaTeX document that holds one TikZ picture.

use std::collections::BTreeSet;

use super::palette::Colour;
use super::scene::{Anchor, Label, Scene, Shape, Stroke};

/// Points to a pixel, so that a chart of 900 pixels fits the width of a page.
const SCALE: f64 = 0.5;

pub fn paint(scene: &Scene) -> String {
    let texts = scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text(label) = shape { Some(escaped(&label.text)) } else { None });
    let foreign: BTreeSet<_> = texts
        .collect::<String>()
        .chars()
        .filter(|&c| c > '\u{7f}' && !c.is_alphabetic() || c > 'ÿ')
        .collect();
    let codes: String = foreign
        .iter()
        .map(|&c| format!("  \\DeclareUnicodeCharacter{{{0:04X}}}{{[{0:04X}]}}\n", u32::from(c)))
        .collect();
    let fallback = match codes.as_str() {
        "" => String::new(),
        _ => format!(
            "% pdflatex lacks some of the letters, and prints their codes. XeLaTeX with a suitable font prints them.\n\\ifpdftex\n{codes}\\fi\n"
        ),
    };
    let shapes: String = scene.shapes.iter().map(|shape| format!("  {};\n", command(shape))).collect();
    format!(
        "\\documentclass[border=2pt]{{standalone}}\n\\usepackage{{iftex,tikz}}\n\\ifpdftex\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\\fi\n{fallback}\
         \\begin{{document}}\n\\begin{{tikzpicture}}[x={SCALE}pt, y=-{SCALE}pt, inner sep=0, line join=round]\n{shapes}\\end{{tikzpicture}}\n\\end{{document}}\n"
    )
}

fn escaped(text: &str) -> String {
    let one = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        // Two of these in a row would become a ligature.
        '<' | '>' | '-' | '`' | '\'' | ',' => format!("{c}{{}}"),
        '→' => "$\\to$".into(),
        '≈' => "$\\approx$".into(),
        '′' => "$'$".into(),
        '…' => "\\dots{}".into(),
        '–' => "--".into(),
        _ => c.into(),
    };
    text.chars().map(one).collect()
}

fn colour(colour: Colour) -> String {
    let [red, green, blue] = colour.channels();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn style(fill: Option<Colour>, stroke: Option<&Stroke>) -> String {
    let drawn = stroke.map(|stroke| {
        let dashes: String = stroke
            .dashes
            .chunks(2)
            .map(|pair| format!(", dash pattern=on {}pt off {}pt", pair[0] * SCALE, pair[1] * SCALE))
            .collect();
        format!("draw={}, line width={}pt{dashes}", colour(stroke.colour), stroke.width * SCALE)
    });
    fill.map(|fill| format!("fill={}", colour(fill))).into_iter().chain(drawn).collect::<Vec<_>>().join(", ")
}

fn path(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("({x:.1},{y:.1})")).collect::<Vec<_>>().join(" -- ")
}

fn command(shape: &Shape) -> String {
    match shape {
        Shape::Box { rect, radius, fill, stroke } => {
            let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(|corner| path(&[corner]));
            format!(
                "\\path[{}, rounded corners={}pt] {}",
                style(*fill, stroke.as_ref()),
                radius * SCALE,
                corners.join(" rectangle ")
            )
        }
        Shape::Line { points, stroke } => format!("\\path[{}] {}", style(None, Some(stroke)), path(points)),
        Shape::Segments { segments, stroke } => {
            format!(
                "\\path[{}] {}",
                style(None, Some(stroke)),
                segments.iter().map(|ends| path(ends)).collect::<Vec<_>>().join(" ")
            )
        }
        Shape::Area { points, fill } => {
            format!("\\path[{}] {} -- cycle", style(Some(*fill), None), path(points))
        }
        Shape::Text(Label { text, x, y, anchor, size, colour: ink }) => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            let font = format!("\\sffamily\\fontsize{{{0}}}{{{0}}}\\selectfont", size * SCALE);
            format!(
                "\\node[anchor={anchor}, text={}, font={font}] at {} {{{}}}",
                colour(*ink),
                path(&[(*x, y + 0.36 * size)]),
                escaped(text)
            )
        }
    }
}
