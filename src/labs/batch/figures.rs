//! The figures of a batch schedule, or of its first steps.

use super::problem::BatchProblem;
use super::run::{BatchRun, Start};
use crate::base::fraction::{self, Fraction};
use crate::base::imbalance::Spread;
use crate::base::time::{Ticks, significant};
use crate::lab::metric::{Audience, Metric};
use crate::lab::terms::{self, Term, term};

pub const MEAN_WAIT: Term = Term {
    meaning: "A job’s waiting time is all the time that it spends in the queue. This is the mean over the jobs.",
    ..terms::MEAN_WAIT
};
pub const SLOWDOWN: Term = term(
    "mean_bounded_slowdown",
    "Bounded slowdown",
    "A job’s slowdown is its turnaround time divided by its run time. It is bounded: a run time counts as at least 10, and a slowdown as at least 1. This is the mean over the jobs.",
);
pub const LONGEST_WAIT: Term =
    term("max_wait", "Longest wait", "No job spends longer than this in the queue.");
pub const TURNAROUND: Term = term(
    "mean_turnaround",
    "Mean turnaround",
    "A job’s turnaround time runs from its arrival to its end. This is the mean over the jobs.",
);
pub const FIRST_RESPONSE: Term = term(
    "mean_first_response",
    "Mean response",
    "A job’s response time runs from its arrival until it first runs. This is the mean over the jobs.",
);
const KILLED: Term = term("killed", "Killed", "This many jobs are killed because their estimates run out.");
const BUSY_SHARE: Term = Term { key: "utilisation", ..terms::UTILISATION };

/// A shorter job counts as this long, or the tiniest would swamp the mean slowdown.
const SHORT: f64 = 10.0;

/// With no jobs, each is 0. The waits are of the jobs that have started, and the turnaround and the slowdown are
/// of those whose last piece has.
pub struct Figures {
    pub mean_wait: Fraction,
    pub longest_wait: Fraction,
    pub mean_turnaround: Fraction,
    pub mean_first_response: Fraction,
    pub slowdown: f64,
    pub makespan: Fraction,
    pub utilisation: f64,
    pub killed: usize,
}

/// What some pieces add up to for one job.
#[derive(Clone, Copy)]
struct Served {
    first_start: Ticks,
    last_end: Ticks,
    time_run: Ticks,
}

impl Figures {
    /// The starts are in order of time.
    pub fn of(problem: &BatchProblem, starts: &[Start]) -> Self {
        let scale = problem.scale;
        let mut by_job: Vec<Option<Served>> = vec![None; problem.jobs.len()];
        let mut started = Vec::new();
        for Start { job, time, .. } in starts {
            let served = by_job[*job].get_or_insert_with(|| {
                started.push(*job);
                Served { first_start: time.start, last_end: time.end, time_run: 0 }
            });
            served.last_end = time.end;
            served.time_run += time.end - time.start;
        }
        let all = || started.iter().filter_map(|&job| Some((problem.jobs[job], by_job[job]?)));
        let whole = || all().filter(|(job, served)| served.time_run == job.run());
        let waits = || all().map(|(job, served)| served.last_end - job.release - served.time_run);
        let mean = |times: &mut dyn Iterator<Item = Ticks>| {
            let (sum, count) =
                times.fold((0_i128, 0_i128), |(sum, count), time| (sum + i128::from(time), count + 1));
            Fraction::new(sum, count.max(1) * i128::from(scale.per_unit()))
        };
        let slowdowns = whole().map(|(job, served)| {
            (scale.float(served.last_end - job.release) / scale.float(job.run()).max(SHORT)).max(1.0)
        });
        let used = all().fold(0.0, |used, (job, served)| used + f64::from(job.size) * served.time_run as f64);
        let end = all().map(|(_, served)| served.last_end).max().unwrap_or(0);
        let first_arrival = problem.arrivals.first().map_or(0, |&job| problem.jobs[job].release);
        Self {
            mean_wait: mean(&mut waits()),
            longest_wait: scale.value(waits().max().unwrap_or(0)),
            mean_turnaround: mean(&mut whole().map(|(job, served)| served.last_end - job.release)),
            mean_first_response: mean(&mut all().map(|(job, served)| served.first_start - job.release)),
            slowdown: slowdowns.fold(0.0, |sum, each| sum + each) / whole().count().max(1) as f64,
            makespan: scale.value(end),
            utilisation: used / (end - first_arrival).max(1) as f64 / f64::from(problem.processors),
            killed: whole().filter(|(job, _)| job.is_killed()).count(),
        }
    }

    /// A cluster and a course on operating systems each put their own two metrics first.
    pub fn metrics(&self, problem: &BatchProblem) -> Vec<Metric> {
        let time = |term, value| Metric {
            text: significant(fraction::float(value), 4),
            ..Metric::exact(term, Some(value))
        };
        let [of_clusters, of_courses] = match problem.shows_sizes() {
            true => [Audience::Everyone, Audience::Curious],
            false => [Audience::Curious, Audience::Everyone],
        };
        vec![
            time(MEAN_WAIT, self.mean_wait),
            Metric::real(SLOWDOWN, Some(self.slowdown), 4).only_for(of_clusters),
            time(LONGEST_WAIT, self.longest_wait),
            Metric::makespan(Some(self.makespan)),
            Metric::utilisation(Some(self.utilisation)),
            Metric::count(KILLED, self.killed).only_for(of_clusters),
            time(TURNAROUND, self.mean_turnaround).only_for(of_courses),
            time(FIRST_RESPONSE, self.mean_first_response).only_for(of_courses),
            Metric::real(BUSY_SHARE, Some(self.utilisation), 3).only_for(Audience::Programs),
        ]
    }
}

/// Each processor's busy time so far, as a Fenwick tree that adds to a stretch and sums one.
struct Loads(Vec<(f64, f64)>);

impl Loads {
    /// To every processor from this one on.
    fn add(&mut self, first: u32, time: f64) {
        let mut node = first as usize + 1;
        while let Some((slope, offset)) = self.0.get_mut(node) {
            (*slope, *offset) = (*slope + time, *offset + time * f64::from(first));
            node += node & node.wrapping_neg();
        }
    }

    fn sum_below(&self, end: u32) -> f64 {
        let nodes = std::iter::successors(Some(end as usize), |&node| (node > 0).then(|| node & (node - 1)));
        nodes.map(|node| self.0[node].0 * f64::from(end) - self.0[node].1).sum()
    }
}

/// Butt's imbalance before the first job and after each one. A processor's load is the work given to it so far.
pub fn imbalance_curve(run: &BatchRun) -> Vec<f64> {
    let processors = run.problem.processors;
    let mut loads = Loads(vec![(0.0, 0.0); processors as usize + 1]);
    let mut spread = Spread::new(processors);
    let after = run.record.starts.iter().map(|start| {
        let time = run.problem.scale.float(start.time.end - start.time.start);
        for stretch in &start.seats {
            spread.add(
                time,
                stretch.end - stretch.start,
                loads.sum_below(stretch.end) - loads.sum_below(stretch.start),
            );
            loads.add(stretch.start, time);
            loads.add(stretch.end, -time);
        }
        spread.imbalance()
    });
    [0.0].into_iter().chain(after).collect()
}
