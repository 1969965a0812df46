//! A finished run of a batch queue.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cluster::{Cluster, Turn};
use super::problem::{Estimating, Problem};
use super::rules::conservative::Conservative;
use super::rules::{Reservation, Rule, Scheduler};
use super::seating::Seats;
use crate::base::time::Ticks;

pub struct Run {
    /// With the estimates that the rule was told.
    pub problem: Arc<Problem>,
    pub rule: &'static Rule,
    pub record: Record,
    pub estimating: Estimating,
    index: OnceCell<Index>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// A step each.
    pub starts: Vec<Start>,
    /// These two are kept only where every job has a reservation. The first is by job.
    pub promises: Vec<Ticks>,
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub job: usize,
    pub time: Range<Ticks>,
    pub seats: Seats,
}

/// Reservations depend on all that went before, so they are replayed from the nearest of these.
#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    pub steps: usize,
    pub cluster: Cluster,
    pub queue: Vec<Reservation>,
}

/// It lets a step be read without going through the whole run.
struct Index {
    /// Each job's index among the starts.
    start_of: Vec<usize>,
    /// For each start: the first of the starts whose job had not ended before it,
    first_running: Vec<usize>,
    /// and the first job, in order of arrival, that had not started.
    first_waiting: Vec<usize>,
}

impl Index {
    fn new(problem: &Problem, starts: &[Start]) -> Self {
        let mut start_of = vec![0; starts.len()];
        starts.iter().enumerate().for_each(|(at, start)| start_of[start.job] = at);
        let firsts = |is_past: &dyn Fn(usize, usize) -> bool| {
            let mut first = 0;
            let next = |at| {
                first = (first..).find(|&other| !is_past(other, at)).unwrap_or(first);
                first
            };
            (0..starts.len()).map(next).collect()
        };
        Self {
            first_running: firsts(&|other, at| starts[other].time.end < starts[at].time.start),
            first_waiting: firsts(&|place, at| start_of[problem.arrivals[place]] < at),
            start_of,
        }
    }
}

impl Run {
    pub fn new(problem: Arc<Problem>, rule: &'static Rule, record: Record, estimating: Estimating) -> Self {
        Self { problem, rule, record, estimating, index: OnceCell::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.problem, &self.record.starts))
    }

    /// Counted from 1.
    pub fn step_of(&self, job: usize) -> usize {
        self.index().start_of[job] + 1
    }

    pub fn start_of(&self, job: usize) -> &Start {
        &self.record.starts[self.step_of(job) - 1]
    }

    pub fn wait(&self, start: &Start) -> Ticks {
        start.time.start - self.problem.jobs[start.job].release
    }

    /// The earlier steps whose jobs run when this one is made, or end just then.
    pub fn recent(&self, step: usize) -> impl Iterator<Item = &Start> {
        let (starts, at) = (&self.record.starts, step - 1);
        starts[self.index().first_running[at]..at]
            .iter()
            .filter(move |other| other.time.end >= starts[at].time.start)
    }

    /// In the rule's order: the jobs that have arrived by `now`, and are not among the first `steps`.
    pub fn queue(&self, steps: usize, now: Ticks) -> Vec<usize> {
        let (problem, index) = (&self.problem, self.index());
        let first = index.first_waiting.get(steps).copied().unwrap_or(problem.jobs.len());
        let arrived = problem.arrivals[first..].iter().take_while(|&&job| problem.jobs[job].release <= now);
        let mut queue: Vec<_> = arrived.copied().filter(|&job| index.start_of[job] >= steps).collect();
        if self.rule.is_by_estimate {
            queue.sort_by_key(|&job| problem.jobs[job].estimate);
        }
        queue
    }

    /// Conservative backfilling at its last checkpoint within so many steps, with the steps made by then.
    pub fn resumed_before(&self, step: usize) -> (usize, Cluster, Conservative) {
        let saved = &self.record.checkpoints;
        let nearest = saved[..saved.partition_point(|checkpoint| checkpoint.steps <= step)].last().cloned();
        let Checkpoint { steps, cluster, queue } = nearest.unwrap_or_else(|| Checkpoint {
            steps: 0,
            cluster: Cluster::new(&self.problem),
            queue: Vec::new(),
        });
        let scheduler = Conservative::resume(&self.problem, &cluster, queue);
        (steps, cluster, scheduler)
    }

    /// The whole queue's, after this step.
    pub fn replayed_reservations(&self, step: usize) -> Vec<Reservation> {
        let problem = &*self.problem;
        let (mut steps, mut cluster, mut scheduler) = self.resumed_before(step);
        while steps < step {
            steps += usize::from(matches!(cluster.turn(problem, &mut scheduler), Turn::Started(_)));
        }
        scheduler.reservations().unwrap_or_default()
    }
}
