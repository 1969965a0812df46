//! The pair of axes that every line chart and chart of statistics is drawn in.

use super::axis::{Axis, Tick};
use super::palette::{self, Colour, Palette};
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;

pub const SIZE: f64 = 12.0;
pub const LINE: f64 = 18.0;
const DASHES: [&[f64]; 4] = [&[], &[7.0, 3.0], &[2.0, 2.5], &[8.0, 3.0, 2.0, 3.0]];
/// Corners round the origin. The first series has discs.
const MARKS: [&[(f64, f64)]; 5] = [
    &[],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.25), (1.2, 0.9), (-1.2, 0.9)],
    &[(0.0, -1.3), (1.1, 0.0), (0.0, 1.3), (-1.1, 0.0)],
    &[(0.0, 1.25), (1.2, -0.9), (-1.2, -0.9)],
];
/// Values further apart than this factor get a log scale.
const WIDE: f64 = 30.0;

enum Scale {
    Linear,
    /// Its ticks are whole numbers.
    Counting,
    Log,
    /// They stand at 0, 1, 2 and so on.
    Names(Vec<String>),
}

pub struct Ruler {
    title: String,
    scale: Scale,
    /// As logarithms, on such a scale.
    ends: (f64, f64),
}

fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
}

fn padded((low, high): (f64, f64)) -> (f64, f64) {
    let margin = if high - low > 1e-9 * high.abs() {
        0.04 * (high - low)
    } else if high == 0.0 {
        0.1
    } else {
        0.1 * high.abs()
    };
    (low - margin, high + margin)
}

/// Inlined, it would be worked out for every point of a linear scale too, and only then thrown away.
#[cold]
#[inline(never)]
fn logarithm(value: f64) -> f64 {
    value.log10()
}

impl Ruler {
    pub fn linear(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self { title: title.into(), scale: Scale::Linear, ends: padded(extent(values)) }
    }

    /// It runs exactly from one end to the other.
    pub fn between(title: &str, low: f64, high: f64) -> Self {
        Self { title: title.into(), scale: Scale::Linear, ends: (low, high) }
    }

    /// It counts from 0.
    pub fn counting(title: &str, most: f64) -> Self {
        Self { scale: Scale::Counting, ..Self::between(title, 0.0, most) }
    }

    pub fn logarithmic(title: &str, low: f64, high: f64) -> Self {
        Self { scale: Scale::Log, ..Self::between(title, low.log10(), high.log10()) }
    }

    /// On a log scale if the values call for one.
    pub fn fitting(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        match extent(values) {
            (low, high) if low > 0.0 && high > WIDE * low => Self {
                title: format!("{title}, log scale"),
                scale: Scale::Log,
                ends: padded((low.log10(), high.log10())),
            },
            (low, high) => Self::linear(title, [low, high]),
        }
    }

    pub fn names(title: &str, names: Vec<String>) -> Self {
        Self {
            title: title.into(),
            ends: (-0.5, names.len().max(1) as f64 - 0.5),
            scale: Scale::Names(names),
        }
    }

    /// What lies beyond an end is drawn at it.
    #[inline]
    fn pixel(&self, pixels: (f64, f64), value: f64) -> f64 {
        let value = if matches!(self.scale, Scale::Log) { logarithm(value) } else { value };
        Axis { values: self.ends, pixels }.pixel(value.max(self.ends.0).min(self.ends.1))
    }

    fn ticks(&self, pixels: (f64, f64), room: impl Fn(&str) -> f64) -> Vec<Tick> {
        let axis = Axis { values: self.ends, pixels };
        let ticks = match &self.scale {
            Scale::Linear => axis.ticks(0.0, room),
            Scale::Counting => axis.ticks(1.0, room),
            Scale::Log => axis.powers_of_ten(room),
            Scale::Names(names) => {
                let tick =
                    |(at, name): (usize, &String)| Tick { pixel: axis.pixel(at as f64), label: name.clone() };
                return names.iter().enumerate().map(tick).collect();
            }
        };
        ticks.into_iter().map(|tick| Tick { label: tick.label.replace('-', "−"), ..tick }).collect()
    }

    /// Names read downwards, and numbers rise.
    fn vertical(&self, top: f64, bottom: f64) -> (f64, f64) {
        if self.has_names() { (top, bottom) } else { (bottom, top) }
    }

    fn has_names(&self) -> bool {
        matches!(self.scale, Scale::Names(_))
    }
}

pub struct Frame {
    pub scene: Scene,
    across: Ruler,
    up: Ruler,
}

pub fn stroke(series: usize) -> Stroke {
    Stroke { colour: palette::strong(series), width: 1.8, dashes: DASHES[series % DASHES.len()] }
}

pub fn mark(series: usize, (x, y): (f64, f64), radius: f64) -> Shape {
    let fill = palette::strong(series);
    match MARKS[series % MARKS.len()] {
        [] => Shape::Box { rect: Rect::round((x, y), radius), radius, fill: Some(fill), stroke: None },
        corners => Shape::Area {
            points: corners.iter().map(|corner| (x + radius * corner.0, y + radius * corner.1)).collect(),
            fill,
        },
    }
}

/// The entries flow like words. Gives the height that they take.
fn draw_key(scene: &mut Scene, key: &[(usize, String)], has_lines: bool, palette: &Palette) -> f64 {
    let mut x = 2.0;
    let mut y = LINE / 2.0;
    let sample = if has_lines { 30.0 } else { 10.0 };
    for (series, name) in key {
        let text = text::fitted(name, SIZE, scene.width - sample - 10.0).unwrap_or_default();
        let width = sample + 5.0 + text::width(&text, SIZE);
        if x > 2.0 && x + width > scene.width {
            (x, y) = (2.0, y + LINE);
        }
        if has_lines {
            scene.line((x, y), (x + sample, y), stroke(*series));
        }
        scene.shapes.push(mark(*series, (x + sample / 2.0, y), 3.5));
        scene.text(Label {
            text,
            x: x + sample + 5.0,
            y,
            anchor: Anchor::Start,
            size: SIZE,
            colour: palette.ink,
        });
        x += width + 10.0;
    }
    if key.is_empty() { 0.0 } else { y + LINE / 2.0 + 2.0 }
}

pub struct Outline<'a> {
    pub width: f64,
    /// Of the part inside the axes.
    pub height: f64,
    /// Series, and their names.
    pub key: Vec<(usize, String)>,
    pub has_lines: bool,
    pub palette: &'a Palette,
}

/// A chart that must fill a given area keeps these margins beside its plot.
#[derive(Clone, Copy)]
pub struct Margins {
    /// It grows if the numbers need more. A fixed one keeps a cursor still while the curves change.
    pub left: f64,
    pub right: f64,
    /// One of several charts that share a horizontal axis leaves the labels to the lowest.
    pub labels_below: bool,
}

impl Frame {
    /// Draws the axes within `area` of a scene. The horizontal one has its title at its right end.
    pub fn inside(
        mut scene: Scene,
        area: Rect,
        margins: Margins,
        [across, up]: [Ruler; 2],
        palette: &Palette,
    ) -> Self {
        let top = area.top + SIZE / 2.0 + 2.0;
        let bottom = (area.bottom - if margins.labels_below { LINE + 2.0 } else { 2.0 }).max(top + 1.0);
        let levels = up.ticks((bottom, top), |_| 22.0);
        let widest = levels.iter().map(|tick| text::width(&tick.label, SIZE)).fold(0.0, f64::max);
        let left = area.left + margins.left.max(widest + 8.0);
        let plot = Rect { left, top, right: (area.right - margins.right).max(left + 1.0), bottom };
        let label = |text, x, y, anchor| Label { text, x, y, anchor, size: SIZE, colour: palette.muted };
        for tick in levels {
            let y = tick.pixel.floor() + 0.5;
            scene.line((plot.left, y), (plot.right, y), Stroke::solid(palette.grid, 1.0));
            scene.text(label(tick.label, plot.left - 6.0, y, Anchor::End));
        }
        if margins.labels_below {
            let y = bottom + 13.0;
            let title_starts = area.right - 1.0 - text::width(&across.title, SIZE);
            for tick in across.ticks((plot.left, plot.right), |label| text::width(label, SIZE) + 16.0) {
                let half = text::width(&tick.label, SIZE) / 2.0;
                if tick.pixel - half >= area.left && tick.pixel + half + 4.0 <= title_starts {
                    scene.text(label(tick.label, tick.pixel, y, Anchor::Middle));
                }
            }
            scene.text(label(across.title.clone(), area.right - 1.0, y, Anchor::End));
        }
        scene.plot = plot;
        Self { scene, across, up }
    }

    /// The same, filling a new scene.
    pub fn filling(width: f64, height: f64, margins: Margins, rulers: [Ruler; 2], palette: &Palette) -> Self {
        let area = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
        Self::inside(Scene { width, height, ..Scene::default() }, area, margins, rulers, palette)
    }

    /// Draws a curve that may have many points to a pixel. A `fill` goes under it, behind the grid.
    pub fn curve(&mut self, points: impl Iterator<Item = (f64, f64)>, stroke: Stroke, fill: Option<Colour>) {
        let points = thinned(points.map(|(x, y)| self.at(x, y)));
        if let (Some(fill), Some(first), Some(last)) = (fill, points.first(), points.last()) {
            let floor = [last.0, first.0].map(|x| (x, self.scene.plot.bottom));
            self.behind(Shape::Area { points: points.iter().copied().chain(floor).collect(), fill });
        }
        self.scene.shapes.push(Shape::Line { points, stroke });
    }

    pub fn behind(&mut self, shape: Shape) {
        self.scene.shapes.insert(0, shape);
        self.scene.actors.iter_mut().for_each(|actor| actor.shape += 1);
    }

    /// The height is that of the plot, and the scene grows to hold the key and the titles. Series differ in shape
    /// and dashes as well as in colour, so that they can be told apart in print.
    pub fn new(outline: Outline, across: Ruler, up: Ruler) -> Self {
        let Outline { width, height, key, has_lines, palette } = outline;
        let mut scene = Scene { width, ..Scene::default() };
        let under_key = draw_key(&mut scene, &key, has_lines, palette);
        let top = under_key + if up.title.is_empty() { 4.0 } else { LINE + 8.0 };
        let levels = up.ticks(up.vertical(top, top + height), |_| 26.0);
        let widest =
            levels.iter().map(|tick| text::width(&tick.label, SIZE)).fold(0.0, f64::max).min(0.4 * width);
        let plot =
            Rect { left: widest + 9.0, top, right: (width - 14.0).max(widest + 10.0), bottom: top + height };
        (scene.plot, scene.height) = (plot, plot.bottom + 2.0 * LINE + 4.0);

        let mut labels = Vec::new();
        let mut write = |words: &str, room, (x, y), anchor, colour| {
            labels.extend(text::fitted(words, SIZE, room).map(|text| Label {
                text,
                x,
                y,
                anchor,
                size: SIZE,
                colour,
            }));
        };
        let faint = Stroke::solid(palette.grid, 1.0);
        write(&up.title, width - 4.0, (2.0, under_key + LINE / 2.0), Anchor::Start, palette.muted);
        write(&across.title, width - 4.0, (plot.right, plot.bottom + 1.7 * LINE), Anchor::End, palette.muted);
        for Tick { pixel, label } in levels {
            scene.line((plot.left, pixel), (plot.right, pixel), faint);
            let ink = if up.has_names() { palette.ink } else { palette.muted };
            write(&label, widest, (plot.left - 7.0, pixel), Anchor::End, ink);
        }
        let stops = across.ticks((plot.left, plot.right), |label| text::width(label, SIZE) + 18.0);
        let each = plot.width() / stops.len() as f64;
        let skip = if across.has_names() { (42.0 / each).ceil().max(1.0) } else { 1.0 };
        for Tick { pixel, label } in stops.into_iter().step_by(skip as usize) {
            scene.line((pixel, plot.top), (pixel, plot.bottom), faint);
            let room = if across.has_names() { skip * each - 4.0 } else { width };
            let room = room.min(2.0 * pixel.min(width - pixel));
            write(&label, room, (pixel, plot.bottom + 11.0), Anchor::Middle, palette.muted);
        }
        // The first numbers of the two axes may meet in the corner, and the later one is then left out.
        let mut taken: Vec<Rect> = Vec::new();
        for label in labels {
            if taken.iter().all(|other| other.within(label.bounds()).is_none()) {
                taken.push(label.bounds());
                scene.text(label);
            }
        }
        Self { scene, across, up }
    }

    #[inline]
    pub fn at(&self, x: f64, y: f64) -> (f64, f64) {
        let Rect { left, top, right, bottom } = self.scene.plot;
        (self.across.pixel((left, right), x), self.up.pixel(self.up.vertical(top, bottom), y))
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = (f64, f64)>, stroke: Stroke) {
        let points = points.into_iter().map(|(x, y)| self.at(x, y)).collect();
        self.scene.shapes.push(Shape::Line { points, stroke });
    }

    /// With a `target`, it can be pointed at.
    pub fn dot(&mut self, series: usize, (x, y): (f64, f64), radius: f64, target: Option<usize>) {
        let at = self.at(x, y);
        self.scene.shapes.push(mark(series, at, radius));
        self.scene.targets.extend(target.map(|target| (Rect::round(at, radius + 2.0), target)));
    }

    /// A dot of no series.
    pub fn ring(&mut self, (x, y): (f64, f64), radius: f64, colour: Colour, target: usize) {
        let rect = Rect::round(self.at(x, y), radius);
        let stroke = Some(Stroke::solid(colour, 1.0));
        self.scene.shapes.push(Shape::Box { rect, radius, fill: None, stroke });
        self.scene.targets.push((rect.inset(-2.0, -2.0), target));
    }
}

/// Keeps the highest and the lowest point of each column of pixels, so that no spike is lost.
pub(super) fn thinned(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    // These are the highest and the lowest point of each column.
    let mut columns: Vec<[(f64, f64); 2]> = Vec::new();
    points.for_each(|point| match columns.last_mut() {
        Some([high, low]) if high.0.floor() == point.0.floor() => {
            if point.1 < high.1 {
                *high = point;
            }
            if point.1 >= low.1 {
                *low = point;
            }
        }
        _ => columns.push([point, point]),
    });
    let from_left = |[high, low]: [(f64, f64); 2]| {
        let (first, second) = if low.0 < high.0 { (low, high) } else { (high, low) };
        std::iter::once(first).chain((second != first).then_some(second))
    };
    columns.into_iter().flat_map(from_left).collect()
}

#[cfg(test)]
mod tests {
    use super::thinned;

    #[test]
    fn a_column_keeps_its_two_extremes_in_order() {
        let points = [(0.1, 5.0), (0.3, 9.0), (0.5, 1.0), (0.9, 4.0), (1.2, 3.0), (2.0, 2.0), (2.5, 2.0)];
        assert_eq!(thinned(points.into_iter()), [(0.3, 9.0), (0.5, 1.0), (1.2, 3.0), (2.0, 2.0), (2.5, 2.0)]);
    }
}
