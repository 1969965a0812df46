//! Lays out several curves on one pair of axes, each named at the right.

use super::axis::Axis;
use super::curve::thinned;
use super::palette::{Colour, Palette};
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;
use crate::base::ordering::OrderBy;

const SIZE: f64 = 11.0;
const LINE: f64 = 13.0;
/// The margins are fixed, so that a cursor stays put when the curves change.
const LEFT: f64 = 40.0;
const NAMES: f64 = 122.0;

pub struct Lines {
    /// Back to front.
    pub series: Vec<Series>,
    /// The stretch of the horizontal axis that is in view. It is not empty.
    pub span: (f64, f64),
    pub unit: &'static str,
    /// The warm-up is shaded from 0 to here.
    pub warmed_up_at: f64,
}

pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// From left to right.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    /// Between two points the curve is straight, and beyond the ends it is level.
    pub fn at(&self, x: f64) -> f64 {
        let next = self.points.partition_point(|point| point.0 < x);
        match (next.checked_sub(1).map(|at| self.points[at]), self.points.get(next)) {
            (Some(a), Some(b)) => a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0),
            (before, after) => before.or(after.copied()).map_or(0.0, |point| point.1),
        }
    }

    fn within(&self, (from, to): (f64, f64)) -> impl Iterator<Item = (f64, f64)> {
        let to = to.min(self.points.last().map_or(0.0, |point| point.0)).max(from);
        let inside = self.points.iter().copied().filter(move |point| (from..to).contains(&point.0));
        [(from, self.at(from))].into_iter().chain(inside).chain([(to, self.at(to))])
    }
}

impl Lines {
    pub fn scene(&self, width: f64, height: f64, palette: &Palette) -> Scene {
        let right = (width - NAMES.min(width / 4.0)).max(LEFT + 1.0);
        let plot = Rect { left: LEFT, top: 9.0, right, bottom: (height - 19.0).max(10.0) };
        let peak = self
            .series
            .iter()
            .flat_map(|series| series.within(self.span))
            .fold(0.0, |peak, point| point.1.max(peak));
        let up = Axis {
            values: (0.0, if peak > 0.0 { peak * 1.02 } else { 1.0 }),
            pixels: (plot.bottom, plot.top),
        };
        let along = Axis { values: self.span, pixels: (plot.left, plot.right) };
        let mut scene = Scene { width, height, plot, ..Scene::default() };
        let label = |text, x, y, anchor| Label { text, x, y, anchor, size: SIZE, colour: palette.muted };

        let warmup = Rect { right: along.pixel(self.warmed_up_at).min(plot.right), ..plot };
        if self.warmed_up_at > self.span.0 {
            scene.rounded(warmup, 0.0, palette.grid, None);
        }
        for tick in up.ticks(0.0, |_| 18.0) {
            let y = tick.pixel.floor() + 0.5;
            scene.line((plot.left, y), (plot.right, y), Stroke::solid(palette.grid, 1.0));
            scene.text(label(tick.label, plot.left - 5.0, y, Anchor::End));
        }
        for tick in along.ticks(0.0, |label| text::width(label, SIZE) + 20.0) {
            scene.text(label(tick.label, tick.pixel, plot.bottom + 12.0, Anchor::Middle));
        }
        scene.text(label(self.unit.into(), width - 1.0, plot.bottom + 12.0, Anchor::End));
        for (series, behind) in self.series.iter().zip((0..self.series.len()).rev()) {
            let points = thinned(series.within(self.span).map(|(x, y)| (along.pixel(x), up.pixel(y))));
            scene.shapes.push(Shape::Line {
                points,
                stroke: Stroke::solid(series.colour, if behind == 0 { 1.6 } else { 1.2 }),
            });
        }
        if self.warmed_up_at > self.span.0 {
            scene.text(label("warm-up".into(), plot.left + 4.0, plot.top + 6.0, Anchor::Start));
        }
        self.names(&mut scene, up);
        scene
    }

    /// Each name stands as near its curve's end as the others allow.
    fn names(&self, scene: &mut Scene, up: Axis) {
        let plot = scene.plot;
        let room = (plot.height() / LINE) as usize + 1;
        let mut ends: Vec<_> = self
            .series
            .iter()
            .rev()
            .take(room)
            .map(|series| (up.pixel(series.at(self.span.1)), series))
            .collect();
        ends.order_by(|each| each.0);
        let mut above = f64::MIN;
        for (&(y, series), below) in ends.iter().zip((0..ends.len()).rev()) {
            above = y.max(above + LINE).min(plot.bottom - below as f64 * LINE);
            if let Some(text) = text::fitted(&series.name, SIZE, scene.width - plot.right - 5.0) {
                scene.text(Label {
                    text,
                    x: plot.right + 5.0,
                    y: above,
                    anchor: Anchor::Start,
                    size: SIZE,
                    colour: series.colour,
                });
            }
        }
    }
}
