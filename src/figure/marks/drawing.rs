//! Draws the marks in their order, behind the bars and over them. Those that need a layout have files of their own.

use super::number_line::number_line;
use super::{BandLabel, Due, Marks, Outline, SIZE, Stay, Transfer};
use crate::figure::axis::Axis;
use crate::figure::palette::Palette;
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use crate::figure::text;

impl Marks {
    pub(in crate::figure) fn draw_plan(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let gap = (rows.pixels_per_unit() * 0.05).clamp(0.5, 4.0);
        for Outline { rows: own, time: span, colour } in &self.plan {
            let [top, bottom] = [own.start, own.end].map(|row| rows.pixel(row as f64));
            let whole = Rect { left: time.pixel(span.start), top, right: time.pixel(span.end), bottom };
            let is_legible = |rect: &Rect| rect.width() > 3.0 && rect.height() > 6.0;
            let Some(rect) = whole.inset(1.0, gap).within(scene.plot).filter(is_legible) else { continue };
            let colour = colour.unwrap_or(palette.muted);
            scene.shapes.push(Shape::Box {
                rect,
                radius: 4.0_f64.min(rect.height() / 5.0),
                fill: Some(colour.over(palette.ground, 0.12)),
                stroke: Some(Stroke::solid(colour.over(palette.muted, 0.7), 1.2)),
            });
        }
    }

    pub(in crate::figure) fn behind_bars(&self, scene: &mut Scene, time: Axis, palette: &Palette) {
        let plot = scene.plot;
        let bands = self.bands.iter().filter_map(|band| {
            Rect { left: time.pixel(band.start), right: time.pixel(band.end), ..plot }.within(plot)
        });
        for rect in bands.filter(|rect| rect.width() > 0.05) {
            let fill = Some(palette.alarm.over(palette.ground, 0.2));
            scene.shapes.push(Shape::Box { rect: rect.inset(0.0, -3.0), radius: 0.0, fill, stroke: None });
        }
    }

    /// `taken` is where a stair's number must not go.
    pub(in crate::figure) fn over_bars(
        &self,
        scene: &mut Scene,
        time: Axis,
        rows: Axis,
        taken: &[Rect],
        palette: &Palette,
    ) {
        let plot = scene.plot;
        let mut last = f64::MIN;
        for x in self.levels.iter().filter(|&&at| time.shows(at)).map(|&at| time.pixel(at)) {
            if x - std::mem::replace(&mut last, x) >= 4.0 {
                scene.line(
                    (x, plot.top - 3.0),
                    (x, plot.bottom + 2.0),
                    Stroke { colour: palette.ink, width: 1.5, dashes: &[2.0, 3.0] },
                );
            }
        }
        self.draw_band_label(scene, time, rows, palette);
        self.draw_traces(scene, time, rows, palette);
        self.draw_lit_rows(scene, rows, palette);
        self.draw_outlines(scene, time, rows, palette);
        self.draw_dues(scene, time, rows, palette);
        self.draw_cuts_and_stay(scene, time, rows, palette);
        self.draw_transfers(scene, time, rows, palette);
        self.draw_stairs(scene, time, rows, taken, palette);
        self.draw_guides(scene, time, palette);
        if let Some(line) = &self.number_line {
            number_line(scene, line, time, palette);
        }
    }

    fn draw_outlines(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        for Outline { rows: own, time: span, colour } in &self.outlines {
            let [top, bottom] = [own.start, own.end].map(|row| rows.pixel(row as f64));
            let rect = Rect { left: time.pixel(span.start), top, right: time.pixel(span.end), bottom };
            let stroke = Stroke::solid(colour.map_or(palette.ink, |own| own.over(palette.muted, 0.7)), 1.2);
            let inset =
                (rows.pixels_per_unit() * 0.07).clamp(0.5, 4.0) - if colour.is_some() { 0.0 } else { 1.0 };
            if let Some(rect) = rect.inset(0.0, inset).within(scene.plot).filter(|rect| rect.width() > 3.0) {
                scene.shapes.push(Shape::Box {
                    rect,
                    radius: 4.0_f64.min(rect.height() / 5.0),
                    fill: None,
                    stroke: Some(stroke),
                });
            }
        }
    }

    fn draw_band_label(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let Some(BandLabel { rows: own, time: span, texts }) = &self.band_label else { return };
        let [top, bottom] = [own.start, own.end].map(|row| rows.pixel(row as f64));
        let rect = Rect { left: time.pixel(span.start), top, right: time.pixel(span.end), bottom };
        let Some(room) = rect.within(scene.plot).filter(|room| room.height() >= SIZE) else { return };
        if let Some(&text) = texts.iter().find(|text| text::width(text, SIZE) <= room.width()) {
            let (x, y) = room.middle();
            scene.text(Label {
                text: text.into(),
                x,
                y,
                anchor: Anchor::Middle,
                size: SIZE,
                colour: palette.alarm,
            });
        }
    }

    fn draw_lit_rows(&self, scene: &mut Scene, rows: Axis, palette: &Palette) {
        for own in &self.lit_rows {
            let [top, bottom] = [own.start, own.end].map(|row| rows.pixel(row as f64));
            let Some(rect) = Rect { top, bottom, ..scene.plot }.within(scene.plot) else { continue };
            let stroke = Some(Stroke::solid(palette.accent, (rect.height() / 4.0).clamp(0.5, 2.5)));
            scene.shapes.push(Shape::Box { rect, radius: 0.0, fill: None, stroke });
        }
    }

    /// A flag in the task's colour at its due date, and a red line from there to its end if that is later.
    fn draw_dues(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let height = rows.pixels_per_unit();
        for (&Due { row, at, end, colour }, turn) in
            self.dues.iter().zip((0..4).cycle()).filter(|_| height >= 12.0)
        {
            let x = time.pixel(at);
            let y = rows.pixel(row as f64) + height * (0.12 + 0.07 * f64::from(turn));
            if let Some([from, to]) = scene.plot.clip((x, y), (time.pixel(end), y)).filter(|_| end > at) {
                scene.line(from, to, Stroke::solid(palette.alarm, 2.5));
            }
            if scene.plot.contains(x, y) {
                let corners = vec![(x, y + 6.0), (x - 6.0, y - 5.0), (x + 6.0, y - 5.0), (x, y + 6.0)];
                scene.shapes.push(Shape::Area { points: corners.clone(), fill: colour });
                scene.shapes.push(Shape::Line { points: corners, stroke: Stroke::solid(palette.ink, 1.2) });
            }
        }
    }

    fn draw_cuts_and_stay(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let plot = scene.plot;
        let at = |when: f64, row: f64| (time.pixel(when), rows.pixel(row));
        let cuts = self
            .cuts
            .iter()
            .filter_map(|(own, when)| plot.clip(at(*when, own.start as f64), at(*when, own.end as f64)));
        let segments: Vec<_> = cuts.collect();
        if !segments.is_empty() {
            scene.shapes.push(Shape::Segments { segments, stroke: Stroke::solid(palette.alarm, 3.0) });
        }
        let Some(Stay { rows: own, time: span }) = &self.stay else { return };
        let middle = (own.start + own.end) as f64 / 2.0;
        if let Some(ends) =
            plot.clip(at(span.start, middle), at(span.end, middle)).filter(|[from, to]| to.0 - from.0 > 8.0)
        {
            scene.arrow(ends.into(), Stroke::solid(palette.ink, 1.5), 7.0);
        }
    }

    fn draw_transfers(&self, scene: &mut Scene, time: Axis, rows: Axis, palette: &Palette) {
        let plot = scene.plot;
        for &Transfer { from, to, is_strong } in &self.transfers {
            // From the side of its row that faces the other.
            let side = if from.0 < to.0 { 0.2 } else { -0.2 };
            let [start, end] = [(from, side), (to, -side)]
                .map(|((row, at), side)| (time.pixel(at), rows.pixel(row as f64 + 0.5 + side)));
            if let Some(ends) = plot.clip(start, end) {
                let (colour, width) = if is_strong {
                    (palette.ink, 1.5)
                } else {
                    (palette.muted.over(palette.ground, 0.6), 0.8)
                };
                scene.arrow(
                    ends.into(),
                    Stroke::solid(colour, width),
                    if ends[1] == end { 4.0 + 2.0 * width } else { 0.0 },
                );
            }
        }
        if !self.transfers.is_empty() {
            scene.raise_text();
        }
    }
}
