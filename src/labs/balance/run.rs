//! The record that the replications leave.

use serde::{Deserialize, Serialize};

use super::curves::Curves;
use super::engine::Checkpoint;
use super::figures::Measure;
use super::setup::Setup;
use crate::base::estimate::Estimate;
use crate::base::time::significant;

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

impl Run {
    /// Says so if the arrivals end before a burst or a slowdown that the problem has.
    pub fn missed_event(&self) -> Option<String> {
        let (problem, end) = (&self.setup.problem, self.record.course.last_arrival);
        let events = [
            ("burst", problem.has_burst(), problem.burst_at),
            ("slowdown", problem.has_slowdown(), problem.slow.start),
        ];
        events.into_iter().find(|&(_, has_it, at)| has_it && at > end).map(|(name, _, at)| {
            format!(
                "The arrivals end at time {}, before the {name} at {at}. Run more tasks to see it.",
                significant(end, 4)
            )
        })
    }
}
