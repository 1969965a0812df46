//! Running a queueing rule in bursts.

use std::rc::Rc;
use std::sync::Arc;

use super::cluster::{Cluster, Turn};
use super::problem::{Estimating, Problem};
use super::rules::{Reserves, Rule, Scheduler, easy};
use super::run::{Checkpoint, Record, Run, Start};
use super::seating::Seating;
use crate::base::message::{Result, refuse};
use crate::base::packing::unpack;
use crate::base::parameter::Settings;
use crate::lab;

/// Efforts are counted in items looked at. A turn takes this much by itself.
const TURN: usize = 100;
const BURST: usize = 1_000_000;
/// About a second's.
const QUICK: f64 = 5e8;
/// Of all checkpoints' jobs together.
const MOST_SAVED: usize = 1_000_000;
const MOST_STRETCHES: usize = 20_000_000;

pub struct Setup {
    problem: Arc<Problem>,
    rule: &'static Rule,
    estimating: Estimating,
}

impl Setup {
    pub fn new(problem: Arc<Problem>, rule: &'static Rule, settings: &Settings) -> Result<Self> {
        let estimating = Estimating::of(settings);
        Ok(Self { problem: problem.estimated(estimating)?, rule, estimating })
    }

    fn run(self, record: Record) -> Rc<dyn lab::Run> {
        Rc::new(Run::new(self.problem, self.rule, record, self.estimating))
    }
}

impl lab::Setup for Setup {
    /// Reserving for all takes the square of the queue's length for each job. EASY's queue is about as long.
    fn is_quick(&self) -> bool {
        if self.rule.reserves != Reserves::All {
            return true;
        }
        let problem = &*self.problem;
        let mut cluster = Cluster::new(problem);
        let mut scheduler = (easy::RULE.scheduler)(problem, &cluster);
        let (mut started, mut effort) = (0, 0.0);
        while effort <= QUICK {
            match cluster.turn(problem, &mut *scheduler) {
                Turn::Started(_) => {
                    let waiting = (cluster.arrived - started) as f64;
                    (started, effort) =
                        (started + 1, effort + waiting * (waiting + cluster.running() as f64));
                }
                Turn::Passed => {}
                Turn::Done => return true,
            }
        }
        false
    }

    fn start(self: Box<Self>) -> Result<Box<dyn lab::Solver>> {
        let problem = &*self.problem;
        Ok(Box::new(Solver {
            cluster: Cluster::new(problem),
            scheduler: (self.rule.scheduler)(problem, &Cluster::new(problem)),
            seating: Seating::new(problem.processors),
            record: Record { starts: Vec::with_capacity(problem.jobs.len()), ..Record::default() },
            stretches: 0,
            unsaved: 0,
            saved: 0,
            between_saves: BURST,
            setup: *self,
        }))
    }

    fn reopen(self: Box<Self>, record: &[u8]) -> Result<Rc<dyn lab::Run>> {
        Ok(self.run(unpack(record)?))
    }
}

struct Solver {
    setup: Setup,
    cluster: Cluster,
    scheduler: Box<dyn Scheduler>,
    seating: Seating,
    record: Record,
    stretches: usize,
    /// The effort since the last checkpoint, and that at which the next is due.
    unsaved: usize,
    between_saves: usize,
    saved: usize,
}

impl Solver {
    fn record_start(&mut self, job: usize) -> Result<()> {
        let own = self.setup.problem.jobs[job];
        let time = self.cluster.now..self.cluster.now + own.run();
        let seats = self.seating.seat(own.size, time.clone());
        self.stretches += seats.len();
        if self.stretches > MOST_STRETCHES {
            refuse!("The jobs are scattered over more than the limit of 20 million stretches of processors.");
        }
        self.record.starts.push(Start { job, time, seats });
        if self.unsaved >= self.between_saves {
            self.save();
        }
        Ok(())
    }

    /// When there are too many checkpoints, every other one goes.
    fn save(&mut self) {
        self.unsaved = 0;
        let Some(queue) = self.scheduler.reservations() else { return };
        let Record { starts, checkpoints, .. } = &mut self.record;
        let size = |checkpoint: &Checkpoint| checkpoint.queue.len() + checkpoint.cluster.running();
        let latest = Checkpoint { steps: starts.len(), cluster: self.cluster.clone(), queue };
        self.saved += size(&latest);
        checkpoints.push(latest);
        if self.saved > MOST_SAVED {
            *checkpoints = std::mem::take(checkpoints).into_iter().step_by(2).collect();
            self.saved = checkpoints.iter().map(size).sum();
            self.between_saves = self.between_saves.saturating_mul(2);
        }
    }
}

impl lab::Solver for Solver {
    fn advance(&mut self, _: f64) -> Result<Option<f64>> {
        let mut spent = 0;
        while spent < BURST {
            let effort = TURN + self.scheduler.effort(&self.cluster);
            (spent, self.unsaved) = (spent + effort, self.unsaved.saturating_add(effort));
            match self.cluster.turn(&self.setup.problem, &mut *self.scheduler) {
                Turn::Started(job) => self.record_start(job)?,
                Turn::Passed => {}
                Turn::Done => return Ok(None),
            }
        }
        Ok(Some(self.record.starts.len() as f64 / self.setup.problem.jobs.len() as f64))
    }

    fn finish(self: Box<Self>) -> Rc<dyn lab::Run> {
        self.setup.run(Record { promises: self.scheduler.promises(), ..self.record })
    }
}
