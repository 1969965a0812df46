//! Lays out one or more curves on a pair of axes, each named at its right end.

use super::frame::{Frame, Margins, Ruler, SIZE};
use super::palette::{Colour, Palette};
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;
use crate::base::ordering::OrderBy;

const NAME_HEIGHT: f64 = 14.0;
const NAME_WIDTH: f64 = 132.0;

pub struct Lines {
    /// They are drawn in this order, so the last is in front. A lone one needs no name.
    pub series: Vec<Series>,
    /// This stretch of the horizontal axis is in view. It is not empty.
    pub span: (f64, f64),
    pub unit: &'static str,
    /// The warm-up is shaded from 0 to here.
    pub warmed_up_at: f64,
    /// Where the axis counts steps, the curves go only this far. The axes stay those of the whole run.
    pub steps_made: Option<usize>,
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

    pub fn within(&self, (from, to): (f64, f64)) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        let to = to.min(self.points.last().map_or(0.0, |point| point.0)).max(from);
        let before = |x: f64| self.points.partition_point(|point| point.0 < x);
        let inside = self.points[before(from)..before(to)].iter().copied();
        [(from, self.at(from))].into_iter().chain(inside).chain([(to, self.at(to))])
    }
}

impl Lines {
    pub fn scene(&self, width: f64, height: f64, palette: &Palette) -> Scene {
        let in_view = self.series.iter().flat_map(|series| series.within(self.span));
        let peak = in_view.fold(0.0, |peak, point| if point.1 > peak { point.1 } else { peak });
        let up = Ruler::between("", 0.0, if peak > 0.0 { peak * 1.04 } else { 1.0 });
        let across = match self.steps_made {
            Some(_) => Ruler::counting(self.unit, self.span.1),
            None => Ruler::between(self.unit, self.span.0, self.span.1),
        };
        let has_names = self.series.iter().any(|series| !series.name.is_empty());
        let right = if has_names { NAME_WIDTH.min(width / 4.0) } else { text::width(self.unit, SIZE) + 14.0 };
        let margins = Margins { left: 40.0, right, labels_below: true };
        let mut frame = Frame::filling(width, height, margins, [across, up], palette);
        let shown = (self.span.0, self.steps_made.map_or(self.span.1, |made| made as f64));
        for (series, behind) in self.series.iter().zip((0..self.series.len()).rev()) {
            let stroke = Stroke::solid(series.colour, if behind == 0 { 2.0 } else { 1.5 });
            let fill = (!has_names).then(|| series.colour.over(palette.ground, 0.1));
            frame.curve(series.within(shown), stroke, fill);
            if let Some((x, y)) = series.within(shown).next_back().filter(|_| self.steps_made.is_some()) {
                frame.scene.rounded(Rect::round(frame.at(x, y), 4.0), 4.0, series.colour, None);
                frame.scene.identify(frame.scene.shapes.len() - 1, ("now", behind), None);
            }
        }
        self.shade_warm_up(&mut frame, palette);
        if has_names {
            self.write_names(&mut frame, shown.1);
        }
        frame.scene
    }

    pub fn shade_warm_up(&self, frame: &mut Frame, palette: &Palette) {
        if self.warmed_up_at <= self.span.0 {
            return;
        }
        let rect = Rect { right: frame.at(self.warmed_up_at, 0.0).0, ..frame.scene.plot };
        frame.behind(Shape::Box {
            rect,
            radius: 0.0,
            fill: Some(palette.grid.over(palette.ground, 0.6)),
            stroke: None,
        });
        let x = rect.left + 4.0;
        let y = rect.top + SIZE / 2.0 + 2.0;
        frame.scene.text(Label {
            text: "warm-up".into(),
            x,
            y,
            anchor: Anchor::Start,
            size: SIZE,
            colour: palette.muted,
        });
    }

    /// Each name stands as near the height of its curve at `x` as the others allow. A long one takes two lines, if
    /// all the names can have so many.
    pub fn write_names(&self, frame: &mut Frame, x: f64) {
        let plot = frame.scene.plot;
        let room = (plot.height() / NAME_HEIGHT) as usize + 1;
        let most_lines = (room / self.series.len().max(1)).clamp(1, 2);
        let width = frame.scene.width - plot.right - 8.0;
        let in_front = self.series.iter().rev().take(room);
        let mut ends: Vec<_> = in_front.map(|series| (frame.at(x, series.at(x)).1, series)).collect();
        ends.order_by(|each| each.0);
        let lines_of = |&(wanted, series): &(f64, &Series)| {
            let colour = series.colour;
            text::wrapped(&series.name, SIZE, width, most_lines)
                .into_iter()
                .map(move |text| (wanted, text, colour))
        };
        let lines: Vec<_> = ends.iter().flat_map(lines_of).collect();
        let mut y = f64::MIN;
        for (below, (wanted, text, colour)) in (0..lines.len()).rev().zip(lines) {
            y = wanted.max(y + NAME_HEIGHT).min(plot.bottom - below as f64 * NAME_HEIGHT);
            frame.scene.text(Label {
                text,
                x: plot.right + 8.0,
                y,
                anchor: Anchor::Start,
                size: SIZE,
                colour,
            });
        }
    }
}
