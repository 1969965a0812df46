//! The record that the replications leave.

use serde::{Deserialize, Serialize};

use super::curves::Curves;
use super::engine::Checkpoint;
use super::figures::Measure;
use super::setup::BalanceSetup;
use crate::base::estimate::Estimate;
use crate::base::time::significant;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// In the order of [`Measure::ALL`].
    pub(super) figures: [Estimate; 8],
    pub course: Course,
    /// These are the figures of each replication, in the same order.
    pub(super) trials: Vec<[f64; 8]>,
}

impl Record {
    pub fn figure(&self, measure: Measure) -> Estimate {
        self.figures[measure as usize]
    }

    /// Gives nearly independent readings of a figure. Each pairs with that of another policy on the same arrivals.
    pub fn readings(&self, measure: Measure) -> Vec<f64> {
        match self.trials.len() {
            1 if measure == Measure::Response => self.course.batch_means.clone(),
            _ => self.trials.iter().map(|trial| trial[measure as usize]).collect(),
        }
    }
}

/// The first replication, which is the one that is drawn and stepped through.
#[derive(Serialize, Deserialize)]
pub struct Course {
    pub warmed_up_at: f64,
    /// The player stops here. What follows is only the queues draining.
    pub last_arrival: f64,
    /// Up to the last arrival.
    pub decisions: usize,
    pub end: f64,
    pub curves: Curves,
    /// The 0th to the 99th.
    pub percentiles: Vec<f64>,
    /// These are the mean responses of the tasks in batches, by their order of arrival.
    pub batch_means: Vec<f64>,
    /// The first is the start.
    pub(super) checkpoints: Vec<Checkpoint>,
}

/// A finished run, with all that is needed to replay it.
pub struct BalanceRun {
    pub setup: BalanceSetup,
    pub record: Record,
}

impl BalanceRun {
    /// Says so if the arrivals end before one of the problem's events.
    pub fn missed_event(&self) -> Option<String> {
        let end = self.record.course.last_arrival;
        let event = self.setup.problem.document.events.iter().find(|event| event.at.to_float() > end)?;
        Some(format!(
            "The arrivals end at time {}, before the {} at {}. Run more tasks to see it.",
            significant(end, 4),
            event.noun(),
            event.at
        ))
    }
}
