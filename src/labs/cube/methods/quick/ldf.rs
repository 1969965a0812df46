//! When the processors become free under LDF, kept without a time for each processor.

use std::collections::BTreeMap;

use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::schedule::{Fine, Piece};
use crate::labs::cube::subcube::Subcube;

/// Stretches of processors that fall free together, by that time and their first address. Jobs come
/// largest first, so every stretch is made of whole blocks for the next job.
pub struct Blocks(pub BTreeMap<(Fine, u32), u32>);

impl Blocks {
    pub fn new(problem: &CubeProblem) -> Self {
        Self([((0, 0), problem.processors())].into())
    }

    /// It takes each processor's own time, since a user may have put a small job ahead of a larger one.
    /// The stretches are then whole blocks only for a job of this size.
    pub fn of_size(free_at: &[Fine], size: u32) -> Self {
        let latest = |block: &[Fine]| block.iter().copied().fold(0, Fine::max);
        let times: Vec<Fine> = free_at.chunks(size as usize).map(latest).collect();
        let mut stretches = BTreeMap::new();
        let mut first = 0;
        for together in times.chunk_by(|one, next| one == next) {
            let end = first + size * together.len() as u32;
            stretches.insert((together[0], first), end);
            first = end;
        }
        Self(stretches)
    }

    /// The jobs may have come in any order, as for [`Self::of_size`].
    pub fn after(problem: &CubeProblem, earlier: &[Piece], size: u32) -> Self {
        let mut free_at = vec![0; problem.processors() as usize];
        earlier.iter().for_each(|&piece| note_end(&mut free_at, piece));
        Self::of_size(&free_at, size)
    }

    /// Gives what LDF's own `pieces` have left, reading back only until every processor's last job is known.
    pub fn left_by(problem: &CubeProblem, pieces: &[Piece]) -> Self {
        let whole_cube = (Subcube::block(0, problem.processors()), 0);
        let latest_first = pieces.iter().rev().map(|piece| (piece.subcube, piece.end)).chain([whole_cube]);
        let mut stretches = BTreeMap::new();
        // Later jobs took these blocks, each from its key up to its value. They always fill a larger block from its start.
        let mut retaken = BTreeMap::new();
        let mut unknown = problem.processors();
        for (block, free_at) in latest_first {
            let beyond = block.base + block.size();
            let mut first = block.base;
            while first < beyond
                && let Some(next) = retaken.remove(&first)
            {
                first = next;
            }
            retaken.insert(block.base, beyond);
            if first < beyond {
                stretches.insert((free_at, first), beyond);
                unknown -= beyond - first;
            }
            if unknown == 0 {
                break;
            }
        }
        Self(stretches)
    }

    /// Gives the lowest block of this size that is free soonest, but not before `earliest`, and says when it is.
    pub fn free_soonest(&self, size: u32, earliest: Fine) -> (Fine, Subcube) {
        let (&(start, first), _) =
            self.0.range((earliest, 0)..).next().expect("a block is free from then on");
        (start, Subcube::block(first, size))
    }

    /// The block and its start came from [`Self::free_soonest`].
    pub fn occupy(&mut self, block: Subcube, start: Fine, end: Fine) {
        let beyond = block.base + block.size();
        if let Some(rest) = self.0.remove(&(start, block.base)).filter(|&rest| beyond < rest) {
            self.0.insert((start, beyond), rest);
        }
        self.0.insert((end, block.base), beyond);
    }

    /// Makes one step of LDF, for a replay or a search.
    pub fn place(&mut self, problem: &CubeProblem, job: usize, earliest: Fine) -> Piece {
        let (start, subcube) = self.free_soonest(problem.jobs[job].size(), earliest);
        let end = start + problem.jobs[job].time;
        self.occupy(subcube, start, end);
        Piece { job, subcube, start, end }
    }
}

/// `free_at` has a time for each processor. The piece comes after all others on its processors.
pub fn note_end(free_at: &mut [Fine], piece: Piece) {
    piece.subcube.runs().for_each(|run| free_at[run.start as usize..run.end as usize].fill(piece.end));
}
