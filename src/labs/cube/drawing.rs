//! The cube at one instant, with each running job's subcube lit: nodes and edges while it is small, and
//! a map of its processors beyond that.

use super::subcube::{Notation, Subcube};
use crate::figure::palette::{Colour, ON_TASK, Palette};
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};

const MOST_DRAWN: u32 = 6;
const MOST_NAMED: u32 = 4;

/// Where each bit of an address moves a node, chosen so that no two nodes come close.
const NAMED_STEPS: [(f64, f64); 4] = [(1.0, 0.0), (0.0, 1.0), (0.35, -0.29), (0.23, 0.39)];
const DOTTED_STEPS: [(f64, f64); 6] =
    [(1.0, 0.0), (0.0, 1.0), (0.45, -0.4), (2.0, 0.2), (0.2, 2.4), (4.1, -0.25)];

/// The scene's targets are indexes into `lit`.
pub fn scene(
    lit: &[(Subcube, Colour)],
    notation: Notation,
    width: f64,
    height: f64,
    palette: &Palette,
) -> Scene {
    let plot = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
    let mut scene = Scene { width, height, plot, ..Scene::default() };
    if notation.dimension <= MOST_DRAWN {
        nodes_and_edges(&mut scene, lit, notation, palette);
    } else {
        map(&mut scene, lit, notation.dimension, palette);
    }
    scene
}

fn nodes_and_edges(scene: &mut Scene, lit: &[(Subcube, Colour)], notation: Notation, palette: &Palette) {
    let (dimension, is_named) = (notation.dimension, notation.dimension <= MOST_NAMED);
    let steps = &if is_named { &NAMED_STEPS[..] } else { &DOTTED_STEPS[..] }[..dimension as usize];
    let (half_width, half_height) = match is_named {
        true if notation.binary => (5.0 + 3.4 * f64::from(dimension.max(2)), 8.5),
        true => (11.0, 11.0),
        false => (4.5, 4.5),
    };
    // Each bit moves a node half its step from the middle, one way or the other.
    let reach =
        |part: fn(&(f64, f64)) -> f64| steps.iter().map(|step| part(step).abs()).sum::<f64>().max(1.0);
    let room = scene.plot.inset(half_width + 2.0, half_height + 2.0);
    let (across, down) = (room.width() / reach(|step| step.0), room.height() / reach(|step| step.1));
    let (across, down) = (across.min(down * 1.2).min(150.0), down.min(across * 1.2).min(150.0));
    let at = |address: u32| {
        steps.iter().zip(0..).fold(room.middle(), |(x, y), (step, bit)| {
            let side = f64::from(address >> bit & 1) - 0.5;
            (x + side * step.0 * across, y + side * step.1 * down)
        })
    };
    let owner = |address| lit.iter().position(|(subcube, _)| subcube.contains(address));
    let edges = (0..1 << dimension).flat_map(|low: u32| (0..dimension).map(move |bit| (low, low | 1 << bit)));
    let mut edges: Vec<_> = edges
        .filter(|(low, high)| low != high)
        .map(|(low, high)| (owner(low).filter(|_| owner(low) == owner(high)), low, high))
        .collect();
    edges.sort_unstable();
    for (job, low, high) in edges {
        let idle = Stroke::solid(palette.muted.over(palette.ground, 0.3), 1.0);
        scene.line(
            at(low),
            at(high),
            job.map_or(idle, |job| Stroke::solid(lit[job].1, if is_named { 4.0 } else { 2.0 })),
        );
    }
    for address in 0..1 << dimension {
        let ((x, y), job) = (at(address), owner(address));
        let rect = Rect { left: x, top: y, right: x, bottom: y }.inset(-half_width, -half_height);
        let (fill, stroke) =
            (job.map_or(palette.ground, |job| lit[job].1), Stroke::solid(palette.muted, 1.0));
        scene.shapes.push(Shape::Box { rect, radius: half_height, fill: Some(fill), stroke: Some(stroke) });
        scene.targets.extend(job.map(|job| (rect, job)));
        if is_named {
            let colour = if job.is_some() { ON_TASK } else { palette.muted };
            scene.text(Label {
                text: notation.address(address),
                x,
                y,
                anchor: Anchor::Middle,
                size: 10.5,
                colour,
            });
        }
    }
}

/// Address bits go across and down in turn, which makes every aligned block a rectangle.
fn map(scene: &mut Scene, lit: &[(Subcube, Colour)], dimension: u32, palette: &Palette) {
    let frame = scene.plot.inset(4.0, 4.0);
    scene.shapes.push(Shape::Box { rect: frame, radius: 0.0, fill: Some(palette.grid), stroke: None });
    let every_other =
        |address: u32| (0..10).map(|bit| f64::from((address >> (2 * bit) & 1) << bit)).sum::<f64>();
    let corner = |address: u32, beyond: f64| {
        let (columns, rows) = (f64::from(1 << dimension.div_ceil(2)), f64::from(1 << (dimension / 2)));
        let (column, row) = (every_other(address) + beyond, every_other(address >> 1) + beyond);
        (frame.left + frame.width() * column / columns, frame.top + frame.height() * row / rows)
    };
    for (index, &(subcube, colour)) in lit.iter().enumerate() {
        for run in subcube.runs() {
            let ((left, top), (right, bottom)) = (corner(run.start, 0.0), corner(run.end - 1, 1.0));
            let rect = Rect { left, top, right: right.max(left + 1.5), bottom: bottom.max(top + 1.5) };
            let stroke = (rect.height() > 6.0).then(|| Stroke::solid(palette.ground, 1.0));
            scene.shapes.push(Shape::Box { rect, radius: 0.0, fill: Some(colour), stroke });
            scene.targets.push((rect, index));
        }
    }
}
