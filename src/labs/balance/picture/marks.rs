//! What a policy looked at and what it did, drawn over the queues.

use std::collections::BTreeMap;

use super::{FOOT, Picture};
use crate::figure::arrow::{Point, bezier};
use crate::figure::palette::Colour;
use crate::figure::scene::{Anchor, Rect, Shape, Stroke};
use crate::figure::text;
use crate::labs::balance::lanes::LEAST_TEXT;

const MOST_ARROWS: usize = 24;
const HEAD: f64 = 8.0;
/// The thresholds of one decision differ in their dashes.
const DASHES: [&[f64]; 3] = [&[1.5, 2.5], &[], &[5.0, 2.0]];

impl Picture<'_> {
    fn has_thresholds_by_group(&self) -> bool {
        self.world.groups.len() > 1 && self.moment.marks.thresholds.iter().any(|each| each.group.is_some())
    }

    fn threshold_stroke(&self, index: usize) -> Stroke {
        let kind = if self.has_thresholds_by_group() { 0 } else { index % DASHES.len() };
        Stroke { colour: self.palette.bound, width: 1.8, dashes: DASHES[kind] }
    }

    /// Thresholds count tasks, which differ in width. So each queue that reaches one has its own mark for it.
    pub(super) fn thresholds(&mut self) {
        let world = self.world;
        let all: Vec<_> = (0..world.hosts.len()).collect();
        for (index, threshold) in self.moment.marks.thresholds.iter().enumerate() {
            let members = |group: usize| &world.groups[group][..world.problem.groups[group].len()];
            for &host in threshold.group.map_or(&all[..], members) {
                let Some(&edge) = self.edges[host].get(threshold.length as usize) else { continue };
                let lane = self.lanes.lanes[host].inset(0.0, 1.0);
                self.scene.line(
                    (edge - 0.75, lane.top),
                    (edge - 0.75, lane.bottom),
                    self.threshold_stroke(index),
                );
            }
        }
    }

    /// Explains the flags and the thresholds, under the lanes.
    pub(super) fn key(&mut self) {
        let moment = self.moment;
        let top = self.lanes.lanes.iter().map(|lane| lane.bottom).fold(0.0, f64::max) + 2.0;
        let mut room = Rect { left: 6.0, top, right: self.scene.width, bottom: top + FOOT - 2.0 };
        let mut entry = |picture: &mut Self, words: &str, indent: f64| {
            let left = room.left;
            if left + indent + text::width(words, LEAST_TEXT) > room.right
                || picture.lanes.height < LEAST_TEXT
            {
                return None;
            }
            let beside = Rect { left: left + indent, ..room };
            room.left +=
                indent + picture.label(words, beside, Anchor::Start, LEAST_TEXT, picture.palette.bound) + 8.0;
            Some((left, room.middle().1))
        };
        if let Some((holder, _)) = moment.knowledge.flags
            && let Some(at) =
                entry(self, &format!("flags that {} holds", moment.world.problem.name(holder)), 13.0)
        {
            self.flag(at);
        }
        let labels = match self.has_thresholds_by_group() {
            true => vec!["the group’s mean + bias"],
            false => moment.marks.thresholds.iter().map(|each| each.label.as_str()).collect(),
        };
        for (index, label) in labels.into_iter().enumerate() {
            if let Some((x, y)) = entry(self, label, 6.0) {
                self.scene.line((x, y - 6.0), (x, y + 6.0), self.threshold_stroke(index));
            }
        }
    }

    /// Draws the looks, and arrows for where tasks went or where new ones will go.
    pub(super) fn decision(&mut self) {
        let moment = self.moment;
        let palette = self.palette;
        let looks: Vec<_> =
            moment.marks.looks.iter().filter(|look| !look.label.is_empty()).take(MOST_ARROWS).collect();
        for look in &looks {
            let brief = look.label.split(':').next().unwrap_or_default();
            self.remark(look.to, &[&look.label, brief], palette.ink);
        }
        if let Some(rect) = self.dispatcher {
            return self.dispatcher(rect);
        }
        let mut sent = BTreeMap::<usize, usize>::new();
        let mut arrows = Vec::new();
        for (moved, _) in moment.moves.iter().filter(|_| self.is_decision()) {
            *sent.entry(moved.from).or_default() += 1;
            arrows.push((moved.from, moved.to, Stroke::solid(palette.ink, 1.6)));
        }
        arrows.dedup_by_key(|&mut (from, to, _)| (from, to));
        for (from, count) in sent.into_iter().filter(|_| looks.is_empty()) {
            self.remark(from, &[&format!("sends {count}")], palette.ink);
        }
        for &(from, to, share) in moment.marks.routes.iter().take(MOST_ARROWS) {
            self.remark(to, &[&format!("{:.0}%", 100.0 * share)], palette.accent);
            arrows.push((from, to, dashed(palette.accent)));
        }
        for look in looks {
            let Some(from) = look.from.filter(|&from| from != look.to) else { continue };
            if !arrows.iter().any(|&(one, other, _)| [(one, other), (other, one)].contains(&(from, look.to)))
            {
                let points = self.way(from, look.to);
                self.scene.shapes.push(Shape::Line { points, stroke: dashed(palette.muted) });
            }
        }
        for (from, to, stroke) in arrows.into_iter().take(MOST_ARROWS) {
            self.scene.arrow(self.way(from, to), stroke, HEAD);
        }
    }

    /// Within a column, a way swings round the ends of the lanes that it passes.
    fn way(&self, from: usize, to: usize) -> Vec<Point> {
        let lanes = &self.lanes.lanes;
        let end_of =
            |lane: usize| ((self.ends[lane] + 4.0).min(lanes[lane].right - 10.0), lanes[lane].middle().1);
        let start = end_of(from);
        let end = end_of(to);
        if !self.lanes.links.is_empty() {
            return self.way_between_corners(from, to);
        }
        if lanes[from].left != lanes[to].left {
            let head_of = |lane: usize| (lanes[lane].left + 2.0, lanes[lane].middle().1);
            let [start, end] =
                if lanes[from].left < lanes[to].left { [start, head_of(to)] } else { [head_of(from), end] };
            let turn = lanes[from].left.max(lanes[to].left) - 0.12 * lanes[from].width();
            return bezier([start, (turn, start.1), (turn, end.1), end]);
        }
        let is_passed = |&lane: &usize| {
            lanes[lane].left == lanes[from].left
                && (start.1.min(end.1)..=start.1.max(end.1)).contains(&lanes[lane].middle().1)
        };
        let furthest = (0..lanes.len()).filter(is_passed).map(|lane| self.ends[lane]).fold(0.0, f64::max);
        let swing = 26.0 + (start.1 - end.1).abs() / 4.0 + (furthest - start.0.min(end.0)) / 4.0;
        let turn = (furthest + swing).min(lanes[from].right + 6.0).min(self.scene.width - 1.0);
        bezier([start, (turn, start.1), (turn, end.1), end])
    }

    /// Along a row, the way arches over the queue between.
    fn way_between_corners(&self, from: usize, to: usize) -> Vec<Point> {
        let [start, end] = [from, to].map(|lane| self.lanes.corner(lane));
        let half = self.lanes.server(from).height() / 2.0 + 1.0;
        if start.1 == end.1 {
            let top = start.1 - half;
            let arch = (top - 0.6 * half).max(1.0);
            let near = |one: f64, other: f64| one + (other - one) / 8.0;
            return bezier([
                (start.0, top),
                (near(start.0, end.0), arch),
                (near(end.0, start.0), arch),
                (end.0, top),
            ]);
        }
        let down = half.copysign(end.1 - start.1);
        vec![(start.0, start.1 + down), (end.0, end.1 - down)]
    }

    /// It has a faint line to each host of the first column, a dashed one to each that it looked at, and an arrow to its choice.
    fn dispatcher(&mut self, rect: Rect) {
        let palette = self.palette;
        let marks = &self.moment.marks;
        let lanes = &self.lanes.lanes;
        let from = (rect.right, rect.middle().1);
        let way = |lane: Rect| {
            let to = (lane.left + 3.0, lane.middle().1);
            let turn = (from.0 + lane.left) / 2.0;
            bezier([from, (turn, from.1), (turn, to.1), to])
        };
        let faint = Stroke::solid(palette.muted.over(palette.ground, 0.3), 1.0);
        let first_column = lanes.iter().filter(|lane| lane.left == lanes[0].left).take(2 * MOST_ARROWS);
        let looked_at =
            marks.looks.iter().take(MOST_ARROWS).map(|look| (&lanes[look.to], dashed(palette.ink)));
        for (&lane, stroke) in first_column.map(|lane| (lane, faint)).chain(looked_at) {
            self.scene.shapes.push(Shape::Line { points: way(lane), stroke });
        }
        if let Some(host) = marks.dispatched_to {
            self.scene.arrow(way(lanes[host]), Stroke::solid(palette.ink, 1.8), HEAD);
        }
        self.scene.rounded(rect, 6.0, palette.grid, Some(Stroke::solid(palette.muted, 1.0)));
        let name = if text::width("dispatcher", LEAST_TEXT) <= rect.width() { "dispatcher" } else { "disp." };
        self.label(name, rect, Anchor::Middle, LEAST_TEXT, palette.ink);
    }
}

fn dashed(colour: Colour) -> Stroke {
    Stroke { colour, width: 1.3, dashes: &[5.0, 3.0] }
}
