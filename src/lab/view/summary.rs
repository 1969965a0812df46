//! What a view says of its run as a whole.

use serde::Serialize;

use crate::base::explanation::{Sentence, say};
use crate::base::fraction::{self, Fraction};
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Bound;
use crate::lab::metric::{Metric, ends_at};
use crate::lab::verdict::Verdict;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub algorithm: &'static str,
    pub steps: usize,
    /// What one step does.
    pub step_name: &'static str,
    pub rows: usize,
    /// Where the time axis ends.
    pub horizon: f64,
    /// How much time the clock plays in a second.
    pub pace: f64,
    /// Only a schedule that is ranked by its makespan has one.
    pub ending: Option<Ending>,
    pub metrics: Vec<Metric>,
    /// What to say before the first step.
    pub opening: Sentence,
    /// About the algorithm on this problem.
    pub remarks: Vec<String>,
    pub warning: Option<String>,
    pub phase: Option<Preliminaries>,
    /// The diagram has so many layers, which says how tall it should be.
    pub layers: usize,
}

/// The steps that come before placing.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preliminaries {
    /// Whether those steps go on from these, rather than being another view of the same.
    pub leads_on: bool,
    /// The name of the steps that follow.
    pub then: &'static str,
    pub name: &'static str,
    pub step_name: &'static str,
    pub steps: usize,
}

impl Summary {
    pub fn new(about: &Algorithm, steps: usize, rows: usize, horizon: f64) -> Self {
        let opening = match steps {
            0 => say("There is nothing to schedule yet. Add a row, or open a file.", []),
            _ => say("Nothing is decided yet. Step forward, or press Play.", []),
        };
        Self {
            algorithm: about.id,
            steps,
            step_name: "Step",
            rows,
            horizon,
            pace: horizon / 10.0,
            ending: None,
            metrics: Vec::new(),
            opening,
            remarks: Vec::new(),
            warning: None,
            phase: None,
            layers: 0,
        }
    }
}

/// A schedule's makespan, beside its bound.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    pub makespan: String,
    pub verdict: Verdict,
    pub bound: f64,
    pub bound_reason: Sentence,
    /// An algorithm that gives an optimal schedule, where this one does not.
    pub optimal_by: Option<String>,
}

impl Ending {
    /// `makespan` is `None` where a deadline was missed.
    pub fn new(makespan: Option<Fraction>, bound: &Bound) -> Self {
        Self {
            makespan: ends_at(makespan),
            verdict: bound.judge(makespan),
            bound: fraction::float(bound.time),
            bound_reason: bound.reason.clone(),
            optimal_by: bound.met_by.clone().filter(|_| makespan != Some(bound.time)),
        }
    }
}
