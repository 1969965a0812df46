//! The outcomes so far, kept by trial so that the order of their arrival leaves no trace.

use std::ops::Range;

use super::plan::{Outcome, Plan};
use crate::base::estimate::Estimate;
use crate::text::spreadsheet::{self, guarded};

pub struct Tally {
    pub plan: Plan,
    pub labels: Vec<String>,
    /// Trial by trial.
    outcomes: Vec<Outcome>,
    is_done: Vec<bool>,
}

impl Tally {
    pub fn new(plan: Plan) -> Self {
        let (labels, blank) = (plan.labels(), Outcome::default());
        Self {
            outcomes: vec![blank; plan.trials() * labels.len()],
            is_done: vec![false; plan.trials()],
            labels,
            plan,
        }
    }

    pub fn record(&mut self, trial: usize, outcomes: &[Outcome]) {
        self.outcomes[trial * self.labels.len()..][..self.labels.len()].copy_from_slice(outcomes);
        self.is_done[trial] = true;
    }

    /// The finished trials at these points, each with its index.
    pub fn trials(&self, points: Range<usize>) -> impl Iterator<Item = (usize, &[Outcome])> {
        let all = self.outcomes.chunks(self.labels.len()).enumerate();
        all.filter(move |&(trial, _)| self.is_done[trial] && points.contains(&self.plan.point_of(trial)))
    }

    pub fn everywhere(&self) -> Range<usize> {
        0..self.plan.points.len()
    }

    /// Of a figure that each trial gives. One of the trials is finished.
    pub fn estimate(&self, points: Range<usize>, figure: impl Fn(&[Outcome]) -> f64) -> Estimate {
        Estimate::of(&self.trials(points).map(|(_, outcomes)| figure(outcomes)).collect::<Vec<_>>())
    }

    pub fn mean(&self, points: Range<usize>, entrant: usize) -> f64 {
        self.estimate(points, |outcomes| outcomes[entrant].value).mean
    }

    /// A row for each trial and entrant.
    pub fn csv(&self) -> String {
        let [value, beside] = self.plan.lab.measures.map(|measure| measure.key);
        let header = ["trial", "seed", "sweep", "at", "algorithm", value, "lower_bound", beside, "seconds"];
        let rows = self.trials(self.everywhere()).flat_map(|(trial, outcomes)| {
            let point = &self.plan.points[self.plan.point_of(trial)];
            outcomes.iter().zip(&self.labels).map(move |(outcome, label)| {
                let blank_unless = |is_known, text| if is_known { text } else { String::new() };
                vec![
                    (trial + 1).to_string(),
                    self.plan.seed_of(trial).to_string(),
                    guarded(&point.sweep),
                    guarded(&point.label),
                    guarded(label),
                    outcome.value.to_string(),
                    blank_unless(outcome.bound > 0.0, outcome.bound.to_string()),
                    outcome.beside.to_string(),
                    blank_unless(!outcome.seconds.is_nan(), outcome.seconds.to_string()),
                ]
            })
        });
        spreadsheet::write(b',', [header.map(String::from).into()].into_iter().chain(rows))
    }
}
