//! Draws the thin lines that show where tasks ran before the user changed the run.

use super::{Marks, SIZE};
use crate::figure::axis::Axis;
use crate::figure::palette::Palette;
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape};
use crate::figure::text;

impl Marks {
    pub(super) fn draw_traces(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let half = (rows.pixels_per_unit() * 0.05).clamp(1.0, 2.5);
        let words = if self.traces.is_empty() { Vec::new() } else { rooms_of_words(scene) };
        for trace in &self.traces {
            let y = rows.pixel(trace.row as f64 + 1.0);
            let line = Rect {
                left: time.pixel(trace.time.start),
                top: y,
                right: time.pixel(trace.time.end),
                bottom: y,
            };
            let Some(rect) = line.inset(0.5, -half).within(scene.plot.inset(0.0, -half)) else { continue };
            for part in around(rect, &words) {
                scene.rounded(part, half, trace.colour.over(palette.muted, 0.8), None);
            }
            let Some(label) = &trace.label else { continue };
            let room = Rect {
                left: rect.right - text::width(label, SIZE),
                top: y - SIZE - 8.0,
                bottom: y - 6.0,
                ..rect
            };
            let is_clear = scene.targets.iter().all(|(bar, _)| bar.within(room).is_none())
                && self.visible_guides(time).iter().all(|&(x, _)| !(room.left..room.right).contains(&x));
            if is_clear && room.left > scene.plot.left && room.top > scene.plot.top {
                let (x, y) = room.middle();
                scene.text(Label {
                    text: label.clone(),
                    x,
                    y,
                    anchor: Anchor::Middle,
                    size: SIZE,
                    colour: palette.muted,
                });
            }
        }
    }
}

/// Lists the room that each text of the scene takes, from the left.
fn rooms_of_words(scene: &Scene) -> Vec<Rect> {
    let room = |shape: &Shape| {
        let Shape::Text(Label { text, x, y, anchor: Anchor::Middle, size, .. }) = shape else { return None };
        Some(Rect::round((*x, *y), 0.0).inset(-text::width(text, *size) / 2.0 - 3.0, -size / 2.0))
    };
    let mut rooms: Vec<_> = scene.shapes.iter().filter_map(room).collect();
    rooms.sort_by(|one, other| one.left.total_cmp(&other.left));
    rooms
}

/// Breaks a level line where it would strike out words, as it can in a bar that covers several rows.
fn around(line: Rect, words: &[Rect]) -> Vec<Rect> {
    let mut parts = Vec::new();
    let mut left = line.left;
    for room in words.iter().filter(|room| room.within(line).is_some()) {
        parts.push(Rect { left, right: room.left, ..line });
        left = left.max(room.right);
    }
    parts.push(Rect { left, ..line });
    parts.retain(|part| part.width() > 0.0);
    parts
}
