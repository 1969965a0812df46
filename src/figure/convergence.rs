//! Lays out a search's best makespan over its iterations. Most happens early, so they are on a log scale.

use serde::{Deserialize, Serialize};

use super::axis::Axis;
use super::curve::thinned;
use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;

const SIZE: f64 = 11.0;

#[derive(Serialize, Deserialize)]
pub struct Convergence {
    /// An iteration, and the makespan found then.
    pub points: Vec<(f64, f64)>,
    pub iterations: f64,
    /// Each is a label and a makespan.
    pub heuristic: (String, f64),
    pub bound: (String, f64),
}

/// Iteration 0 has a place too.
fn place(iteration: f64) -> f64 {
    iteration.max(0.5).log10() - 0.5_f64.log10()
}

impl Convergence {
    /// The first `step` points are behind the cursor. The scene's targets are the steps.
    pub fn scene(&self, step: usize, width: f64, height: f64, palette: &Palette) -> Scene {
        let ends = [self.points.first(), self.points.last()].map(|point| point.map_or(0.0, |point| point.1));
        // A random start may be ten times the bound, and would flatten all that matters.
        let near = ends[1].max(self.heuristic.1);
        let high = ends[0].min(near + 1.5 * (near - self.bound.1).max(0.2 * near)).max(near);
        let margin = ((high - self.bound.1) * 0.14).max(high * 1e-3).max(f64::MIN_POSITIVE);
        let (top, bottom) = (6.0, (height - 19.0).max(7.0));
        let up = Axis { values: ((self.bound.1 - margin).max(0.0), high + margin), pixels: (bottom, top) };
        let levels = up.ticks(0.0, |_| 24.0);
        let left = levels.iter().map(|tick| text::width(&tick.label, SIZE)).fold(0.0, f64::max) + 8.0;
        let plot = Rect { left, top, right: (width - 6.0).max(left + 1.0), bottom };
        let along =
            Axis { values: (0.0, place(self.iterations.max(10.0))), pixels: (left + 4.0, plot.right) };

        let mut scene = Scene { width, height, plot, ..Scene::default() };
        let label =
            |text: &str, x, y, anchor, colour| Label { text: text.into(), x, y, anchor, size: SIZE, colour };
        for tick in levels {
            scene.line((left, tick.pixel), (plot.right, tick.pixel), Stroke::solid(palette.grid, 1.0));
            scene.text(label(&tick.label, left - 6.0, tick.pixel, Anchor::End, palette.muted));
        }
        scene.text(label("iteration", width, bottom + 12.0, Anchor::End, palette.muted));
        let powers = ["1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M"].into_iter().zip(0..);
        for (name, power) in powers.step_by((32.0 / along.pixels_per_unit()).ceil().max(1.0) as usize) {
            let x = along.pixel(place(10_f64.powi(power)));
            scene.shapes.extend(
                (x < width - 66.0)
                    .then(|| Shape::Text(label(name, x, bottom + 12.0, Anchor::Middle, palette.muted))),
            );
        }
        let lines = [
            (&self.heuristic, palette.muted, -7.0, &[2.0, 3.0]),
            (&self.bound, palette.bound, 8.0, &[8.0, 4.0]),
        ];
        for ((name, makespan), colour, offset, dashes) in lines {
            let y = up.pixel(*makespan);
            scene.line((left, y), (plot.right, y), Stroke { colour, width: 1.3, dashes });
            scene.text(label(name, plot.right, y + offset, Anchor::End, colour));
        }

        let pixels = self
            .points
            .iter()
            .map(|&(iteration, end)| (along.pixel(place(iteration)), up.pixel(end).max(top)));
        let pixels: Vec<_> = pixels.collect();
        let next =
            |at: usize| pixels.get(at + 1).map_or(along.pixel(place(self.iterations)), |point| point.0);
        for (count, strength) in [(pixels.len(), 0.3), (step.min(pixels.len()), 1.0)] {
            let stairs = thinned((0..count).map(|at| pixels[at]))
                .into_iter()
                .chain(count.checked_sub(1).map(|at| (next(at), pixels[at].1)));
            let mut points: Vec<(f64, f64)> = Vec::new();
            stairs.for_each(|(x, y)| {
                points.extend([
                    (x, points.last().map_or(y, |last| last.1)),
                    (x, points.last().map_or(y, |last| last.1.max(y))),
                ])
            });
            scene.shapes.push(Shape::Line {
                points,
                stroke: Stroke::solid(palette.accent.over(palette.ground, strength), 2.0),
            });
        }
        if let Some(&(x, y)) = step.checked_sub(1).and_then(|at| pixels.get(at)) {
            scene.rounded(
                Rect { left: x, top: y, right: x, bottom: y }.inset(-4.0, -4.0),
                4.0,
                palette.accent,
                None,
            );
        }
        let from = |at: usize| if at == 0 { f64::MIN } else { pixels[at].0 };
        let target =
            |at: usize| (Rect { left: from(at), top: f64::MIN, right: f64::MAX, bottom: f64::MAX }, at + 1);
        scene.targets = (0..pixels.len()).map(target).collect();
        scene
    }
}
