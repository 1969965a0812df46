//! The statistics of a study.

use std::cmp::Ordering;
use std::ops::Range;

use serde::Serialize;
use statrs::statistics::{Data, OrderStatistics, Statistics};

use super::plan::Outcome;
use super::tally::Tally;
use super::verdict::Claim;
use crate::base::estimate::Estimate;
use crate::lab::report::Quantity;

/// How many trials of a group are listed.
const LISTED: usize = 100;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Findings {
    pub done: usize,
    pub total: usize,
    pub measure: Quantity,
    pub beside: Quantity,
    pub algorithms: Vec<String>,
    /// Those points of the sweeps that have a finished trial.
    pub points: Vec<Group>,
    pub overall: Option<Group>,
    /// The algorithms that ignore the problems' arrivals, and so are ranked apart.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub ignoring_arrivals: Vec<usize>,
    /// Once every trial is done.
    pub claims: Vec<Claim>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Group {
    pub sweep: String,
    pub label: String,
    pub trials: usize,
    /// For each algorithm.
    pub results: Vec<Performance>,
    /// The row's algorithm against the column's.
    pub duels: Vec<Vec<Duel>>,
    /// The first trials: each one's index, and every algorithm's value.
    pub first: Vec<(usize, Vec<f64>)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Performance {
    pub value: Estimate,
    /// The least, the quartiles and the greatest.
    pub spread: [f64; 5],
    pub geometric_mean: f64,
    /// In percent, like the next.
    pub above_bound: Option<f64>,
    /// How far it is behind the best of each trial.
    pub degradation: f64,
    /// Those that tie share the mean of their places.
    pub mean_rank: f64,
    pub beside: Estimate,
    pub seconds: Option<f64>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Duel {
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    /// The row's value minus the column's, trial by trial.
    pub difference: Estimate,
    /// The trial of the row's clearest win.
    pub clearest: Option<usize>,
}

/// In percent. Nothing is behind a best of 0 by a percentage, so that counts as level.
fn above(value: f64, least: f64) -> f64 {
    if least > 0.0 { 100.0 * (value / least - 1.0) } else { 0.0 }
}

fn peers(outcomes: &[Outcome], entrant: usize) -> impl Iterator<Item = &Outcome> {
    outcomes.iter().filter(move |other| other.ignores_arrivals == outcomes[entrant].ignores_arrivals)
}

pub fn degradation(outcomes: &[Outcome], entrant: usize) -> f64 {
    above(outcomes[entrant].value, peers(outcomes, entrant).map(|each| each.value).fold(f64::MAX, f64::min))
}

fn rank(outcomes: &[Outcome], entrant: usize) -> f64 {
    let count = |order| {
        peers(outcomes, entrant)
            .filter(|other| other.value.total_cmp(&outcomes[entrant].value) == order)
            .count() as f64
    };
    count(Ordering::Less) + (count(Ordering::Equal) + 1.0) / 2.0
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + libm::log(value), count + 1.0));
    libm::exp(sum / count)
}

fn performance(trials: &[(usize, &[Outcome])], entrant: usize) -> Performance {
    let all = |figure: &dyn Fn(&[Outcome]) -> f64| {
        trials.iter().map(|(_, outcomes)| figure(outcomes)).collect::<Vec<_>>()
    };
    let own = |figure: fn(Outcome) -> f64| all(&|outcomes| figure(outcomes[entrant]));
    let values = own(|outcome| outcome.value);
    let mut sorted = Data::new(values.clone());
    let has_bound = trials.iter().any(|(_, outcomes)| outcomes[entrant].bound > 0.0);
    Performance {
        value: Estimate::of(&values),
        spread: [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| sorted.quantile(share)),
        geometric_mean: geometric_mean(values.into_iter()),
        above_bound: has_bound.then(|| own(|outcome| above(outcome.value, outcome.bound)).mean()),
        degradation: all(&|outcomes| degradation(outcomes, entrant)).mean(),
        mean_rank: all(&|outcomes| rank(outcomes, entrant)).mean(),
        beside: Estimate::of(&own(|outcome| outcome.beside.into())),
        seconds: Some(own(|outcome| outcome.seconds.into()).mean()).filter(|seconds| !seconds.is_nan()),
    }
}

fn duel(trials: &[(usize, &[Outcome])], row: usize, column: usize) -> Duel {
    let differences: Vec<_> =
        trials.iter().map(|(_, outcomes)| outcomes[row].value - outcomes[column].value).collect();
    let fair = || {
        trials
            .iter()
            .filter(|(_, outcomes)| outcomes[row].ignores_arrivals == outcomes[column].ignores_arrivals)
    };
    let count = |has: fn(f64) -> bool| {
        fair().filter(|(_, outcomes)| has(outcomes[row].value - outcomes[column].value)).count()
    };
    let ratios = fair().map(|&(trial, outcomes)| (outcomes[row].value / outcomes[column].value, trial));
    Duel {
        wins: count(|difference| difference < 0.0),
        ties: count(|difference| difference == 0.0),
        losses: count(|difference| difference > 0.0),
        difference: Estimate::of(&differences),
        clearest: ratios
            .filter(|&(ratio, _)| ratio < 1.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, trial)| trial),
    }
}

impl Tally {
    fn group(&self, points: Range<usize>, sweep: &str, label: &str) -> Option<Group> {
        let (trials, entrants) = (self.trials(points).collect::<Vec<_>>(), || 0..self.labels.len());
        let values = |&(trial, outcomes): &(usize, &[Outcome])| {
            (trial, outcomes.iter().map(|each| each.value).collect())
        };
        (!trials.is_empty()).then(|| Group {
            sweep: sweep.into(),
            label: label.into(),
            trials: trials.len(),
            results: entrants().map(|entrant| performance(&trials, entrant)).collect(),
            duels: entrants()
                .map(|row| entrants().map(|column| duel(&trials, row, column)).collect())
                .collect(),
            first: trials.iter().take(LISTED).map(values).collect(),
        })
    }

    pub fn findings(&self) -> Findings {
        let (plan, overall) = (&self.plan, self.group(self.everywhere(), "", ""));
        let swept = plan.points.iter().enumerate().filter(|(_, point)| !point.label.is_empty());
        let done = overall.as_ref().map_or(0, |group| group.trials);
        let ignores = |&entrant: &usize| {
            self.trials(self.everywhere()).any(|(_, outcomes)| outcomes[entrant].ignores_arrivals)
        };
        let [measure, beside] = plan.lab.measures;
        Findings {
            done,
            ignoring_arrivals: (0..self.labels.len()).filter(ignores).collect(),
            total: plan.trials(),
            measure,
            beside,
            algorithms: self.labels.clone(),
            points: swept
                .filter_map(|(at, point)| self.group(at..at + 1, &point.sweep, &point.label))
                .collect(),
            overall,
            claims: plan
                .paper
                .filter(|_| done == plan.trials())
                .map(|paper| (paper.judge)(self))
                .unwrap_or_default(),
        }
    }
}
