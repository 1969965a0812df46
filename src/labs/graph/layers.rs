//! Lays a graph out in layers by depth, and orders each layer by its neighbours' mean position.

use super::document::Edge;
use crate::base::ordering::OrderBy;

/// Where edges would need more waypoints than this to pass between the nodes, they run straight.
const MOST_WAYPOINTS: usize = 2000;
const SWEEPS: usize = 4;
/// A waypoint's width, in nodes.
const WAYPOINT: f64 = 0.3;

pub struct Layers {
    pub count: usize,
    /// The tasks, and after them the waypoints.
    pub spots: Vec<Spot>,
    /// By edge: its waypoints, as indices of `spots`.
    pub ways: Vec<std::ops::Range<usize>>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub layer: usize,
    /// Its middle, and the room that a node has in its layer, as shares of the whole width.
    pub x: f64,
    pub room: f64,
}

impl Layers {
    /// Depths count from 1, and none is skipped.
    pub fn new(depth: &[usize], edges: &[Edge]) -> Self {
        let tasks = depth.len();
        let spot = |depth: usize| Spot { layer: depth - 1, x: 0.0, room: 0.0 };
        let mut spots: Vec<_> = depth.iter().copied().map(spot).collect();
        let is_routed = edges.iter().map(|edge| (depth[edge.to] - depth[edge.from] - 1) as u64).sum::<u64>()
            <= MOST_WAYPOINTS as u64;
        let mut ways = Vec::new();
        let mut links = Vec::new();
        for edge in edges {
            let first = spots.len();
            spots.extend((depth[edge.from] + 1..depth[edge.to]).take_while(|_| is_routed).map(spot));
            let stops = || [edge.from].into_iter().chain(first..spots.len()).chain([edge.to]);
            links.extend(stops().zip(stops().skip(1)));
            ways.push(first..spots.len());
        }
        let mut order: Vec<usize> = (0..spots.len()).collect();
        order.order_by(|&at| spots[at].layer);
        let layer: Vec<_> = spots.iter().map(|spot| spot.layer).collect();
        let mut rows: Vec<&mut [usize]> = order.chunk_by_mut(|&a, &b| layer[a] == layer[b]).collect();
        let width = |at: &usize| if *at < tasks { 1.0 } else { WAYPOINT };
        let widest = rows.iter().map(|row| row.iter().map(width).sum()).fold(3.0, f64::max);
        let spread = |row: &[usize], spots: &mut [Spot]| {
            let total: f64 = row.iter().map(width).sum();
            let room = (1.0 / total).min((1.5 / widest).max(0.15));
            row.iter().fold((1.0 - total * room) / 2.0, |left, at| {
                (spots[*at].x, spots[*at].room) = (left + width(at) * room / 2.0, room);
                left + width(at) * room
            });
        };
        rows.iter().for_each(|row| spread(row, &mut spots));

        let mut neighbours = [vec![Vec::new(); spots.len()], vec![Vec::new(); spots.len()]];
        for &(above, below) in &links {
            neighbours[0][below].push(above);
            neighbours[1][above].push(below);
        }
        // Down and up in turn, ending downwards.
        for sweep in 0..=SWEEPS {
            for row in &mut rows {
                let pull = |&at: &usize| match &neighbours[sweep % 2][at][..] {
                    [] => spots[at].x,
                    others => others.iter().map(|&other| spots[other].x).sum::<f64>() / others.len() as f64,
                };
                row.order_by(|at| (pull(at) * 1e12) as u64);
                spread(row, &mut spots);
            }
            rows.reverse();
        }
        Self { count: rows.len(), spots, ways }
    }
}
