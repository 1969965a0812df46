//! Subcube allocation, after Chen and Shin 1987. Jobs are served first come, first served, so a job that cannot
//! start holds up those behind it. The strategies differ only in the subcubes that they recognise.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::idle::Idle;
use super::method::Record;
use super::order::Order;
use super::problem::CubeProblem;
use super::schedule::{Fine, Piece};
use super::subcube::Subcube;
use crate::base::message::{Error, Result, quoted};

pub struct Strategy {
    pub name: &'static str,
    /// The chart's rows follow this order, so that the strategy's subcubes stay in one piece if they can.
    pub order: Order,
    /// Lists the subcubes of one dimension that it recognises, in the order in which it tries them.
    pub candidates: fn(cube: u32, dimension: u32) -> Box<dyn Iterator<Item = Subcube>>,
    /// Gives the empty cube in a form that finds the first free candidate without trying each in turn.
    pub idle: fn(&CubeProblem) -> Result<Box<dyn Idle>>,
    pub structure: Option<Structure>,
    /// This sentence says why it misses some subcubes.
    pub blind_spot: Option<&'static str>,
}

/// A strategy may have a picture of its own, which shows why it gives the subcubes that it does.
#[derive(Clone, Copy, PartialEq)]
pub enum Structure {
    Tree,
    Strip,
}

impl Strategy {
    pub fn solve(&self, problem: &CubeProblem) -> Result<Record> {
        let mut queue: Vec<usize> = (0..problem.jobs.len()).collect();
        queue.sort_by_key(|&job| problem.jobs[job].release);
        Ok(Record::of_jobs(problem, self.serve(problem, Vec::with_capacity(queue.len()), queue)?))
    }

    /// Adds the jobs of the queue to `pieces`, which are in the order of their starts.
    pub fn serve(
        &self,
        problem: &CubeProblem,
        mut pieces: Vec<Piece>,
        queue: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<Piece>> {
        let mut idle = (self.idle)(problem)?;
        // Each running job is here as its end and its place among the pieces.
        let mut running: BinaryHeap<Reverse<(Fine, usize)>> = BinaryHeap::new();
        let mut now = pieces.last().map_or(0, |last| last.start);
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.end > now) {
            idle.take(piece.subcube);
            running.push(Reverse((piece.end, index)));
        }
        for job in queue {
            let request = problem.jobs[job];
            now = request.release.max(now);
            let subcube = loop {
                // Jobs that end at an instant leave before any job starts.
                while let Some(&Reverse((end, piece))) = running.peek()
                    && end <= now
                {
                    running.pop();
                    idle.give_back(pieces[piece].subcube);
                }
                if let Some(subcube) = idle.first_free(request.dimension) {
                    break subcube;
                }
                let Some(&Reverse((next_end, _))) = running.peek() else {
                    return Err(self.never_places(problem, job));
                };
                now = next_end;
            };
            idle.take(subcube);
            running.push(Reverse((now + request.time, pieces.len())));
            pieces.push(Piece { job, subcube, start: now, end: now + request.time });
        }
        Ok(pieces)
    }

    fn never_places(&self, problem: &CubeProblem, job: usize) -> Error {
        let which = if self.blind_spot.is_some() { " that it recognises" } else { "" };
        Error::new(format!(
            "{} can never place the job {}, because every subcube of dimension {}{which} holds a faulty processor.",
            self.name,
            quoted(problem.name(job)),
            problem.jobs[job].dimension,
        ))
    }
}
