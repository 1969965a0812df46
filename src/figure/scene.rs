//! Shapes in pixels, with the origin at the top left.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::palette::Colour;
use crate::base::ordering::OrderBy;

pub const FONT: &str = "Inter, system-ui, sans-serif";

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn round((x, y): (f64, f64), radius: f64) -> Self {
        Self { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }
    }
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn middle(self) -> (f64, f64) {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn contains(self, x: f64, y: f64) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn inset(self, x: f64, y: f64) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right - x, bottom: self.bottom - y }
    }

    pub fn moved(self, (x, y): (f64, f64)) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    #[inline]
    pub fn snapped(self) -> Self {
        Self {
            left: self.left.round_ties_even(),
            top: self.top.round_ties_even(),
            right: self.right.round_ties_even(),
            bottom: self.bottom.round_ties_even(),
        }
    }

    /// The part of a line that lies inside, if any.
    pub fn clip(self, from: (f64, f64), to: (f64, f64)) -> Option<[(f64, f64); 2]> {
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        for (from, to, low, high) in
            [(from.0, to.0, self.left, self.right), (from.1, to.1, self.top, self.bottom)]
        {
            let [one, other] = [low - 1e-9, high + 1e-9].map(|side| (side - from) / (to - from));
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        let at = |share: f64| {
            if share == 1.0 {
                to
            } else {
                (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
            }
        };
        (enters <= leaves).then(|| [at(enters), at(leaves)])
    }

    /// The part inside `frame`, if any.
    #[inline]
    pub fn within(self, frame: Self) -> Option<Self> {
        let meets = self.left <= frame.right
            && self.right >= frame.left
            && self.top < frame.bottom
            && self.bottom > frame.top;
        meets.then_some(Self {
            left: if self.left < frame.left { frame.left } else { self.left },
            top: if self.top < frame.top { frame.top } else { self.top },
            right: if self.right > frame.right { frame.right } else { self.right },
            bottom: if self.bottom > frame.bottom { frame.bottom } else { self.bottom },
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// Lengths of ink and gap in turn; empty for a solid line.
    pub dashes: &'static [f64],
}

impl Stroke {
    pub fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, centred on `y`.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub anchor: Anchor,
    pub size: f64,
    pub colour: Colour,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Box {
        rect: Rect,
        radius: f64,
        fill: Option<Colour>,
        stroke: Option<Stroke>,
    },
    Line {
        points: Vec<(f64, f64)>,
        stroke: Stroke,
    },
    /// Many separate lines, which paint faster as one shape.
    Segments {
        segments: Vec<[(f64, f64); 2]>,
        stroke: Stroke,
    },
    Area {
        points: Vec<(f64, f64)>,
        fill: Colour,
    },
    /// What lies behind it shows through, as through coloured glass.
    Pane {
        points: Vec<(f64, f64)>,
        fill: Colour,
        opacity: f64,
    },
    Text(Label),
}

impl Shape {
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn rect(&self) -> Option<Rect> {
        if let Self::Box { rect, .. } = *self { Some(rect) } else { None }
    }

    /// With each of its points put elsewhere.
    fn mapped(mut self, to: impl Fn((f64, f64)) -> (f64, f64)) -> Self {
        match &mut self {
            Self::Box { rect, .. } => {
                let [(left, top), (right, bottom)] =
                    [(rect.left, rect.top), (rect.right, rect.bottom)].map(to);
                *rect = Rect { left, top, right, bottom };
            }
            Self::Line { points, .. } | Self::Area { points, .. } | Self::Pane { points, .. } => {
                points.iter_mut().for_each(|at| *at = to(*at))
            }
            Self::Segments { segments, .. } => segments.iter_mut().flatten().for_each(|at| *at = to(*at)),
            Self::Text(label) => (label.x, label.y) = to((label.x, label.y)),
        }
        self
    }
}

/// A shape that is the same thing from one scene to the next, wherever it is.
#[derive(Debug, Clone, Copy)]
pub struct Actor {
    pub identity: u64,
    /// Its index among the scene's shapes.
    pub shape: usize,
    /// Where it comes from if the scene before lacks it.
    pub entrance: Option<Rect>,
}

fn hashed(what: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    hasher.finish()
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    /// The part inside the axes.
    pub plot: Rect,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// What can be pointed at, back to front, each with its index in the figure's data.
    pub targets: Vec<(Rect, usize)>,
    /// Labels that stand beside a target. Pointing at one points at the target, but it is no part of its outline.
    pub tags: Vec<(Rect, usize)>,
    pub actors: Vec<Actor>,
}

impl Scene {
    /// Says what the shapes from `first` on stand for.
    pub fn identify(&mut self, first: usize, what: impl Hash, entrance: Option<Rect>) {
        let actor = |shape| Actor { identity: hashed((&what, shape - first)), shape, entrance };
        self.actors.extend((first..self.shapes.len()).map(actor));
    }

    /// Puts the words in front of all else.
    pub fn raise_text(&mut self) {
        let mut shapes: Vec<_> = std::mem::take(&mut self.shapes).into_iter().enumerate().collect();
        shapes.order_by(|(_, shape)| shape.is_text());
        let mut moved = vec![0; shapes.len()];
        shapes.iter().enumerate().for_each(|(now, &(before, _))| moved[before] = now);
        self.actors.iter_mut().for_each(|actor| actor.shape = moved[actor.shape]);
        self.shapes = shapes.into_iter().map(|(_, shape)| shape).collect();
    }

    /// Draws another scene with its top left at `corner`. `part` tells its actors from those of others like it.
    pub fn include(&mut self, other: &Self, corner: (f64, f64), part: usize) {
        let first = self.shapes.len();
        self.actors.extend(other.actors.iter().map(|actor| Actor {
            identity: hashed((actor.identity, part)),
            shape: first + actor.shape,
            entrance: actor.entrance.map(|rect| rect.moved(corner)),
        }));
        self.shapes.extend(
            other.shapes.iter().map(|shape| shape.clone().mapped(|(x, y)| (x + corner.0, y + corner.1))),
        );
    }

    /// Without words or the `ground` behind them, and with its boxes as large as fits this size.
    pub fn thumbnail(self, width: f64, height: f64, ground: Colour) -> Self {
        let boxes = self.shapes.iter().filter_map(Shape::rect).reduce(|one, other| Rect {
            left: one.left.min(other.left),
            top: one.top.min(other.top),
            right: one.right.max(other.right),
            bottom: one.bottom.max(other.bottom),
        });
        let part = boxes.unwrap_or(self.plot).inset(-3.0, -3.0);
        let scale = (width / part.width()).min(height / part.height());
        let (x, y) = part.middle();
        let shrunk = |at: (f64, f64)| (width / 2.0 + (at.0 - x) * scale, height / 2.0 + (at.1 - y) * scale);
        let is_kept = |shape: &Shape| match shape {
            Shape::Line { points, .. } => points.iter().all(|&(x, y)| part.contains(x, y)),
            Shape::Box { fill, stroke: None, .. } => *fill != Some(ground),
            other => !other.is_text(),
        };
        let shapes = self.shapes.into_iter().filter(is_kept).map(|shape| shape.mapped(shrunk));
        Self { width, height, shapes: shapes.collect(), ..Self::default() }
    }
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), stroke: Stroke) {
        self.shapes.push(Shape::Line { points: vec![from, to], stroke });
    }

    pub fn text(&mut self, label: Label) {
        self.shapes.push(Shape::Text(label));
    }

    pub fn rounded(&mut self, rect: Rect, radius: f64, fill: Colour, stroke: Option<Stroke>) {
        self.shapes.push(Shape::Box { rect, radius, fill: Some(fill), stroke });
    }

    pub fn rects_where(&self, wanted: impl Fn(usize) -> bool) -> Vec<Rect> {
        self.targets.iter().filter(|&&(_, index)| wanted(index)).map(|&(rect, _)| rect).collect()
    }

    pub fn target_at(&self, x: f64, y: f64) -> Option<usize> {
        self.tags
            .iter()
            .chain(&self.targets)
            .rev()
            .find(|(rect, _)| rect.contains(x, y))
            .map(|&(_, index)| index)
    }
}

impl Label {
    pub fn bounds(&self) -> Rect {
        let width = super::text::width(&self.text, self.size);
        let right = match self.anchor {
            Anchor::Start => self.x + width,
            Anchor::Middle => self.x + width / 2.0,
            Anchor::End => self.x,
        };
        Rect { left: right - width, top: self.y - self.size / 2.0, right, bottom: self.y + self.size / 2.0 }
    }
}
