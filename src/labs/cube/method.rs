//! What a hypercube algorithm is: a way to a record, and a way to show any step of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::order::Order;
use super::problem::CubeProblem;
use super::schedule::{Fine, Piece, Schedule};
use super::strategy::Strategy;
use super::subcube::{Notation, Subcube};
use crate::base::explanation::{Explanation, Phrase, strong};
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Model;
use crate::lab::steering::Changes;

pub struct Method {
    pub about: Algorithm,

    /// `None` for the search, which runs by the clock. The others need next to no time, and run in one go.
    pub solve: Option<fn(&CubeProblem, &Settings) -> Result<Record>>,
    /// Replays the run up to a step.
    pub show: fn(&Replay, usize) -> Moment,
    /// This is set if it allocates subcubes to jobs as they arrive. Only then can it avoid faulty processors.
    pub strategy: Option<&'static Strategy>,
    /// If it takes the jobs in a fixed order, and gives each the subcube that is free soonest: a step's sentence.
    pub list_rule: Option<&'static str>,
    /// The proved worst ratio to the optimum, on a cube of this dimension.
    pub worst_case: Option<fn(u32) -> Fraction>,
}

impl Method {
    pub fn model(&self) -> Model {
        self.about.can.model
    }

    /// The chart's rows stand in this order.
    pub fn order(&self) -> Order {
        self.strategy.map_or(Order::Binary, |strategy| strategy.order)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub schedule: Schedule,
    pub steps: usize,
    pub trail: Trail,
}

/// What a run recorded beside its schedule. Deadlines are in the problem's ticks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Trail {
    None,
    Deadline { deadline: Fraction, feasible: bool },
    Probes(Vec<Probe>),
    Search { improvements: Vec<Improvement>, iterations: usize, proved: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub deadline: Fraction,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Infeasible,
    /// Feasible, and nothing earlier is.
    Found,
    Feasible,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Improvement {
    pub iteration: usize,
    pub makespan: Fine,
    /// Each job's start, in the search's order of jobs.
    pub starts: Vec<Fine>,
}

impl Record {
    /// For an algorithm whose steps each place one job whole.
    pub fn of_jobs(problem: &CubeProblem, pieces: Vec<Piece>) -> Self {
        Self { steps: pieces.len(), schedule: Schedule { unit: problem.unit, pieces }, trail: Trail::None }
    }

    pub fn is_feasible(&self) -> bool {
        !matches!(self.trail, Trail::Deadline { feasible: false, .. })
    }

    pub fn probes(&self) -> &[Probe] {
        if let Trail::Probes(probes) = &self.trail { probes } else { &[] }
    }
}

/// What showing a step may draw on.
pub struct Replay<'a> {
    pub problem: &'a CubeProblem,
    pub settings: &'a Settings,
    pub record: &'a Record,
    pub notation: Notation,
    pub changes: &'a Changes,
}

impl Replay<'_> {
    pub fn job(&self, job: usize) -> Phrase {
        strong(self.problem.name(job))
    }

    pub fn subcube(&self, subcube: Subcube) -> Phrase {
        strong(self.notation.subcube(subcube))
    }

    /// A time in the problem's ticks.
    pub fn time(&self, ticks: impl Into<Fraction>) -> Phrase {
        strong(self.problem.unit.show(ticks))
    }

    /// The first `step` jobs of a run that places them whole.
    pub fn first_jobs(&self, step: usize) -> Moment {
        let pieces = self.record.schedule.pieces[..step].to_vec();
        Moment {
            latest: pieces.last().map(|piece| piece.job),
            ..Moment::new(Schedule { unit: self.problem.unit, pieces })
        }
    }
}

/// Everything that is drawn and said at one step. Its times are in its schedule's ticks.
pub struct Moment {
    pub schedule: Schedule,
    /// The job that this step is about.
    pub latest: Option<usize>,
    /// Where else it could have gone.
    pub ghosts: Vec<Piece>,
    /// Where the job that does not fit would overrun the deadline.
    pub misfit: Option<Piece>,
    pub deadline: Option<Fine>,
    /// Processors, and when they are busy until.
    pub stairs: Vec<(Range<u32>, Fine)>,
    /// The times at which levels begin.
    pub levels: Vec<Fine>,
    /// Stretches of fragmentation.
    pub stalls: Vec<Range<Fine>>,
    /// The explanation is about this instant, if that is not the start of the job.
    pub instant: Option<Fine>,
    pub explanation: Option<Explanation>,
}

impl Moment {
    pub fn new(schedule: Schedule) -> Self {
        Self {
            schedule,
            latest: None,
            ghosts: Vec::new(),
            misfit: None,
            deadline: None,
            stairs: Vec::new(),
            levels: Vec::new(),
            stalls: Vec::new(),
            instant: None,
            explanation: None,
        }
    }
}
