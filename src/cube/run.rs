//! Running a hypercube algorithm, and reading the finished run.

use std::sync::Arc;

use super::bound::Bound;
use super::method::{Method, Model, Moment, Record, Replay, Trail};
use super::problem::Problem;
use super::search::Search;
use super::subcube::Notation;
use crate::message::Result;
use crate::parameter::Settings;

/// Nodes between two looks at the clock.
const BURST: usize = 2000;

pub const IGNORES_ARRIVALS: &str = "This algorithm ignores arrivals.";

pub enum Solver {
    Searching { search: Box<Search>, seconds: f64, iterations: usize },
    Done(Record),
}

impl Solver {
    pub fn new(problem: &Problem, method: &Method, settings: &Settings) -> Result<Self> {
        if let Some(solve) = method.solve {
            return solve(problem, settings).map(Self::Done);
        }
        // A count of iterations replays a search exactly, so it overrides the clock.
        let (seconds, iterations) = match settings.number("iterations") {
            Some(count) => (f64::INFINITY, count.to_float() as usize),
            None => (settings.number("seconds").map_or(0.0, |seconds| seconds.to_float()), usize::MAX),
        };
        Ok(Self::Searching { search: Box::new(Search::new(problem)), seconds, iterations })
    }

    /// Works a little. `elapsed` is the seconds since the start. Returns the progress, or `None` once done.
    pub fn advance(&mut self, problem: &Problem, elapsed: f64) -> Option<f64> {
        let Self::Searching { search, seconds, iterations } = self else { return None };
        search.advance(BURST.min(*iterations - search.iterations));
        if !search.is_proved() && elapsed < *seconds && search.iterations < *iterations {
            return Some((elapsed / *seconds).max(search.iterations as f64 / *iterations as f64));
        }
        self.stop(problem);
        None
    }

    /// Ends a search, keeping its best.
    pub fn stop(&mut self, problem: &Problem) {
        if let Self::Searching { search, .. } = self {
            *self = Self::Done(search.record(problem));
        }
    }

    pub fn record(&self) -> Option<&Record> {
        if let Self::Done(record) = self { Some(record) } else { None }
    }
}

/// A finished run, with all that is needed to read it.
pub struct Run {
    pub problem: Arc<Problem>,
    pub method: &'static Method,
    pub settings: Settings,
    pub record: Record,
}

impl Run {
    /// Runs to the end. `tick` is given the progress now and then, and returns the seconds since the start.
    pub fn solve(
        problem: Arc<Problem>,
        method: &'static Method,
        settings: Settings,
        mut tick: impl FnMut(f64) -> f64,
    ) -> Result<Self> {
        let mut solver = Solver::new(&problem, method, &settings)?;
        let mut progress = 0.0;
        loop {
            match solver {
                Solver::Done(record) => return Ok(Self { problem, method, settings, record }),
                Solver::Searching { .. } => {
                    progress = solver.advance(&problem, tick(progress)).unwrap_or(1.0)
                }
            }
        }
    }

    pub fn ignores_arrivals(&self) -> bool {
        self.method.model != Model::Arriving && self.problem.has_releases()
    }

    pub fn moment(&self, step: usize, binary: bool) -> Moment {
        let notation = Notation { dimension: self.problem.dimension, binary };
        let replay =
            Replay { problem: &self.problem, settings: &self.settings, record: &self.record, notation };
        (self.method.show)(&replay, step.min(self.record.steps))
    }
}

impl Record {
    /// The bound for the run's model, raised to the makespan where the run itself proved that optimal.
    pub fn tighten(&self, bound: Bound) -> Bound {
        match self.trail {
            Trail::Search { proved: true, .. } => Bound::searched(self.schedule.makespan()),
            _ => bound,
        }
    }
}
