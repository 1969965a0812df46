//! Running a heuristic, a move at a time so that it can be paused, and the record that it leaves.

use crate::ordering::OrderBy;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Transfer;
use super::planning::{Planner, Round};
use super::problem::Problem;
use super::rule::{Heuristic, Move, Rule, State};
use crate::algorithm::{Algorithm, GIVEN};
use crate::message::Result;
use crate::parameter::Settings;
use crate::schedule::{Slot, makespan};
use crate::time::Ticks;

/// A heuristic's decisions. Everything else about a run is worked out from them on demand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// In the order decided.
    pub slots: Vec<Slot>,
    pub fetches: Vec<Transfer>,
    /// The makespans of the whole schedules that it tried before deciding.
    pub tried: Vec<Ticks>,
    /// Where the plan is remade. The slots and fetches are then those that came true.
    pub rounds: Vec<Round>,
}

impl Record {
    /// When the last task has ended, and the last output is back.
    pub fn makespan(&self, problem: &Problem) -> Ticks {
        ending(&self.slots, &problem.grid.with_outputs(&self.fetches, &self.slots))
    }
}

pub fn ending(slots: &[Slot], transfers: &[Transfer]) -> Ticks {
    let outputs = transfers.iter().filter(|transfer| transfer.file.is_none());
    outputs.map(|output| output.end).fold(makespan(slots), Ticks::max)
}

/// One plan in the making. It must be given the same problem at every move.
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

    pub fn free(&self) -> &[Ticks] {
        &self.state.free
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.thought.max(self.state.step as f64 / self.state.placed.len().max(1) as f64)
    }

    /// Makes one move, unless the plan is done.
    pub fn advance(&mut self, problem: &Problem) {
        if self.is_done() {
            return;
        }
        match (self.rule)(problem, &self.state) {
            Move::Place { task, machine } => {
                let slot = self.state.slot(problem, task, machine);
                self.record.fetches.extend(self.state.record(problem, &slot));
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

/// A run under way: one plan, or a plan for each scheduling event.
pub enum Driver {
    Once(Box<Solver>),
    Repeatedly(Box<Planner>),
}

impl Driver {
    pub fn new(problem: &Problem, heuristic: &'static Heuristic, settings: &Settings) -> Self {
        match problem.planning {
            None => Self::Once(Solver::new(problem, heuristic, settings).into()),
            Some(planning) => {
                Self::Repeatedly(Planner::new(problem, planning, heuristic, settings.clone()).into())
            }
        }
    }

    /// Makes up to this many moves. Returns the progress, or `None` once done.
    pub fn advance(&mut self, problem: &Problem, moves: usize) -> Result<Option<f64>> {
        match self {
            Self::Once(solver) => {
                (0..moves)
                    .take_while(|_| {
                        solver.advance(problem);
                        !solver.is_done()
                    })
                    .for_each(drop);
                Ok((!solver.is_done()).then(|| solver.progress()))
            }
            Self::Repeatedly(planner) => {
                // An event may read the whole table.
                for _ in 0..moves.min(1 + 1_000_000 / (1 + problem.tasks() * problem.machines())) {
                    if !planner.advance(problem)? {
                        return Ok(None);
                    }
                }
                Ok(Some(planner.record.slots.len() as f64 / problem.tasks().max(1) as f64))
            }
        }
    }

    pub fn record(self) -> Record {
        match self {
            Self::Once(solver) => solver.record,
            Self::Repeatedly(planner) => planner.record,
        }
    }
}

/// A finished run, with all that is needed to read it.
pub struct Run {
    pub problem: Arc<Problem>,
    /// `None` for a schedule that came whole, from a search or a file.
    pub heuristic: Option<&'static Heuristic>,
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
    ) -> Result<Self> {
        let mut driver = Driver::new(&problem, heuristic, &settings);
        while let Some(progress) = driver.advance(&problem, 1024)? {
            report(progress);
        }
        Ok(Self { problem, heuristic: Some(heuristic), settings, record: driver.record() })
    }

    /// Files are fetched in the order in which they are needed.
    pub fn given(problem: Arc<Problem>, mut slots: Vec<Slot>) -> Self {
        slots.order_by(|slot| (slot.start, slot.end));
        let mut state = State::after(&problem, &[]);
        let fetches = slots.iter().flat_map(|slot| state.record(&problem, slot)).collect();
        let record = Record { slots, fetches, ..Record::default() };
        Self { problem, heuristic: None, settings: Settings::default(), record }
    }

    pub fn about(&self) -> &'static Algorithm {
        self.heuristic.map_or(&GIVEN, |heuristic| &heuristic.about)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.record.slots
    }

    pub fn makespan(&self) -> Ticks {
        self.record.makespan(&self.problem)
    }
}
