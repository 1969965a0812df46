//! Lays out a Gantt chart.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;

use super::axis::Axis;
use super::marks::GuideKind;
use super::marks::{Marks, NUMBER_LINE};
use super::palette::{Colour, ON_TASK, Palette};
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;

pub struct Gantt<'a> {
    /// At least one.
    pub rows: usize,
    pub row_name: Box<dyn Fn(usize) -> String + 'a>,
    /// Where rows are too thin for a name each, this names an aligned block of them. Without it, the block's first
    /// row has its own name.
    pub block_name: Option<Box<dyn Fn(Range<usize>) -> String + 'a>>,
    /// Where the time axis ends. Positive, and the same at every step.
    pub horizon: f64,
    pub bars: Vec<Bar<'a>>,
    pub marks: Marks,
}

pub struct Bar<'a> {
    pub rows: Range<usize>,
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
    /// Time that the machine idles for data.
    Waiting,
    /// A place that was not chosen.
    Ghost,
    /// Placed, but beside the point.
    Faded,
    /// A task that also runs elsewhere.
    Copy,
    Placed,
    /// The step's own bar.
    Latest,
    /// A task that would overrun its deadline.
    Misfit,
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

    /// Of time, and of the rows.
    pub fn axes(self, plot: Rect, horizon: f64, rows: usize) -> (Axis, Axis) {
        let part = |from: f64, share: f64, whole: f64| (from * whole, (from + share) * whole);
        (
            Axis { values: part(self.left, self.width, horizon), pixels: (plot.left, plot.right) },
            Axis { values: part(self.top, self.height, rows as f64), pixels: (plot.top, plot.bottom) },
        )
    }
}

const SIZE: f64 = 12.0;
/// For the labels of thin bars.
const SMALL: f64 = 10.5;
const MARGIN: f64 = 20.0;
/// Room for a 20-bit address.
const WIDEST_NAME: f64 = 164.0;
const FADED: f64 = 0.3;
const GHOST_DASHES: &[f64] = &[4.0, 3.0];
/// A task of no length gets a marker this wide.
const MARKER: f64 = 8.0;

struct Layout<'a> {
    scene: Scene,
    palette: &'a Palette,
    time: Axis,
    rows: Axis,
    /// The pixels of the upright lines, which must not strike through labels.
    guides: Vec<f64>,
    /// These names have no room beside a line, so they go over it, each on a patch of its bar's colour.
    crossed: Vec<(Label, Colour)>,
    /// This share of a row is left free above and below its bars, for the plan behind them.
    room_for_plan: f64,
}

impl Gantt<'_> {
    /// Leaves out the lines of bounds and guarantees, which may be the answer to a question.
    pub fn concealing(mut self, conceals: bool) -> Self {
        self.marks
            .guides
            .retain(|guide| !conceals || matches!(guide.kind, GuideKind::Deadline | GuideKind::Now));
        self
    }

    pub fn scene(&self, width: f64, height: f64, view: Viewport, palette: &Palette) -> Scene {
        // A hypercube has up to a million rows, but its last has the longest name.
        let named = (0..self.rows.min(1024)).chain([self.rows - 1]);
        let names = named.map(|row| text::width(&(self.row_name)(row), SIZE)).fold(0.0, f64::max);
        let left = names.min(WIDEST_NAME).min((width / 2.5).max(60.0)).ceil() + 8.0;
        let below = MARGIN + if self.marks.number_line.is_some() { NUMBER_LINE } else { 0.0 };
        let right = (width - 8.0).max(left + 1.0);
        let bottom = (height - below).max(MARGIN + 1.0);
        let plot = Rect { left, top: MARGIN, right, bottom };
        let (time, rows) = view.axes(plot, self.horizon, self.rows);
        let guides = self.marks.visible_guides(time).iter().map(|&(x, _)| x).collect();

        let mut layout = Layout {
            scene: Scene { width, height, plot, ..Scene::default() },
            palette,
            time,
            rows,
            guides,
            crossed: Vec::new(),
            room_for_plan: if self.marks.plan.is_empty() { 0.0 } else { 0.2 },
        };
        self.marks.behind_bars(&mut layout.scene, time, palette);
        layout.time_axis();
        layout.row_names(self);
        self.marks.draw_plan(&mut layout.scene, time, rows, palette);
        layout.bars(&self.bars);
        let misfits = layout.scene.rects_where(|index| self.bars[index].style == Style::Misfit);
        self.marks.over_bars(&mut layout.scene, time, rows, &misfits, palette);
        for (label, fill) in layout.crossed {
            let patch = Rect::round((label.x, label.y), label.size / 2.0);
            let half = text::width(&label.text, label.size) / 2.0;
            layout.scene.rounded(
                Rect { left: label.x - half, right: label.x + half, ..patch },
                0.0,
                fill,
                None,
            );
            layout.scene.text(label);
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

    fn row_names(&mut self, chart: &Gantt) {
        let plot = self.scene.plot;
        let every = (((SIZE + 1.0) / self.rows.pixels_per_unit()).ceil() as usize).next_power_of_two();
        let first = self.rows.values.0 as usize / every * every;
        for row in (first..chart.rows.min(self.rows.values.1.ceil() as usize)).step_by(every) {
            let block = row..chart.rows.min(row + every);
            let (name, rows) = match &chart.block_name {
                Some(block_name) => (block_name(block.clone()), block.len()),
                None => ((chart.row_name)(row), 1),
            };
            let y = self.rows.pixel(row as f64 + rows as f64 / 2.0);
            let name = text::fitted(&name, SIZE, plot.left - 8.0)
                .filter(|_| (plot.top..plot.bottom - 3.0).contains(&y));
            if let Some(name) = name {
                self.label(name, (plot.left - 8.0, y), Anchor::End, self.palette.ink);
            }
        }
    }

    fn bars(&mut self, bars: &[Bar]) {
        let mut markers: BTreeMap<usize, u32> = BTreeMap::new();
        let mut plain: BTreeMap<Colour, Vec<Rect>> = BTreeMap::new();
        let mut detailed = Vec::new();
        let mut hatching = Vec::new();
        self.scene.targets.reserve(bars.len());
        for (index, bar) in bars.iter().enumerate() {
            let Some(rect) = self.place(bar) else { continue };
            if bar.start == bar.end {
                detailed.push((
                    true,
                    bar.style,
                    index,
                    marker(rect, markers.entry(bar.rows.start).or_default()),
                ));
            } else if bar.style == Style::Waiting {
                hatching.extend(hatch(rect));
                self.scene.targets.push((rect, index));
            } else if !matches!(bar.style, Style::Placed | Style::Faded) || is_roomy(rect) {
                detailed.push((false, bar.style, index, rect));
            } else {
                // Whole pixels paint fast, and leave at most one bar to a pixel however many there are.
                let mut snapped = rect.snapped();
                if snapped.width() > 0.0 {
                    snapped.bottom = snapped.bottom.max(snapped.top + 1.0);
                    let faded =
                        (bar.style == Style::Faded).then(|| bar.colour.over(self.palette.ground, FADED));
                    plain.entry(faded.unwrap_or(bar.colour)).or_default().push(snapped);
                }
                self.scene.targets.push((rect, index));
            }
        }
        if !hatching.is_empty() {
            let stroke = Stroke::solid(self.palette.muted.over(self.palette.ground, 0.4), 1.0);
            self.scene.shapes.push(Shape::Segments { segments: hatching, stroke });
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
        // A task may have several bars, which are told apart by their order.
        let mut seen = BTreeMap::<&str, usize>::new();
        for (_, style, index, rect) in detailed {
            let first = self.scene.shapes.len();
            let name = &*bars[index].label;
            self.bar(&bars[index], rect);
            if (Style::Faded..=Style::Latest).contains(&style) {
                let count = seen.entry(name).and_modify(|count| *count += 1).or_default();
                self.scene.identify(first, (name, *count), Some(Rect { right: rect.left, ..rect }));
            }
            self.scene.targets.push((rect, index));
        }
    }

    /// The part of the bar that is in view.
    #[inline]
    fn place(&self, bar: &Bar) -> Option<Rect> {
        let row = Rect {
            left: self.time.pixel(bar.start),
            top: self.rows.pixel(bar.rows.start as f64),
            right: self.time.pixel(bar.end),
            bottom: self.rows.pixel(bar.rows.end as f64),
        };
        let gap = if row.height() < 4.0 { 0.0 } else { (self.rows.pixels_per_unit() * 0.07).clamp(0.5, 4.0) };
        let gap = if self.room_for_plan > 0.0 { gap.max(self.room_for_plan * row.height()) } else { gap };
        row.inset(0.0, gap).within(self.scene.plot)
    }

    fn bar(&mut self, bar: &Bar, rect: Rect) {
        let Palette { ground, ink, muted, grid, alarm, .. } = *self.palette;
        let is_roomy = is_roomy(rect);
        let outline =
            |width: f64, dashes| Some(Stroke { colour: bar.colour.over(muted, 0.75), width, dashes });
        let (fill, stroke, text_colour) = match bar.style {
            Style::Blocked | Style::Waiting => (grid, None, ink),
            Style::Faded => (bar.colour.over(ground, FADED), None, muted),
            Style::Copy => (bar.colour.over(ground, 0.35), outline(2.0, &[]), ink),
            Style::Ghost if is_roomy => {
                (bar.colour.over(ground, 0.14), outline(1.2, GHOST_DASHES), ink.over(ground, 0.8))
            }
            Style::Ghost => (bar.colour.over(ground, 0.25), None, ink),
            Style::Placed if bar.start == bar.end => (bar.colour, outline(1.0, &[]), ON_TASK),
            Style::Misfit => (
                bar.colour.over(ground, 0.3),
                Some(Stroke { colour: alarm, width: 2.0, dashes: GHOST_DASHES }),
                ink,
            ),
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
        if rect.height() >= SMALL && rect.width() > SIZE {
            self.bar_label(bar, rect.inset(2.0, 0.0), text_colour, fill);
        }
    }

    /// In the middle, or else in the widest part that no upright line crosses.
    fn bar_label(&mut self, bar: &Bar, rect: Rect, colour: Colour, fill: Colour) {
        let size = match rect.height() {
            56.0..
                if self.rows.pixels_per_unit() >= 60.0
                    && text::width(&bar.label, SIZE + 4.0) <= rect.width() =>
            {
                SIZE + 4.0
            }
            36.0.. => SIZE + 1.0,
            13.0.. => SIZE,
            _ => SMALL,
        };
        let cuts = self.guides.iter().copied().filter(|x| (rect.left..rect.right).contains(x));
        let mut room = rect;
        if cuts.clone().any(|x| (x - rect.middle().0).abs() < text::width(&bar.label, size) / 2.0 + 3.0) {
            let edges: Vec<f64> =
                [rect.left - 2.0].into_iter().chain(cuts).chain([rect.right + 2.0]).collect();
            let parts =
                edges.windows(2).map(|pair| Rect { left: pair[0] + 2.0, right: pair[1] - 2.0, ..rect });
            room = parts.max_by(|a, b| a.width().total_cmp(&b.width())).unwrap_or(rect);
        }
        let fitted = |room: Rect| {
            let text = match &bar.short_label {
                Some(short) => [&bar.label, short.as_str()]
                    .into_iter()
                    .find(|t| text::width(t, size) <= room.width())
                    .map(String::from),
                None => text::fitted_by_end(&bar.label, size, room.width()),
            };
            let (x, y) = room.middle();
            Some(Label { text: text?, x, y, anchor: Anchor::Middle, size, colour })
        };
        let is_name = bar.short_label.is_none();
        match (fitted(room), fitted(rect)) {
            (Some(beside), Some(whole)) if !is_name || beside.text == whole.text => self.scene.text(beside),
            (_, Some(whole)) if !whole.text.is_empty() => self.crossed.push((whole, fill)),
            _ => {}
        }
    }
}

/// Slanted lines across a bar that has room for them.
fn hatch(rect: Rect) -> impl Iterator<Item = [(f64, f64); 2]> {
    const PITCH: f64 = 6.0;
    let rect = rect.inset(0.0, rect.height() / 5.0);
    let count =
        if rect.width() < 2.0 || rect.height() < 3.0 { 0.0 } else { (rect.width() + rect.height()) / PITCH };
    (1..=count as u32).map(move |line| {
        let along = f64::from(line) * PITCH;
        [0.0_f64.max(along - rect.height()), along.min(rect.width())]
            .map(|x| (rect.left + x, rect.top + along - x))
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::marks::Guide;
    use crate::figure::palette::LIGHT;

    #[test]
    fn a_line_never_hides_a_name() {
        for at in 0..=20 {
            let bar = Bar {
                rows: 0..1,
                start: 0.0,
                end: 10.0,
                colour: Colour::default(),
                style: Style::Placed,
                label: "Task12".into(),
                short_label: None,
            };
            let guide = Guide { kind: GuideKind::Bound, at: f64::from(at) / 2.0, label: String::new() };
            let marks = Marks { guides: vec![guide], ..Marks::default() };
            let gantt = Gantt {
                rows: 1,
                row_name: Box::new(|_| "M1".into()),
                block_name: None,
                horizon: 100.0,
                bars: vec![bar],
                marks,
            };
            let scene = gantt.scene(600.0, 80.0, Viewport::WHOLE, &LIGHT);
            let is_name = |shape: &Shape| matches!(shape, Shape::Text(label) if label.text == "Task12");
            assert!(scene.shapes.iter().any(is_name), "{at}");
        }
    }
}
