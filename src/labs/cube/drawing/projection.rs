//! Where each processor stands on the page.
//!
//! The three lowest bits of an address span a solid cube, which can be turned. Each higher bit puts a copy of
//! everything so far beside it or under it, so the copies never run into each other however the cube is turned.

use crate::figure::scene::Rect;

pub const SOLID_BITS: u32 = 3;

/// A step into the depth moves a point this far to the right and down, as in a textbook's drawing of a cube.
const DEPTH: (f64, f64) = (0.45, -0.38);
/// The picture may be stretched by this much in one direction to fill its room.
const MOST_STRETCH: f64 = 1.45;
const LONGEST_EDGE_PX: f64 = 300.0;

pub struct Projection {
    middle: (f64, f64),
    /// Setting a bit of its address moves a processor by this many pixels.
    steps: Vec<(f64, f64)>,
    /// It also moves it this far away from the viewer.
    depths: [f64; SOLID_BITS as usize],
    /// An edge that faces the viewer is at least this many pixels long.
    pub edge: f64,
}

impl Projection {
    pub fn new(dimension: u32, turn: (f64, f64), room: Rect) -> Self {
        let fitted = |turn, begins_across| Self::fitted(dimension, turn, begins_across, room);
        // The choice is made for the cube at rest, so that the copies keep their places while it turns.
        let begins_across = fitted((0.0, 0.0), true).edge >= fitted((0.0, 0.0), false).edge;
        fitted(turn, begins_across)
    }

    fn fitted(dimension: u32, turn: (f64, f64), begins_across: bool, room: Rect) -> Self {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| turned(axis, turn));
        let flat = |&[x, y, z]: &[f64; 3]| (x + DEPTH.0 * z, y + DEPTH.1 * z);
        let mut steps: Vec<_> = axes.iter().take(dimension as usize).map(flat).collect();
        for bit in SOLID_BITS..dimension {
            let (width, height) = extent(&steps);
            let is_across = (bit - SOLID_BITS).is_multiple_of(2) == begins_across;
            // Each copy is a little out of line, or the edges to it would lie on top of others.
            steps.push(if is_across { (width + 0.45, 0.13) } else { (0.16, height + 0.3) });
        }
        let (width, height) = extent(&steps);
        let across = (room.width().max(1.0) / width.max(1.0)).min(LONGEST_EDGE_PX);
        let down = (room.height().max(1.0) / height.max(1.0)).min(LONGEST_EDGE_PX);
        // A square or a lone cube that is stretched no longer looks like one.
        let stretch = if dimension > SOLID_BITS { MOST_STRETCH } else { 1.1 };
        let scaled = |(x, y): (f64, f64)| (x * across.min(down * stretch), y * down.min(across * stretch));
        Self {
            middle: room.middle(),
            steps: steps.into_iter().map(scaled).collect(),
            depths: axes.map(|[_, _, z]| z),
            edge: across.min(down),
        }
    }

    pub fn point(&self, address: u32) -> (f64, f64) {
        self.steps.iter().zip(0..).fold(self.middle, |(x, y), (step, bit)| {
            let side = f64::from(address >> bit & 1) - 0.5;
            (x + side * step.0, y + side * step.1)
        })
    }

    pub fn depth(&self, address: u32) -> f64 {
        self.depths.iter().zip(0..).map(|(depth, bit)| depth * f64::from(address >> bit & 1)).sum()
    }
}

fn extent(steps: &[(f64, f64)]) -> (f64, f64) {
    steps.iter().fold((0.0, 0.0), |(width, height), (x, y)| (width + x.abs(), height + y.abs()))
}

/// The front of the cube moves to the right with the first angle, and down with the second.
fn turned([x, y, z]: [f64; 3], (sideways, down): (f64, f64)) -> [f64; 3] {
    let rotated = |along: f64, depth: f64, angle: f64| {
        let (sine, cosine) = libm::sincos(angle);
        (along * cosine - depth * sine, along * sine + depth * cosine)
    };
    let (x, z) = rotated(x, z, sideways);
    let (y, z) = rotated(y, z, down);
    [x, y, z]
}
