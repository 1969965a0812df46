//! The buddy strategy, for jobs that arrive over time, which Zhu 1990 leaves as future work.

use super::arrivals::{self, Allocator};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::Method;
use crate::labs::cube::subcube::Subcube;
#[cfg(test)]
use crate::labs::cube::{problem::Problem, schedule::Piece};

pub static ALLOCATOR: Allocator = Allocator {
    stride: |size| size,
    subcube: |position, size, _| Subcube::block(position, size),
    choice: "the lowest free subcube of its size",
};

/// Each job, in order of arrival, waits for one of the allocator's subcubes, and takes the first.
/// [`arrivals::solve`] is the tuned form.
#[cfg(test)]
pub fn plain_rule(problem: &Problem, allocator: &Allocator) -> Vec<Piece> {
    let (mut order, mut pieces) = (Vec::from_iter(0..problem.jobs.len()), Vec::<Piece>::new());
    order.sort_by_key(|&job| problem.jobs[job].release);
    for job in order {
        let (wants, all) = (problem.jobs[job], problem.processors());
        let turn = pieces.last().map_or(0, |piece| piece.start).max(wants.release);
        let positions = (0..all).step_by((allocator.stride)(wants.size()) as usize);
        let offers =
            positions.map(|position| (allocator.subcube)(position, wants.size(), all)).map(|subcube| {
                let in_the_way =
                    |piece: &&Piece| (0..all).any(|at| piece.subcube.contains(at) && subcube.contains(at));
                let start = pieces.iter().filter(in_the_way).fold(turn, |start, piece| start.max(piece.end));
                Piece { job, subcube, start, end: start + wants.time }
            });
        pieces.extend(offers.min_by_key(|offer| offer.start));
    }
    pieces
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "buddy",
        name: "Buddy",
        family: Model::Arriving.name(),
        idea: "First come, first served, on subcubes of consecutive addresses.",
        source: "The buddy system of memory allocation",
        addition: true,
        can: Abilities::within(Model::Arriving),
        complexity: "O(jobs × jobs running at once)",
        pseudocode: &[
            "for each job, in order of arrival",
            "  wait for a free aligned subcube",
            "  take the lowest",
        ],
        ties: "Jobs that arrive together go in table order.",
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(arrivals::solve(problem, &ALLOCATOR))),
    show: |replay, step| arrivals::show(replay, step, &ALLOCATOR),
    list_rule: None,
    worst_case: None,
};
