//! The figures of a batch schedule, or of its first steps.

use super::run::Run;
use crate::base::fraction::Fraction;
use crate::base::imbalance::Spread;
use crate::base::time::Ticks;
use crate::base::time::significant;
use crate::lab::metric::{Audience, Metric};
use crate::lab::terms::{self, Term, term};

pub const SLOWDOWN: Term = term(
    "mean_bounded_slowdown",
    "Slowdown",
    "The mean of (wait + run) ÷ run, where a run counts as at least 10, and the result as at least 1.",
);
pub const LONGEST_WAIT: Term =
    term("max_wait", "Longest wait", "The most that any job waits between its arrival and its start.");
const KILLED: Term = term("killed", "Killed", "How many jobs run out of their estimate.");
const BUSY_SHARE: Term = Term { key: "utilisation", ..terms::UTILISATION };

/// A shorter job counts as this long, or the tiniest would swamp the mean slowdown.
const SHORT: f64 = 10.0;

/// With no jobs, each is 0.
pub struct Figures {
    pub mean_wait: Fraction,
    pub longest_wait: Fraction,
    pub slowdown: f64,
    pub makespan: Fraction,
    pub utilisation: f64,
    pub killed: usize,
}

impl Figures {
    pub fn after(run: &Run, steps: usize) -> Self {
        let (problem, scale) = (&run.problem, run.problem.scale);
        let (mut waits, mut longest, mut slowdowns, mut end, mut used, mut killed) =
            (0_i128, 0, 0.0, 0, 0.0, 0);
        for start in &run.record.starts[..steps] {
            let (own, wait): (_, Ticks) = (problem.jobs[start.job], run.wait(start));
            waits += i128::from(wait);
            (longest, end) = (wait.max(longest), start.time.end.max(end));
            slowdowns += (scale.float(wait + own.run()) / scale.float(own.run()).max(SHORT)).max(1.0);
            used += f64::from(own.size) * own.run() as f64;
            killed += usize::from(own.is_killed());
        }
        let first_arrival = problem.arrivals.first().map_or(0, |&job| problem.jobs[job].release);
        Self {
            mean_wait: Fraction::new(waits, steps.max(1) as i128 * i128::from(scale.per_unit())),
            longest_wait: scale.value(longest),
            slowdown: slowdowns / steps.max(1) as f64,
            makespan: scale.value(end),
            utilisation: used / (end - first_arrival).max(1) as f64 / f64::from(problem.processors),
            killed,
        }
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let wait = |term, value| Metric {
            text: significant(crate::base::fraction::float(value), 4),
            ..Metric::exact(term, Some(value))
        };
        vec![
            wait(terms::MEAN_WAIT, self.mean_wait),
            Metric::real(SLOWDOWN, Some(self.slowdown), 4),
            wait(LONGEST_WAIT, self.longest_wait),
            Metric::makespan(Some(self.makespan)),
            Metric::utilisation(Some(self.utilisation)),
            Metric::count(KILLED, self.killed),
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
pub fn imbalance_curve(run: &Run) -> Vec<f64> {
    let processors = run.problem.processors;
    let (mut loads, mut spread) = (Loads(vec![(0.0, 0.0); processors as usize + 1]), Spread::new(processors));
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
