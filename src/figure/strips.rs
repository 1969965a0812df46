//! Lays out a few levels over time, one under another, on one time axis.

use super::axis::Axis;
use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;
use crate::base::time::significant;

const SIZE: f64 = 11.0;
const TITLE: f64 = 17.0;
const LEFT: f64 = 34.0;
const RIGHT: f64 = 4.0;

pub struct Strip {
    pub name: &'static str,
    /// At the present moment.
    pub value: String,
    /// The mean in each of the [`columns`], over the whole run.
    pub levels: Vec<f64>,
    /// Without one, the axis fits the levels.
    pub top: Option<f64>,
}

pub fn columns(width: f64) -> usize {
    (width - LEFT - RIGHT).max(1.0) as usize
}

/// Such as "12k", to fit the margin.
fn short(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (unit, suffix) = units.into_iter().find(|(unit, _)| value >= *unit).unwrap_or((1.0, ""));
    significant(value / unit, 2) + suffix
}

/// The least number of two digits that is no less. A float's last digits do not count.
fn round_top(peak: f64) -> f64 {
    let unit = 10_f64.powf(peak.log10().floor() - 1.0);
    if peak > 1e-9 { (peak / unit - 1e-6).ceil() * unit } else { 1.0 }
}

/// A line marks `now`, and the levels are drawn as far as `until`.
pub fn scene(
    strips: &[Strip],
    horizon: f64,
    [now, until]: [f64; 2],
    width: f64,
    height: f64,
    palette: &Palette,
) -> Scene {
    let plot =
        Rect { left: LEFT, top: 0.0, right: LEFT + columns(width) as f64, bottom: (height - 16.0).max(1.0) };
    let mut scene = Scene { width, height, plot, ..Scene::default() };
    let (along, each) = (
        Axis { values: (0.0, horizon), pixels: (plot.left, plot.right) },
        plot.height() / strips.len() as f64,
    );
    let label = |text, x, y, anchor| Label { text, x, y, anchor, size: SIZE, colour: palette.muted };
    for (strip, at) in strips.iter().zip(0..) {
        let (top, bottom) = (f64::from(at) * each + TITLE, (f64::from(at + 1) * each).floor() - 1.5);
        let most = strip.top.unwrap_or_else(|| round_top(strip.levels.iter().copied().fold(0.0, f64::max)));
        let up = Axis { values: (0.0, most), pixels: (bottom, top.min(bottom - 1.0)) };
        let shown = strip
            .levels
            .iter()
            .zip(0..)
            .map(|(&level, column)| (plot.left + f64::from(column), up.pixel(level)));
        let mut points: Vec<_> = shown.take_while(|&(x, _)| x <= along.pixel(until)).collect();
        // Only the ends of a level stretch are needed.
        let is_inside = |at: usize| {
            at > 0
                && points
                    .get(at - 1..=at + 1)
                    .is_some_and(|three| three.iter().all(|point| (point.1 - three[0].1).abs() < 1e-6))
        };
        points = (0..points.len()).filter(|&at| !is_inside(at)).map(|at| points[at]).collect();
        let under = points
            .iter()
            .copied()
            .chain(points.last().map(|&(x, _)| (x, bottom)))
            .chain([(plot.left, bottom)]);
        scene
            .shapes
            .push(Shape::Area { points: under.collect(), fill: palette.accent.over(palette.ground, 0.14) });
        for y in [top, bottom] {
            scene.line((plot.left, y), (plot.right, y), Stroke::solid(palette.grid, 1.0));
        }
        scene.shapes.push(Shape::Line { points, stroke: Stroke::solid(palette.accent, 1.5) });
        scene.line((along.pixel(now), top), (along.pixel(now), bottom), Stroke::solid(palette.ink, 1.0));
        scene.identify(scene.shapes.len() - 1, at, None);
        let y = top - TITLE / 2.0;
        scene.text(Label { colour: palette.ink, ..label(strip.name.into(), plot.left, y, Anchor::Start) });
        scene
            .text(Label { colour: palette.accent, ..label(strip.value.clone(), plot.right, y, Anchor::End) });
        scene.text(label(short(most), plot.left - 4.0, top + 2.0, Anchor::End));
    }
    scene.text(label("Time".into(), 0.0, plot.bottom + 9.0, Anchor::Start));
    for tick in along.ticks(0.0, |label| text::width(label, SIZE) + 14.0) {
        if tick.pixel + text::width(&tick.label, SIZE) / 2.0 <= width {
            scene.text(label(tick.label, tick.pixel, plot.bottom + 9.0, Anchor::Middle));
        }
    }
    scene
}
