//! Where each host's queue goes in the picture: a lane each, in columns, with a group's lanes together.

use super::world::World;
use crate::figure::scene::Rect;
use crate::figure::text;

pub const SIZE: f64 = 11.0;
const TALLEST: f64 = 46.0;
const READABLE: f64 = 14.0;
const NARROWEST: f64 = 160.0;
/// Kept free at a lane's end, for its label and arrows.
const SPARE: f64 = 52.0;

pub struct Lanes {
    /// By host, and then the shared queue if it is shown.
    pub lanes: Vec<Rect>,
    /// By group, if there are several. The first line of each is for its title.
    pub panels: Vec<Rect>,
    pub line: f64,
    /// From a lane's left edge to its server.
    names: f64,
    server: f64,
    /// From one waiting task to the next.
    pub pitch: f64,
    /// How many waiting tasks fit.
    pub places: usize,
}

impl Lanes {
    /// `longest` is the longest queue of the run, so that the scale stays still.
    pub fn new(world: &World, shows_shared: bool, longest: usize, room: Rect) -> Self {
        let (problem, count) = (&world.problem, world.hosts.len() + usize::from(shows_shared));
        let is_grouped = problem.groups.len() > 1 && !shows_shared;
        // A guest stays in its own group's panel.
        let members =
            world.groups.iter().zip(&problem.groups).map(|(list, home)| list[..home.len()].to_vec());
        let blocks: Vec<Vec<usize>> =
            if is_grouped { members.collect() } else { (0..count).map(|lane| vec![lane]).collect() };
        let lines = |block: &Vec<usize>| block.len() as f64 + if is_grouped { 1.3 } else { 0.0 };
        let line_for = |columns: usize| {
            let tallest =
                blocks.chunks(blocks.len().div_ceil(columns)).map(|column| column.iter().map(lines).sum());
            (room.height() / tallest.fold(1.0, f64::max)).min(TALLEST)
        };
        let most = ((room.width() / NARROWEST) as usize).clamp(1, blocks.len());
        let columns = (1..most).find(|&columns| line_for(columns) >= READABLE).unwrap_or(most);
        let (line, stacks) = (line_for(columns), blocks.chunks(blocks.len().div_ceil(columns)));
        let width = (room.width() + 6.0) / stacks.len() as f64 - 6.0;

        let (mut lanes, mut panels) = (vec![Rect::default(); count], Vec::new());
        for (column, stack) in stacks.enumerate() {
            let (left, mut top) = (room.left + column as f64 * (width + 6.0), room.top);
            for block in stack {
                let panel = Rect {
                    left,
                    top,
                    right: left + width,
                    bottom: top + (block.len() + 1) as f64 * line + line / 10.0,
                };
                for (row, &lane) in block.iter().enumerate() {
                    let top = top + (row + usize::from(is_grouped)) as f64 * line;
                    lanes[lane] = Rect { top, bottom: top + line, ..panel };
                }
                panels.extend(is_grouped.then_some(panel));
                top += lines(block) * line;
            }
        }
        let widest =
            (0..world.hosts.len()).map(|host| text::width(problem.name(host), SIZE)).fold(0.0, f64::max);
        let names = if line < SIZE {
            2.0
        } else {
            widest.min(width / 5.0).max(if shows_shared { 48.0 } else { 0.0 }) + 10.0
        };
        let server = if line >= 20.0 && width >= 2.0 * NARROWEST { 40.0 } else { 14.0 };
        let length = (width - names - server - 5.0 - SPARE.min(width / 5.0)).max(1.0);
        let pitch =
            (length / longest.max(1) as f64).max(if line >= READABLE { 6.0 } else { 3.0 }).min(line.max(3.0));
        Self { lanes, panels, line, names, server, pitch, places: (length / pitch + 1e-9) as usize }
    }

    fn cell(&self, lane: usize, left: f64, width: f64) -> Rect {
        let lane = self.lanes[lane].inset(0.0, if self.line < 5.0 { 0.0 } else { self.line * 0.12 });
        Rect { left: lane.left + left, right: lane.left + left + width, ..lane }
    }

    pub fn name(&self, lane: usize) -> Rect {
        self.cell(lane, 5.0, self.names - 10.0)
    }

    pub fn server(&self, lane: usize) -> Rect {
        self.cell(lane, self.names, self.server)
    }

    /// Where a queue of this length ends.
    pub fn end(&self, lane: usize, length: f64) -> f64 {
        self.server(lane).right + 5.0 + length.min(self.places as f64) * self.pitch
    }

    /// The place behind `ahead` waiting tasks.
    pub fn place(&self, lane: usize, ahead: usize) -> Rect {
        let left = self.end(lane, ahead.min(self.places.saturating_sub(1)) as f64) - self.lanes[lane].left;
        self.cell(lane, left, self.pitch - (self.pitch / 7.0).max(1.0))
    }
}
