//! A finished run on a hypercube.

use std::sync::Arc;

use super::method::{Method, Moment, Record, Replay};
use super::problem::CubeProblem;
use super::subcube::Notation;
use crate::base::parameter::Settings;
use crate::lab::LabProblem;
use crate::lab::steering::Changes;

pub const IGNORES_ARRIVALS: &str = "This algorithm ignores arrivals.";

/// A finished run, with all that is needed to read it.
pub struct CubeRun {
    pub problem: Arc<CubeProblem>,
    pub method: &'static Method,
    pub settings: Settings,
    pub record: Record,
    pub changes: Changes,
}

impl CubeRun {
    pub fn ignores_arrivals(&self) -> bool {
        self.method.model().ignores_arrivals_of(self.problem.model())
    }

    pub fn replay(&self, binary: bool) -> Replay<'_> {
        let notation = Notation { dimension: self.problem.dimension, binary };
        Replay {
            problem: &self.problem,
            settings: &self.settings,
            record: &self.record,
            notation,
            changes: &self.changes,
        }
    }

    pub fn moment(&self, step: usize, binary: bool) -> Moment {
        let step = step.min(self.record.steps);
        match self.changes.at(step) {
            Some(takeover) => self.taken_over(&self.replay(binary), takeover),
            None => (self.method.show)(&self.replay(binary), step),
        }
    }
}
