//! Lays out a search tree, with the root at the top.

use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use super::text;

const SIZE: f64 = 10.5;
const NAMES: f64 = 30.0;
const KEY: f64 = 16.0;

/// It comes after its parent.
#[derive(Clone)]
pub struct Node {
    parent: Option<usize>,
    label: String,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Open,
    Expanded,
    Latest,
    Pruned,
}

impl Node {
    pub fn root() -> Self {
        Self { parent: None, label: String::new(), fate: Fate::Open }
    }

    pub fn under(parent: usize, label: String) -> Self {
        Self { parent: Some(parent), label, fate: Fate::Open }
    }
}

/// `decides` names what each level below the root decides, counted from 0.
pub fn scene(
    nodes: &[Node],
    decides: &dyn Fn(usize) -> String,
    width: f64,
    height: f64,
    palette: &Palette,
) -> Scene {
    let mut leaves = vec![0.0_f64; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        leaves[at] = leaves[at].max(1.0);
        node.parent.into_iter().for_each(|parent| leaves[parent] += leaves[at]);
    }
    // Each node's depth and left edge, and the left edge of its next child.
    let mut places = vec![(0.0, 0.0, 0.0); nodes.len()];
    for (at, parent) in nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.parent?))) {
        let (depth, _, left) = places[parent];
        (places[at], places[parent].2) = ((depth + 1.0, left, left), left + leaves[at]);
    }
    let levels = places.iter().map(|place| place.0).fold(2.0, f64::max) + 1.0;
    let across = (width - NAMES) / leaves[0];
    let down = (height - KEY) / levels;
    let point = |at: usize| (NAMES + (places[at].1 + leaves[at] / 2.0) * across, (places[at].0 + 0.5) * down);

    let mut scene = Scene { width, height, ..Scene::default() };
    let deepest = places.iter().map(|place| place.0 as usize).max().unwrap_or(0);
    for level in (0..deepest).step_by((SIZE / down).ceil().max(1.0) as usize) {
        let text = text::fitted(&decides(level), SIZE, NAMES).unwrap_or_default();
        scene.text(Label {
            text,
            x: 0.0,
            y: (level as f64 + 1.5) * down,
            anchor: Anchor::Start,
            size: SIZE,
            colour: palette.muted,
        });
    }
    let segments =
        nodes.iter().enumerate().filter_map(|(at, node)| Some([point(node.parent?), point(at)])).collect();
    scene.shapes.push(Shape::Segments {
        segments,
        stroke: Stroke::solid(palette.muted.over(palette.ground, 0.45), 1.0),
    });
    let look = |fate| match fate {
        Fate::Open => (palette.mark, palette.ink, Some(Stroke::solid(palette.muted, 0.7))),
        Fate::Expanded => (palette.muted, palette.ground, None),
        Fate::Latest => (palette.accent, palette.ground, None),
        Fate::Pruned => (
            palette.ground,
            palette.alarm,
            Some(Stroke { colour: palette.alarm, width: 1.0, dashes: &[2.0, 2.0] }),
        ),
    };
    let mut draw = |(x, y): (f64, f64), fate, label: Option<&str>, radius: f64| {
        let (fill, colour, stroke) = look(fate);
        let spot = Rect { left: x, top: y, right: x, bottom: y };
        let (half, radius) =
            label.map_or((radius, radius), |label| (text::width(label, SIZE) / 2.0 + 3.0, 7.0));
        scene.rounded(spot.inset(-half, -radius), radius, fill, stroke);
        let label =
            label.map(|text| Label { text: text.into(), x, y, anchor: Anchor::Middle, size: SIZE, colour });
        scene.shapes.extend(label.map(Shape::Text));
    };
    let latest = nodes.iter().position(|node| node.fate == Fate::Latest);
    for at in (0..nodes.len()).chain(latest) {
        let Node { label, fate, .. } = &nodes[at];
        let room = leaves[at] * across;
        let fits = !label.is_empty() && down >= 15.0 && text::width(label, SIZE) + 7.0 <= room;
        let radius = if *fate == Fate::Latest { 4.0 } else { (room / 2.5).clamp(1.0, 4.0) };
        draw(point(at), *fate, fits.then_some(label), radius);
    }
    let key = [
        (Fate::Latest, "this one"),
        (Fate::Expanded, "expanded"),
        (Fate::Open, "open"),
        (Fate::Pruned, "pruned"),
    ];
    for ((fate, name), at) in key.into_iter().zip([0.5, 1.5, 2.5, 3.5]) {
        draw((width / 2.0 + (at - 2.0) * 62.0, height - KEY / 2.0), fate, Some(name), 0.0);
    }
    scene
}
