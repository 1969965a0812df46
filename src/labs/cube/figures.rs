//! The figures of a hypercube schedule, or of its first steps.

use std::ops::Range;

use super::fragmentation;
use super::problem::CubeProblem;
use super::run::CubeRun;
use super::schedule::{Fine, Schedule, float_of};
use crate::base::imbalance::Spread;
use crate::lab::bound::Model;
use crate::lab::metric::{Audience, Metric};
use crate::lab::terms::{self, Term, term};

pub const FRAGMENTATION: Term = term(
    "fragmentation_percent",
    "Fragmentation",
    "This is the share of the time in which the first job in the queue waits, although enough processors are idle.",
);

/// `schedule` is the run's own, or that of one of its steps. It has fragmentation during the `bands`.
pub fn metrics(run: &CubeRun, schedule: &Schedule, bands: &[Range<Fine>]) -> Vec<Metric> {
    let problem = &run.problem;
    let mut all = vec![
        Metric::makespan(Some(schedule.makespan())),
        Metric::count(terms::PREEMPTIONS, schedule.preemptions()),
        Metric::utilisation(utilisation(problem, schedule)),
    ];
    if run.method.model() == Model::Arriving {
        let wait = Metric::real(terms::MEAN_WAIT, Some(mean_wait(problem, schedule).unwrap_or(0.0)), 4);
        // Where jobs keep arriving, the makespans are all alike, and the waits tell the rules apart.
        all.push(Metric { cost: problem.has_releases().then(|| format!("mean wait {}", wait.text)), ..wait });
    }
    if run.method.strategy.is_some() {
        let percent = 100.0 * fragmentation::share(bands, &schedule.pieces);
        let share = Metric::real(FRAGMENTATION, Some(percent), 3);
        all.push(Metric { text: share.text + "%", ..share }.only_for(Audience::Curious));
    }
    all
}

pub fn utilisation(problem: &CubeProblem, schedule: &Schedule) -> Option<f64> {
    let busy: f64 = schedule
        .pieces
        .iter()
        .map(|piece| float_of(piece.end - piece.start) * f64::from(piece.subcube.size()))
        .sum();
    // Nothing could run before the first arrival, except under a rule that ignores arrivals.
    let first_arrival =
        problem.jobs.iter().map(|job| job.release).min()? * (schedule.unit.0 / problem.unit.0);
    let beginning = schedule.pieces.iter().map(|piece| piece.start).fold(first_arrival, i128::min);
    (busy > 0.0).then(|| busy / (schedule.end() - beginning) as f64 / f64::from(problem.processors()))
}

/// From a job's release to its start, for schedules in the problem's own ticks.
pub fn mean_wait(problem: &CubeProblem, schedule: &Schedule) -> Option<f64> {
    let total: i128 = schedule.pieces.iter().map(|piece| piece.start - problem.jobs[piece.job].release).sum();
    (!schedule.pieces.is_empty()).then(|| schedule.unit.float(total) / schedule.pieces.len() as f64)
}

/// A block of processors, split only where some job split it, so that the cost follows the jobs.
#[derive(Default, Clone, Copy)]
struct Node {
    /// Given to every processor of the block at once.
    own: f64,
    /// The sum, over its processors, of what was given to it and to its parts.
    total: f64,
    halves: [Option<u32>; 2],
}

/// Butt's imbalance before the first job and after each one. A processor's load is its busy time so far.
pub fn imbalance_curve(problem: &CubeProblem, schedule: &Schedule) -> Vec<f64> {
    let mut nodes = vec![Node::default()];
    let mut spread = Spread::new(problem.processors());
    let mut curve = vec![0.0];
    for pieces in schedule.by_job() {
        for (piece, run) in pieces.iter().flat_map(|piece| piece.subcube.runs().map(move |run| (piece, run)))
        {
            let time = schedule.unit.float(piece.end - piece.start);
            spread.add(time, run.end - run.start, add_load(&mut nodes, problem.dimension, run, time));
        }
        curve.push(spread.imbalance());
    }
    curve
}

/// Adds `time` to each processor of an aligned block, and returns what their loads summed to before.
fn add_load(nodes: &mut Vec<Node>, dimension: u32, block: Range<u32>, time: f64) -> f64 {
    let size = block.end - block.start;
    let mut at = 0;
    let mut inherited = 0.0;
    for bit in (size.trailing_zeros()..dimension).rev() {
        inherited += nodes[at].own;
        nodes[at].total += time * f64::from(size);
        let fresh = nodes.len() as u32;
        at = *nodes[at].halves[(block.start >> bit & 1) as usize].get_or_insert(fresh) as usize;
        nodes.resize(nodes.len().max(at + 1), Node::default());
    }
    let before = inherited * f64::from(size) + nodes[at].total;
    nodes[at].own += time;
    nodes[at].total += time * f64::from(size);
    before
}
