//! The record that the replications leave.

use serde::{Deserialize, Serialize};

use super::curves::Curves;
use super::engine::Checkpoint;
use super::figures::Measure;
use super::setup::Setup;
use crate::base::estimate::Estimate;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// In the order of [`Measure::ALL`].
    pub(super) figures: [Estimate; 8],
    pub course: Course,
}

impl Record {
    pub fn figure(&self, measure: Measure) -> Estimate {
        self.figures[measure as usize]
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
    /// The first is the start.
    pub(super) checkpoints: Vec<Checkpoint>,
}

/// A finished run, with all that is needed to replay it.
pub struct Run {
    pub setup: Setup,
    pub record: Record,
}
