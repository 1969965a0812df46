//! Lays out a Gantt chart.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::axis::Axis;
use super::palette::{Colour, ON_TASK, Palette};
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;

pub struct Gantt<'a> {
    /// At least one.
    pub rows: Vec<&'a str>,
    /// Where the time axis ends. Positive, and the same at every step.
    pub horizon: f64,
    pub bars: Vec<Bar<'a>>,
    /// The lower bound, with its label.
    pub bound: Option<(f64, String)>,
}

pub struct Bar<'a> {
    pub row: usize,
    pub start: f64,
    pub end: f64,
    pub colour: Colour,
    pub style: Style,
    pub label: Cow<'a, str>,
    /// For where the label does not fit.
    pub short_label: Option<String>,
}

/// Back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Time that the machine is not available.
    Blocked,
    /// A place that was not chosen.
    Ghost,
    Placed,
    /// The step's own bar.
    Latest,
}

/// The part of the whole chart that is in view, as shares of its width and height.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Viewport {
    pub left: f64,
    pub width: f64,
    pub top: f64,
    pub height: f64,
}

impl Viewport {
    pub const WHOLE: Self = Self { left: 0.0, width: 1.0, top: 0.0, height: 1.0 };
}

const SIZE: f64 = 12.0;
const MARGIN: f64 = 20.0;
const WIDEST_NAME: f64 = 96.0;
const GHOST_DASHES: &[f64] = &[4.0, 3.0];
const BOUND_DASHES: &[f64] = &[8.0, 4.0];
/// A task of no length gets a marker this wide.
const MARKER: f64 = 8.0;

struct Layout<'a> {
    scene: Scene,
    palette: &'a Palette,
    time: Axis,
    rows: Axis,
    bound_x: Option<f64>,
}

impl Gantt<'_> {
    pub fn scene(&self, width: f64, height: f64, view: Viewport, palette: &Palette) -> Scene {
        let names = self.rows.iter().map(|name| text::width(name, SIZE)).fold(0.0, f64::max);
        let left = names.min(WIDEST_NAME).ceil() + 8.0;
        let (right, bottom) = ((width - 8.0).max(left + 1.0), (height - MARGIN).max(MARGIN + 1.0));
        let plot = Rect { left, top: MARGIN, right, bottom };
        let part = |from: f64, share: f64, whole: f64| (from * whole, (from + share) * whole);
        let time = Axis { values: part(view.left, view.width, self.horizon), pixels: (left, right) };
        let rows =
            Axis { values: part(view.top, view.height, self.rows.len() as f64), pixels: (MARGIN, bottom) };
        let bound_x =
            self.bound.as_ref().map(|(at, _)| time.pixel(*at)).filter(|x| (left..=right).contains(x));

        let mut layout =
            Layout { scene: Scene { width, height, plot, ..Scene::default() }, palette, time, rows, bound_x };
        layout.time_axis();
        layout.row_names(&self.rows);
        layout.bars(&self.bars);
        if let (Some(x), Some((_, label))) = (bound_x, &self.bound) {
            layout.bound(x, label);
        }
        layout.scene
    }
}

impl Layout<'_> {
    fn label(&mut self, text: String, (x, y): (f64, f64), anchor: Anchor, colour: Colour) {
        self.scene.text(Label { text, x, y, anchor, size: SIZE, colour });
    }

    fn time_axis(&mut self) {
        let plot = self.scene.plot;
        for tick in self.time.ticks(0.0, |label| text::width(label, SIZE) + 28.0) {
            let x = tick.pixel.floor() + 0.5;
            self.scene.line(
                (x, plot.top - 2.0),
                (x, plot.bottom + 2.0),
                Stroke::solid(self.palette.grid, 1.0),
            );
            let half = text::width(&tick.label, SIZE) / 2.0;
            if x - half >= 0.0 && x + half <= self.scene.width {
                self.label(tick.label, (x, plot.bottom + 12.0), Anchor::Middle, self.palette.muted);
            }
        }
    }

    fn row_names(&mut self, names: &[&str]) {
        let plot = self.scene.plot;
        let every = ((SIZE + 1.0) / self.rows.pixels_per_unit()).ceil() as usize;
        for (row, name) in names.iter().enumerate().step_by(every.max(1)) {
            let y = self.rows.pixel(row as f64 + 0.5);
            if let Some(name) =
                text::fitted(name, SIZE, WIDEST_NAME).filter(|_| (plot.top..plot.bottom - 3.0).contains(&y))
            {
                self.label(name, (plot.left - 8.0, y), Anchor::End, self.palette.ink);
            }
        }
    }

    fn bars(&mut self, bars: &[Bar]) {
        let mut markers = vec![0_u32; self.rows.values.1.ceil() as usize + 1];
        let mut plain: BTreeMap<Colour, Vec<Rect>> = BTreeMap::new();
        let mut detailed = Vec::new();
        for (index, bar) in bars.iter().enumerate() {
            let Some(rect) = self.place(bar) else { continue };
            if bar.start == bar.end {
                detailed.push((true, bar.style, index, marker(rect, &mut markers[bar.row])));
            } else if bar.style != Style::Placed || is_roomy(rect) {
                detailed.push((false, bar.style, index, rect));
            } else {
                // Whole pixels paint fast, and leave at most one bar to a pixel however many there are.
                let snapped = rect.snapped();
                if snapped.width() > 0.0 && snapped.height() > 0.0 {
                    plain.entry(bar.colour).or_default().push(snapped);
                }
                self.scene.targets.push((rect, index));
            }
        }
        // By colour, because a canvas is slow to change it.
        for (colour, rects) in plain {
            let boxes = rects.into_iter().map(|rect| Shape::Box {
                rect,
                radius: 0.0,
                fill: Some(colour),
                stroke: None,
            });
            self.scene.shapes.extend(boxes);
        }
        detailed.sort_by_key(|&(is_marker, style, index, _)| (is_marker, style, bars[index].colour));
        for (_, _, index, rect) in detailed {
            self.bar(&bars[index], rect);
            self.scene.targets.push((rect, index));
        }
    }

    /// The part of the bar that is in view.
    fn place(&self, bar: &Bar) -> Option<Rect> {
        let row = Rect {
            left: self.time.pixel(bar.start),
            top: self.rows.pixel(bar.row as f64),
            right: self.time.pixel(bar.end),
            bottom: self.rows.pixel(bar.row as f64 + 1.0),
        };
        let gap = if row.height() < 4.0 { 0.0 } else { (row.height() * 0.07).clamp(0.5, 4.0) };
        row.inset(0.0, gap).within(self.scene.plot)
    }

    fn bar(&mut self, bar: &Bar, rect: Rect) {
        let Palette { ground, ink, muted, grid, .. } = *self.palette;
        let is_roomy = is_roomy(rect);
        let outline =
            |width: f64, dashes| Some(Stroke { colour: bar.colour.over(muted, 0.75), width, dashes });
        let (fill, stroke, text_colour) = match bar.style {
            Style::Blocked => (grid, None, ink),
            Style::Ghost if is_roomy => {
                (bar.colour.over(ground, 0.14), outline(1.2, GHOST_DASHES), ink.over(ground, 0.8))
            }
            Style::Ghost => (bar.colour.over(ground, 0.25), None, ink),
            Style::Placed if bar.start == bar.end => (bar.colour, outline(1.0, &[]), ON_TASK),
            Style::Placed => (bar.colour, None, ON_TASK),
            Style::Latest => {
                (bar.colour, Some(Stroke::solid(ink, if is_roomy { 2.0 } else { 1.5 })), ON_TASK)
            }
        };
        let (radius, gap) =
            if is_roomy { (4.0, if stroke.is_some() { 1.0 } else { 0.5 }) } else { (0.0, 0.0) };
        // Round corners are slow to paint, and on a chart of many thin rows they hardly show.
        let radius = if rect.height() < 18.0 { 0.0 } else { radius };
        self.scene.shapes.push(Shape::Box { rect: rect.inset(gap, 0.0), radius, fill: Some(fill), stroke });
        if rect.height() >= SIZE + 1.0 && rect.width() > SIZE {
            self.bar_label(bar, rect.inset(2.0, 0.0), text_colour);
        }
    }

    /// In the middle, or else to one side of the bound's line, which must not strike through it.
    fn bar_label(&mut self, bar: &Bar, rect: Rect, colour: Colour) {
        let size = if rect.height() >= 36.0 { SIZE + 1.0 } else { SIZE };
        let is_struck = |x: &f64| (x - rect.middle().0).abs() < text::width(&bar.label, size) / 2.0 + 3.0;
        let room = match self.bound_x.filter(|x| (rect.left..rect.right).contains(x)).filter(is_struck) {
            Some(x) if x < rect.middle().0 => Rect { left: x + 2.0, ..rect },
            Some(x) => Rect { right: x - 2.0, ..rect },
            None => rect,
        };
        let text = match &bar.short_label {
            Some(short) => [&bar.label, short.as_str()]
                .into_iter()
                .find(|t| text::width(t, size) <= room.width())
                .map(String::from),
            None => text::fitted(&bar.label, size, room.width()),
        };
        if let Some(text) = text {
            let (x, y) = room.middle();
            self.scene.text(Label { text, x, y, anchor: Anchor::Middle, size, colour });
        }
    }

    fn bound(&mut self, x: f64, label: &str) {
        let (plot, colour) = (self.scene.plot, self.palette.bound);
        self.scene.line(
            (x, plot.top - 3.0),
            (x, plot.bottom + 2.0),
            Stroke { colour, width: 1.5, dashes: BOUND_DASHES },
        );
        let half = text::width(label, SIZE) / 2.0;
        self.label(label.into(), (x.min(self.scene.width - half).max(half), 8.0), Anchor::Middle, colour);
    }
}

fn is_roomy(rect: Rect) -> bool {
    rect.width() >= MARKER && rect.height() >= MARKER
}

/// A row's markers take turns at three heights, since several may stand at one instant.
fn marker(rect: Rect, count: &mut u32) -> Rect {
    let height = rect.height() / 3.0;
    let top = rect.top + height * f64::from(*count % 3);
    *count += 1;
    Rect { top, bottom: top + height, ..rect.inset(-MARKER / 2.0, 0.0) }
}
