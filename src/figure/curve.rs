//! Lays out a curve that grows with the steps.

use super::axis::Axis;
use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;
use crate::base::ordering::OrderBy;

const SIZE: f64 = 11.0;

/// `values` holds one for step 0 and one for each step of the whole run, which fixes the axes.
pub fn scene(values: &[f64], step: usize, unit: &str, width: f64, height: f64, palette: &Palette) -> Scene {
    let (top, bottom) = (8.0, (height - 20.0).max(9.0));
    let peak = values.iter().copied().fold(0.0, f64::max);
    let up = Axis { values: (0.0, if peak > 0.0 { peak * 1.05 } else { 1.0 }), pixels: (bottom, top) };
    let levels = up.ticks(0.0, |_| 20.0);
    let left =
        levels.iter().map(|tick| text::width(&tick.label, SIZE)).fold(text::width(unit, SIZE), f64::max)
            + 8.0;
    let right = (width - 8.0).max(left + 1.0);
    let along = Axis { values: (0.0, (values.len() - 1).max(1) as f64), pixels: (left, right) };

    let mut scene = Scene { width, height, plot: Rect { left, top, right, bottom }, ..Scene::default() };
    let label = |text, x, y, anchor| Label { text, x, y, anchor, size: SIZE, colour: palette.muted };
    let points = thinned(
        values[..=step].iter().enumerate().map(|(at, &value)| (along.pixel(at as f64), up.pixel(value))),
    );
    let (x, y) = (along.pixel(step as f64), up.pixel(values[step]));
    let outline = points.iter().copied().chain([(x, bottom), (left, bottom)]).collect();
    scene.shapes.push(Shape::Area { points: outline, fill: palette.accent.over(palette.ground, 0.1) });
    for tick in levels {
        let y = tick.pixel.floor() + 0.5;
        scene.line((left, y), (right, y), Stroke::solid(palette.grid, 1.0));
        scene.text(label(tick.label, left - 8.0, y, Anchor::End));
    }
    scene.text(label(unit.into(), left - 8.0, bottom + 14.0, Anchor::End));
    for tick in along.ticks(1.0, |label| text::width(label, SIZE) + 14.0) {
        if tick.pixel + text::width(&tick.label, SIZE) / 2.0 <= width {
            scene.text(label(tick.label, tick.pixel, bottom + 14.0, Anchor::Middle));
        }
    }
    scene.shapes.push(Shape::Line { points, stroke: Stroke::solid(palette.accent, 2.0) });
    let dot = Rect::round((x, y), 4.0);
    scene.shapes.push(Shape::Box { rect: dot, radius: 4.0, fill: Some(palette.accent), stroke: None });
    scene.identify(scene.shapes.len() - 1, "now", None);
    scene
}

/// Keeps the highest and the lowest point of each column of pixels, so that no spike is lost.
pub(super) fn thinned(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let points: Vec<_> = points.collect();
    let extremes = |column: &[(f64, f64)]| {
        let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
        let mut kept: Vec<_> = column
            .iter()
            .min_by(by_height)
            .into_iter()
            .chain(column.iter().max_by(by_height))
            .copied()
            .collect();
        kept.order_by(|each| each.0);
        kept.dedup();
        kept
    };
    points.chunk_by(|a, b| a.0.floor() == b.0.floor()).flat_map(extremes).collect()
}
