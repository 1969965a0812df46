//! Several runs on one problem: their bounds, and where they first differ.

pub mod bounds;
#[cfg(any(test, feature = "web"))]
pub mod view;
pub mod waits;

use crate::base::explanation::{Sentence, plain, say};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::lab::Run;
use std::rc::Rc;

/// With a step for each task, so that steps can be compared.
pub fn by_task(run: Rc<dyn Run>) -> Rc<dyn Run> {
    run.by_task().unwrap_or(run)
}

/// Where runs first act differently.
pub struct Parting {
    /// In a simulation.
    pub time: Option<f64>,
    /// For each run: its step there, counted from 1, if it takes one.
    pub steps: Vec<Option<usize>>,
}

impl Parting {
    /// Schedules go step by step. Policies decide at moments of their own, so they go by the clock.
    pub fn of(runs: &[Rc<dyn Run>]) -> Option<Self> {
        let (mut decisions, mut next): (Vec<_>, _) =
            (runs.iter().map(|run| run.decisions()).collect(), vec![1; runs.len()]);
        let mut due: Vec<_> = runs.iter().map(|run| run.decided_at(1)).collect();
        loop {
            let (time, mut deeds, mut steps) = (
                due.iter().flatten().copied().reduce(f64::min),
                vec![String::new(); runs.len()],
                vec![None; runs.len()],
            );
            for (at, run) in runs.iter().enumerate() {
                while due[at] == time && (time.is_some() || steps[at].is_none()) {
                    let Some(deed) = decisions[at].next() else {
                        // Not all of a simulation's decisions are replayed, so nothing is known from here on.
                        if time.is_some() {
                            return None;
                        }
                        break;
                    };
                    if deeds[at].is_empty() {
                        steps[at] = Some(next[at]);
                    }
                    deeds[at] += &deed;
                    next[at] += 1;
                    due[at] = run.decided_at(next[at]);
                }
            }
            steps.iter().flatten().next()?;
            if deeds.iter().any(|own| *own != deeds[0]) {
                return Some(Self { time, steps });
            }
        }
    }

    /// "step 3", or "time 2.36".
    pub fn place(&self) -> String {
        self.time
            .map_or_else(|| format!("step {}", self.step()), |time| format!("time {}", significant(time, 4)))
    }

    pub fn step(&self) -> usize {
        self.steps.iter().flatten().copied().max().unwrap_or(0)
    }

    /// What each run does there.
    pub fn reasons(&self, runs: &[Rc<dyn Run>]) -> Vec<Sentence> {
        let idle = if self.time.is_some() { "It moves nothing." } else { "It makes no such decision." };
        let reason = |(run, step): (&Rc<dyn Run>, &Option<usize>)| {
            let mut sentence =
                step.and_then(|step| run.explain(step)).map_or_else(|| say(idle, []), |why| why.sentence);
            sentence.0.splice(..0, self.time.map(|_| plain(format!("At {}: ", self.place()))));
            sentence
        };
        runs.iter().zip(&self.steps).map(reason).collect()
    }
}

/// Whether they end with every task in the same place, whatever the order of their steps.
pub fn end_alike(runs: &[Rc<dyn Run>]) -> bool {
    let mut all: Vec<_> = runs.iter().map(|run| run.placements()).collect();
    all.iter_mut().for_each(|own| own.order_by(|at| (at.task, at.start, at.machine)));
    all.iter().all(|own| !own.is_empty() && *own == all[0])
}
