//! Draws the outline of the stairs, and labels each with the time that it has left.

use super::{Marks, SIZE};
use crate::figure::axis::Axis;
use crate::figure::palette::Palette;
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use crate::figure::text;

impl Marks {
    pub(super) fn draw_stairs(
        &self,
        scene: &mut Scene,
        time: Axis,
        rows: Axis,
        taken: &[Rect],
        palette: &Palette,
    ) {
        let plot = scene.plot;
        let guides = self.visible_guides(time);
        let (mut points, mut next_row): (Vec<(f64, f64)>, _) = (Vec::new(), 0);
        let outline = |points| Shape::Line { points, stroke: Stroke::solid(palette.accent, 2.5) };
        for (span, busy, left) in &self.stairs {
            let top = rows.pixel(span.start as f64);
            let bottom = rows.pixel(span.end as f64);
            let Some(edge) = Rect { left: time.pixel(*busy), top, right: plot.right, bottom }.within(plot)
            else {
                continue;
            };
            // Processors that are busy up to the deadline are on no stair, and break the outline.
            if std::mem::replace(&mut next_row, span.end) < span.start
                && points.last().is_some_and(|&(_, y)| top - y >= 2.0)
            {
                scene.shapes.push(outline(std::mem::take(&mut points)));
            }
            if points.last().is_none_or(|&(x, y)| (x - edge.left).abs() + (edge.bottom - y) >= 1.0) {
                let from = points.last().map_or(edge.top, |&(_, y)| y);
                points.extend([(edge.left, from), (edge.left, edge.bottom)]);
            }
            let fits = |text: &String| {
                let room = Rect { right: edge.left + text::width(text, SIZE) + 8.0, ..edge }.inset(1.0, 0.0);
                let is_clear = taken.iter().all(|&rect| rect.within(room.inset(0.0, 1.0)).is_none());
                is_clear
                    && room.right <= plot.right
                    && guides.iter().all(|(x, _)| !(room.left..room.right).contains(x))
            };
            if let Some(text) = [format!("{left} left"), left.clone()]
                .into_iter()
                .find(fits)
                .filter(|_| edge.height() >= SIZE)
            {
                let x = edge.left + 5.0 + text::width(&text, SIZE) / 2.0;
                scene.text(Label {
                    text,
                    x,
                    y: edge.middle().1,
                    anchor: Anchor::Middle,
                    size: SIZE,
                    colour: palette.accent,
                });
            }
        }
        if !points.is_empty() {
            scene.shapes.push(outline(points));
        }
    }
}
