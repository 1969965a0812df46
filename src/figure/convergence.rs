//! Lays out a search's best makespan over its iterations. Most happens early, so they are on a log scale.

use serde::{Deserialize, Serialize};

use super::frame::{Frame, Margins, Ruler, SIZE, thinned};
use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};

/// Iteration 0 stands here, since it has no logarithm.
const FIRST: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct Convergence {
    /// An iteration, and the makespan found then.
    pub points: Vec<(f64, f64)>,
    pub iterations: f64,
    /// Each is a label and a makespan.
    pub heuristic: (String, f64),
    pub bound: (String, f64),
}

impl Convergence {
    /// The first `step` points are behind the cursor. The scene's targets are the steps.
    pub fn scene(&self, step: usize, width: f64, height: f64, palette: &Palette) -> Scene {
        let ends = [self.points.first(), self.points.last()].map(|point| point.map_or(0.0, |point| point.1));
        // A random start may be ten times the bound, and would flatten all that matters.
        let near = ends[1].max(self.heuristic.1);
        let high = ends[0].min(near + 1.5 * (near - self.bound.1).max(0.2 * near)).max(near);
        let margin = ((high - self.bound.1) * 0.14).max(high * 1e-3).max(f64::MIN_POSITIVE);
        let up = Ruler::between("", (self.bound.1 - margin).max(0.0), high + margin);
        let across = Ruler::logarithmic("Iteration", 0.9 * FIRST, self.iterations.max(10.0));
        let margins = Margins { left: 0.0, right: 6.0, labels_below: true };
        let mut frame = Frame::filling(width, height, margins, [across, up], palette);
        let plot = frame.scene.plot;
        let lines = [
            (&self.heuristic, palette.muted, -7.0, &[2.0, 3.0]),
            (&self.bound, palette.bound, 8.0, &[8.0, 4.0]),
        ];
        for ((name, makespan), colour, offset, dashes) in lines {
            let (_, y) = frame.at(FIRST, *makespan);
            frame.scene.line((plot.left, y), (plot.right, y), Stroke { colour, width: 1.3, dashes });
            let text = name.clone();
            frame.scene.text(Label {
                text,
                x: plot.right,
                y: y + offset,
                anchor: Anchor::End,
                size: SIZE,
                colour,
            });
        }

        let pixels: Vec<_> =
            self.points.iter().map(|&(iteration, end)| frame.at(iteration.max(FIRST), end)).collect();
        let (last, _) = frame.at(self.iterations.max(FIRST), 0.0);
        let next = |at: usize| pixels.get(at + 1).map_or(last, |point| point.0);
        let mut scene = frame.scene;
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
