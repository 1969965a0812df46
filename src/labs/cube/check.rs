//! Proves a hypercube schedule valid. It shares no code with the algorithms.

use std::collections::BTreeMap;

use super::problem::Problem;
use super::schedule::{Piece, Schedule};
use crate::base::message::{Result, refuse};
use crate::base::ordering::OrderBy;
use crate::lab::bound::Model;

pub fn check(problem: &Problem, schedule: &Schedule, model: Model) -> Result<()> {
    let mut seen = vec![false; problem.jobs.len()];
    schedule.pieces.iter().for_each(|piece| seen[piece.job] = true);
    if let Some(job) = seen.iter().position(|seen| !seen) {
        refuse!("{} never runs.", problem.name(job));
    }
    check_part(problem, schedule, model)
}

/// Jobs may be missing.
pub fn check_part(problem: &Problem, schedule: &Schedule, model: Model) -> Result<()> {
    let fineness = schedule.unit.0 / problem.unit.0;
    let mut by_job: Vec<Vec<Piece>> = vec![Vec::new(); problem.jobs.len()];
    schedule.pieces.iter().for_each(|piece| by_job[piece.job].push(*piece));
    for ((index, job), pieces) in
        problem.jobs.iter().enumerate().zip(&mut by_job).filter(|(_, pieces)| !pieces.is_empty())
    {
        let name = problem.name(index);
        pieces.order_by(|piece| piece.start);
        let total: i128 = pieces.iter().map(|piece| piece.end - piece.start).sum();
        if total != job.time * fineness || pieces.iter().any(|piece| piece.end <= piece.start) {
            refuse!("{name} runs for {}, not {}.", schedule.unit.show(total), problem.unit.show(job.time));
        }
        let is_true = |Piece { subcube, .. }: &Piece| {
            let is_within =
                subcube.base & subcube.free == 0 && (subcube.base | subcube.free) < problem.processors();
            is_within && subcube.size() == job.size()
        };
        if !pieces.iter().all(is_true) {
            refuse!("{name} is not on a subcube of dimension {}.", job.dimension);
        }
        if pieces.len() > 1 && model != Model::Preemptive {
            refuse!("{name} is preempted.");
        }
        if pieces.windows(2).any(|pair| pair[1].start < pair[0].end) {
            refuse!("{name} runs in two places at once.");
        }
        if pieces[0].start < if model == Model::Arriving { job.release * fineness } else { 0 } {
            refuse!("{name} starts before it arrives.");
        }
    }
    check_overlaps(problem, schedule)
}

/// Sweeps through time, keeping the stretches of addresses in use. At one instant, ends come first.
fn check_overlaps(problem: &Problem, schedule: &Schedule) -> Result<()> {
    let mut events: Vec<_> =
        schedule.pieces.iter().flat_map(|p| [(p.start, true, p), (p.end, false, p)]).collect();
    events.order_by(|&(time, starts, _)| (time, starts));
    let mut in_use: BTreeMap<u32, (u32, usize)> = BTreeMap::new();
    for (_, starts, piece) in events {
        for run in piece.subcube.runs() {
            if !starts {
                in_use.remove(&run.start);
            } else if let Some((_, &(_, other))) =
                in_use.range(..run.end).next_back().filter(|(_, (end, _))| *end > run.start)
            {
                refuse!("{} and {} share a processor.", problem.name(other), problem.name(piece.job));
            } else {
                in_use.insert(run.start, (run.end, piece.job));
            }
        }
    }
    Ok(())
}
