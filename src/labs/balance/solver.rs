//! Running the replications in short bursts.

use super::curves::Curves;
use super::engine::{Checkpoint, Engine, Step};
use super::figures::{Measure, Reading, Tally, imbalance_of};
use super::run::{BalanceRun, Course, Record};
use super::setup::BalanceSetup;
use crate::base::estimate::Estimate;
use crate::base::limits;
use crate::base::message::{Error, Result};
use crate::base::packing::unpack;
use crate::base::time::significant;
use crate::lab;
use std::sync::Arc;

/// In simulated tasks: a few tenths of a second.
const QUICK: f64 = 2.5e6;
/// A burst is about a millisecond's work.
const BURST: usize = 16_384;

const MOST_CHECKPOINTS: usize = 2048;

const MOST_CHECKPOINT_BYTES: usize = 8_000_000;

pub struct Solver {
    pub setup: BalanceSetup,
    engine: Engine,
    tally: Tally,
    course: Course,
    /// The figures of the replications that are done.
    trials: Vec<[f64; 8]>,
    /// Bursts so far, and between two checkpoints.
    bursts: usize,
    spacing: usize,
    loads: Vec<f64>,
}

impl Solver {
    pub fn new(setup: BalanceSetup) -> Self {
        let engine = Engine::new(&setup, 0);
        let mut loads = Vec::new();
        let mut curves = Curves::new(setup.problem.hosts.len());
        curves.add(&engine.world, imbalance_of(&engine.world, &mut loads));
        let course = Course {
            warmed_up_at: 0.0,
            last_arrival: 0.0,
            decisions: 0,
            end: 0.0,
            curves,
            percentiles: Vec::new(),
            batch_means: Vec::new(),
            checkpoints: vec![engine.checkpoint()],
        };
        let tally = Tally::new(&setup);
        Self { setup, engine, tally, course, trials: Vec::new(), bursts: 0, spacing: 1, loads }
    }

    #[inline]
    fn arrived(&mut self) -> Result<()> {
        let Engine { world, inflow, .. } = &self.engine;
        if inflow.arrived == self.setup.warmup {
            self.tally.warmed_up = Reading::of(world);
        } else if inflow.arrived == self.setup.tasks {
            self.tally.last_arrival = Reading::of(world);
            if self.trials.is_empty() {
                self.course.decisions = world.decisions;
            }
        }
        if inflow.present > limits::WAITING { Err(self.overflow()) } else { Ok(()) }
    }

    #[cold]
    fn overflow(&self) -> Error {
        let world = &self.engine.world;
        let longest = (0..world.hosts.len()).max_by_key(|&host| world.waiting(host));
        let place = longest.filter(|&host| world.waiting(host) > limits::WAITING / 2);
        let place =
            place.map_or(String::new(), |host| format!(", most of them at {}", world.problem.name(host)));
        Error::new(format!(
            "The hosts are overloaded: at time {} more than 200,000 tasks were waiting{place}, so the run was stopped. \
             Lower the load, or simulate fewer tasks.",
            significant(world.now, 3)
        ))
    }

    fn sample(&mut self) {
        let imbalance = imbalance_of(&self.engine.world, &mut self.loads);
        if self.engine.inflow.arrived >= self.setup.warmup {
            self.tally.sampled(imbalance);
        }
        if self.trials.is_empty() {
            self.course.curves.add(&self.engine.world, imbalance);
        }
    }

    fn keep_checkpoint(&mut self) {
        self.bursts += 1;
        if !self.trials.is_empty() || !self.engine.is_arriving() || !self.bursts.is_multiple_of(self.spacing)
        {
            return;
        }
        let kept = &mut self.course.checkpoints;
        kept.push(self.engine.checkpoint());
        if kept.len() > MOST_CHECKPOINTS
            || kept.iter().map(Checkpoint::bytes).sum::<usize>() > MOST_CHECKPOINT_BYTES
        {
            *kept = std::mem::take(kept).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    fn end_replication(&mut self) {
        let Self { course, tally, engine, .. } = self;
        if self.trials.is_empty() {
            course.warmed_up_at = tally.warmed_up.time;
            course.last_arrival = tally.last_arrival.time;
            course.end = engine.world.now;
            course.percentiles = tally.responses.percentiles();
            course.batch_means = tally.batch_means();
        }
        self.trials.push(tally.figures(&engine.world));
        if self.trials.len() < self.setup.replications {
            *engine = Engine::new(&self.setup, self.trials.len());
            *tally = Tally::new(&self.setup);
        }
    }
}

impl lab::Setup for BalanceSetup {
    fn is_quick(&self) -> bool {
        self.work() <= QUICK
    }

    fn in_theory(&self) -> Option<f64> {
        super::theory::of_policy(self)
    }

    fn start(self: Box<Self>) -> Result<Box<dyn lab::Solver>> {
        Ok(Box::new(Solver::new(*self)))
    }

    fn reopen(self: Box<Self>, record: &[u8]) -> Result<Arc<dyn lab::Run>> {
        Ok(Arc::new(BalanceRun { setup: *self, record: unpack(record)? }))
    }
}

impl lab::Solver for Solver {
    /// The error is that the queues overflowed.
    fn advance(&mut self, _: f64) -> Result<Option<f64>> {
        if self.trials.len() == self.setup.replications {
            return Ok(None);
        }
        // Some policies look at every host for every task.
        for _ in 0..BURST / (1 + self.engine.world.hosts.len() / 16) {
            match self.engine.step() {
                Step::Arrived => self.arrived()?,
                Step::Sample => self.sample(),
                Step::Other => {}
                Step::Served(task) => {
                    self.tally.served(task, self.engine.world.now);
                    if self.engine.is_done() {
                        self.end_replication();
                        break;
                    }
                }
            }
        }
        self.keep_checkpoint();
        let within = self.engine.inflow.arrived as f64 / self.setup.tasks as f64;
        let done = self.trials.len();
        Ok((done < self.setup.replications).then(|| (done as f64 + within) / self.setup.replications as f64))
    }

    fn finish(self: Box<Self>) -> Arc<dyn lab::Run> {
        let over_trials =
            |measure| self.trials.iter().map(|trial| trial[measure as usize]).collect::<Vec<_>>();
        let figures = Measure::ALL.map(|measure| Estimate::of(&over_trials(measure)));
        Arc::new(BalanceRun {
            setup: self.setup,
            record: Record { figures, course: self.course, trials: self.trials },
        })
    }
}
