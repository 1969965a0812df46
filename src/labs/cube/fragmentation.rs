//! Fragmentation: the first job in the queue waits, although enough processors are idle.
//!
//! It is read from a finished schedule, whose jobs started in the order of their pieces. A wait that the user
//! has forced is no fragmentation, so a step that was taken over counts only while the strategy would have waited too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::idle::{Idle, IdleBits};
use super::problem::CubeProblem;
use super::schedule::{Fine, Piece};
use super::subcube::Subcube;
use crate::lab::steering::Changes;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fragmentation {
    /// This subcube is free, but the strategy cannot give it.
    NotRecognised(Subcube),
    /// The idle processors form no subcube of the job's size.
    Scattered,
    /// The cube is too large to tell which of the two holds.
    Unexamined,
}

impl Fragmentation {
    /// A job of this dimension waits while these others run.
    pub fn among<'a>(
        problem: &CubeProblem,
        running: impl IntoIterator<Item = &'a Piece>,
        dimension: u32,
    ) -> Self {
        let Some(mut idle) = IdleBits::new(problem) else { return Self::Unexamined };
        running.into_iter().for_each(|piece| idle.take(piece.subcube));
        idle.first_free(dimension).map_or(Self::Scattered, Self::NotRecognised)
    }

    pub fn missed(self) -> Option<Subcube> {
        if let Self::NotRecognised(subcube) = self { Some(subcube) } else { None }
    }
}

/// In a stall there is fragmentation, and no job starts or ends.
pub struct Stall {
    /// The step that it comes before makes this one of the pieces.
    pub piece: usize,
    pub time: Range<Fine>,
    pub idle: u32,
}

/// Gives the job that was first in the queue at the step which made `pieces[index]`. Its start is when the strategy
/// stopped holding it up, because it found a subcube or because the user made a move.
pub fn first_in_queue(problem: &CubeProblem, pieces: &[Piece], changes: &Changes, index: usize) -> Piece {
    let made = pieces[index];
    let own = changes.at(index + 1).map_or(made, |takeover| problem.piece_of(&takeover.own));
    Piece { start: own.start.min(made.start), ..own }
}

/// They come in the order of time. The pieces are in the problem's own ticks.
pub fn stalls(problem: &CubeProblem, pieces: &[Piece], changes: &Changes) -> Vec<Stall> {
    let mut stalls = Vec::new();
    // Each running job is here as its end and its size.
    let mut running: BinaryHeap<Reverse<(Fine, u32)>> = BinaryHeap::new();
    let mut idle = problem.working_processors();
    let mut now = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let first = first_in_queue(problem, pieces, changes, index);
        now = problem.jobs[first.job].release.max(now).min(first.start);
        loop {
            while let Some(&Reverse((end, size))) = running.peek()
                && end <= now
            {
                running.pop();
                idle += size;
            }
            if now >= piece.start {
                break;
            }
            let is_held_up = now < first.start;
            let until = if is_held_up { first.start } else { piece.start };
            let next = running.peek().map_or(until, |&Reverse((end, _))| end.min(until));
            if is_held_up && idle >= first.subcube.size() {
                stalls.push(Stall { piece: index, time: now..next, idle });
            }
            now = next;
        }
        idle -= piece.subcube.size();
        running.push(Reverse((piece.end, piece.subcube.size())));
    }
    stalls
}

/// Gives the share of the time with fragmentation, from the first arrival to the makespan.
pub fn share(bands: &[Range<Fine>], pieces: &[Piece]) -> f64 {
    let stalled: Fine = bands.iter().map(|band| band.end - band.start).sum();
    let beginning = pieces.first().map_or(0, |first| first.start);
    let end = pieces.iter().map(|piece| piece.end).max();
    end.map_or(0.0, |end| stalled as f64 / (end - beginning) as f64)
}
