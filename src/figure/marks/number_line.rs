//! Draws the times that a search for the least deadline has tried, under the time axis.

use super::{NUMBER_LINE, NumberLine, Outcome};
use crate::figure::axis::Axis;
use crate::figure::palette::Palette;
use crate::figure::scene::{Rect, Scene, Shape, Stroke};

/// A cross for a time that fails, a dot for one that holds, and a thick line where the answer can still be.
pub(super) fn number_line(scene: &mut Scene, line: &NumberLine, time: Axis, palette: &Palette) {
    let NumberLine { bracket, probes } = line;
    let plot = scene.plot;
    let y = scene.height - NUMBER_LINE / 2.0;
    let others =
        |outcome| probes.iter().filter(move |probe| probe.1 != outcome).map(|probe| time.pixel(probe.0));
    let [low, high] = [
        others(Outcome::Holds).fold(time.pixel(bracket.start).max(plot.left), f64::max),
        others(Outcome::Fails).fold(time.pixel(bracket.end).min(plot.right), f64::min),
    ];
    scene.line((plot.left, y), (plot.right, y), Stroke::solid(palette.muted, 1.0));
    scene.line(
        (low.min(plot.right), y),
        (high.max(plot.left), y),
        Stroke::solid(palette.accent.over(palette.ground, 0.5), 5.0),
    );
    for (index, &(at, outcome)) in probes.iter().enumerate().filter(|(_, probe)| time.shows(probe.0)) {
        let x = time.pixel(at);
        let r = if index + 1 == probes.len() { 6.0 } else { 3.5 };
        if outcome == Outcome::Fails {
            [r, -r].into_iter().for_each(|rise| {
                scene.line((x - r, y - rise), (x + r, y + rise), Stroke::solid(palette.alarm, 2.0))
            });
        } else {
            let rect = Rect { left: x, top: y, right: x, bottom: y }.inset(-r, -r);
            let stroke = (outcome == Outcome::Answer).then(|| Stroke::solid(palette.ink, 2.5));
            scene.shapes.push(Shape::Box { rect, radius: r, fill: Some(palette.bound), stroke });
        }
    }
}
