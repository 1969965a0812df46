//! Running a heuristic, a move at a time so that it can be paused, and the record that it leaves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::explain::{Moment, Reasoned};
use super::problem::Problem;
use super::rule::{Heuristic, Move, Rule, State};
use crate::parameter::Settings;
use crate::schedule::{Slot, makespan};
use crate::time::Ticks;

/// A heuristic's decisions. Everything else about a run is worked out from them on demand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// In the order decided.
    pub slots: Vec<Slot>,
    /// The makespans of the whole schedules that it tried before deciding.
    pub tried: Vec<Ticks>,
}

/// A run under way. It must be given the same problem at every move.
pub struct Solver {
    rule: Rule,
    state: State,
    thought: f64,
    pub record: Record,
}

impl Solver {
    pub fn new(problem: &Problem, heuristic: &Heuristic, settings: &Settings) -> Self {
        let rule = (heuristic.start)(problem, settings);
        Self { rule, state: State::after(problem, &[]), thought: 0.0, record: Record::default() }
    }

    pub fn is_done(&self) -> bool {
        self.state.step == self.state.placed.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.thought.max(self.state.step as f64 / self.state.placed.len().max(1) as f64)
    }

    /// Makes one move, unless the run is done.
    pub fn advance(&mut self, problem: &Problem) {
        if self.is_done() {
            return;
        }
        match (self.rule)(problem, &self.state) {
            Move::Place { task, machine } => {
                let slot = self.state.slot(problem, task, machine);
                self.state.record(&slot);
                self.record.slots.push(slot);
                if self.is_done() {
                    // A finished solver may be kept for its record, but a rule's notes can be large.
                    self.rule = Box::new(|_, _| Move::Think(1.0));
                }
            }
            Move::Think(share) => self.thought = share,
            Move::Tried(makespan) => self.record.tried.push(makespan),
        }
    }
}

/// A finished run, with all that is needed to read it.
pub struct Run {
    pub problem: Arc<Problem>,
    pub heuristic: &'static Heuristic,
    pub settings: Settings,
    pub record: Record,
}

impl Run {
    /// Runs to the end, passing the progress to `report` now and then.
    pub fn solve(
        problem: Arc<Problem>,
        heuristic: &'static Heuristic,
        settings: Settings,
        mut report: impl FnMut(f64),
    ) -> Self {
        let mut solver = Solver::new(&problem, heuristic, &settings);
        while !solver.is_done() {
            (0..1024).for_each(|_| solver.advance(&problem));
            report(solver.progress());
        }
        Self { problem, heuristic, settings, record: solver.record }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.record.slots
    }

    pub fn makespan(&self) -> Ticks {
        makespan(self.slots())
    }

    /// Explains the last of `step` steps; `None` where there is no such step.
    pub fn explain(&self, step: usize) -> Option<Reasoned> {
        let (made, before) = self.slots().get(..step)?.split_last()?;
        let state = State::after(&self.problem, before);
        let moment =
            Moment { problem: &self.problem, settings: &self.settings, tried: &self.record.tried, state };
        let reasoned = (self.heuristic.explain)(&moment);
        debug_assert_eq!(reasoned.slot, *made);
        Some(reasoned)
    }
}
