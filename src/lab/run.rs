//! A run's life: it is set up, advanced in short bursts, and then read.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::Checked;
use super::algorithm::Algorithm;
use super::attempt::{Attempt, Edition};
use super::bound::Bound;
use super::question::{Judge, Question, Stop};
use super::report::{Measured, Report, Score, Wait};
use super::view::View;
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::parameter::{Given, Settings};
use crate::figure::convergence::Convergence;

/// A problem, an algorithm and its settings: all that fixes a run.
pub trait Setup {
    /// Whether it is short enough to start without being asked for.
    fn is_quick(&self) -> bool;

    fn start(self: Box<Self>) -> Result<Box<dyn Solver>>;

    /// The inverse of [`Run::pack`].
    fn reopen(self: Box<Self>, record: &[u8]) -> Result<Rc<dyn Run>>;
}

pub trait Solver {
    /// Works for about a millisecond, `elapsed` seconds into the run. Returns the progress, or `None` once done.
    fn advance(&mut self, elapsed: f64) -> Result<Option<f64>>;

    /// Once it is done.
    fn finish(self: Box<Self>) -> Rc<dyn Run>;

    /// A search has one at any time, and can still go on.
    fn best_so_far(&self) -> Option<Rc<dyn Run>> {
        None
    }

    /// A search's course so far.
    fn convergence(&self, _bound: &Bound) -> Option<Convergence> {
        None
    }
}

/// A finished run, with all that is needed to read it. Steps are counted from 1.
pub trait Run: Any {
    fn about(&self) -> &'static Algorithm;

    /// Another program's schedule may count its problem in finer ticks.
    fn problem(&self) -> Arc<dyn Checked>;

    /// Its decisions, for the page to reopen.
    fn pack(&self) -> Vec<u8>;

    fn makespan(&self) -> Fraction;

    /// False only where a deadline was missed, and so the schedule is incomplete.
    fn is_feasible(&self) -> bool {
        true
    }

    /// Whether it has itself proved its makespan optimal.
    fn is_proved(&self) -> bool {
        false
    }

    /// By the lab's checker, which shares no code with its algorithms.
    fn check(&self) -> Result<()>;

    /// In the order decided. A simulation keeps none.
    fn placements(&self) -> Vec<Placement<'_>>;

    /// `None` where there is no such step.
    fn explain(&self, step: usize) -> Option<Explanation>;

    /// Of all the steps in turn, which a lab may do without starting afresh for each.
    fn explanations(&self) -> Box<dyn Iterator<Item = Explanation> + '_> {
        Box::new((1..).map_while(|step| self.explain(step)))
    }

    /// What each step did, in a form that is good only for comparing. It is empty where nothing moved.
    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_>;

    /// In a simulation, the instant of a step.
    fn decided_at(&self, _step: usize) -> Option<f64> {
        None
    }

    /// The same result with a step for each task, where its own steps are improvements or probes.
    fn by_task(&self) -> Option<Rc<dyn Run>> {
        None
    }

    /// What it took for the parameters that were left blank.
    fn assumed(&self) -> Given {
        Given::new()
    }

    /// The first decides, and the second is what it should be read with.
    fn figures(&self) -> Vec<Measured>;

    /// The figure that the algorithm is about, where that is not the first of them.
    fn aim(&self) -> Option<Measured> {
        None
    }

    /// By job, where jobs queue.
    fn waits(&self) -> Option<Vec<Wait<'_>>> {
        None
    }

    /// By the first of its figures.
    fn score(&self) -> Score {
        Score::of(self.ending())
    }

    /// One for each of [`super::Lab::objectives`].
    fn other_scores(&self) -> Vec<Score> {
        Vec::new()
    }

    /// The makespan, if the schedule is whole.
    fn ending(&self) -> Option<Fraction> {
        self.is_feasible().then(|| self.makespan())
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report;

    /// What its figures must be read with. It is shown wherever they are.
    fn warning(&self) -> Option<String> {
        None
    }

    /// The warning, and whatever else the command says beside the result.
    #[cfg(feature = "cli")]
    fn notice(&self) -> Option<String> {
        self.warning()
    }

    /// The steps that come before placing, each with its heading.
    #[cfg(feature = "cli")]
    fn preliminaries(&self) -> Box<dyn Iterator<Item = (String, Explanation)> + '_> {
        Box::new(std::iter::empty())
    }

    /// `label` names it in the pictures. Without a bound, the view works out the quick one.
    fn view(self: Rc<Self>, label: &str, bound: Option<Bound>) -> Box<dyn View>;

    /// The steps that a student is asked about.
    fn stops(&self) -> Vec<Stop> {
        Vec::new()
    }

    fn ask(&self, _stop: Stop) -> Option<(Question, Judge<'_>)> {
        None
    }

    /// `settings` are its own. `None` where a student's steps could not be followed once they left it.
    fn attempt(self: Rc<Self>, _settings: &Settings, _edition: Edition) -> Option<Box<dyn Attempt>> {
        None
    }

    /// The figure that it works out for each task before placing any, in that order.
    fn ranks(&self) -> Vec<(&str, f64)> {
        Vec::new()
    }

    /// The parameters that changed the problem itself, and that its schedule must be judged by.
    fn conditions(&self) -> Given {
        Given::new()
    }
}

/// Where and when a task, or one piece of a hypercube job, runs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Placement<'a> {
    pub task: &'a str,
    /// Counted from 0. For a job on several processors, the lowest.
    pub machine: usize,
    /// On a hypercube, an address pattern such as `10**`.
    pub subcube: Option<String>,
    /// In a batch queue, the first and the last of each stretch of its processors.
    pub processors: Vec<(usize, usize)>,
    pub start: f64,
    pub end: f64,
}
