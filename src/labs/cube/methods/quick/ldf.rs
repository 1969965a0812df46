//! The schedule of `ldf::plain_rule`, without a time for each processor.

use std::collections::BTreeMap;

use crate::labs::cube::method::Record;
use crate::labs::cube::problem::Problem;
use crate::labs::cube::schedule::{Fine, Piece};
use crate::labs::cube::subcube::Subcube;

/// Stretches of processors that fall free together, by that time and their first address. Jobs come
/// largest first, so every stretch is made of whole blocks for the next job.
pub struct Blocks(pub BTreeMap<(Fine, u32), u32>);

impl Blocks {
    pub fn new(problem: &Problem) -> Self {
        Self([((0, 0), problem.processors())].into())
    }

    /// Puts the job on the lowest block that is free soonest, but not before `earliest`.
    pub fn place(&mut self, problem: &Problem, job: usize, earliest: Fine) -> Piece {
        let (&(start, first), &end) =
            self.0.range((earliest, 0)..).next().expect("a block is free from then on");
        let (size, finish) = (problem.jobs[job].size(), start + problem.jobs[job].time);
        self.0.remove(&(start, first));
        self.0.insert((finish, first), first + size);
        if first + size < end {
            self.0.insert((start, first + size), end);
        }
        Piece { job, subcube: Subcube::block(first, size), start, end: finish }
    }
}

pub fn in_order(problem: &Problem, order: &[usize]) -> Record {
    let mut blocks = Blocks::new(problem);
    Record::of_jobs(problem, order.iter().map(|&job| blocks.place(problem, job, 0)).collect())
}
