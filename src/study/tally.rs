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
        let labels = plan.labels();
        let blank = Outcome::default();
        Self {
            outcomes: vec![blank; plan.trials() * labels.len()],
            is_done: vec![false; plan.trials()],
            labels,
            plan,
        }
    }

    pub fn record(&mut self, trial: usize, outcomes: &[Outcome]) {
        self.outcomes[trial * self.labels.len()..][..self.labels.len()].clone_from_slice(outcomes);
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

    /// A row for each trial and entrant. The last two columns are there only if they have something to say.
    pub fn csv(&self) -> String {
        let [value, beside] = self.plan.measures().map(|measure| measure.key);
        let has_files = self.plan.file_name(0).is_some();
        let has_refusals = self.outcomes.iter().any(|outcome| outcome.refusal.is_some());
        let header = ["trial", "seed", "sweep", "at", "algorithm", value, "lower_bound", beside, "seconds"];
        let header =
            header.into_iter().chain(has_files.then_some("file")).chain(has_refusals.then_some("refusal"));
        let rows = self.trials(self.everywhere()).flat_map(|(trial, outcomes)| {
            let point = &self.plan.points[self.plan.point_of(trial)];
            outcomes.iter().zip(&self.labels).map(move |(outcome, label)| {
                let known =
                    |is_known, text| if is_known && outcome.refusal.is_none() { text } else { String::new() };
                let mut row = vec![
                    (trial + 1).to_string(),
                    self.plan.seed_of(trial).to_string(),
                    guarded(&point.sweep),
                    guarded(&point.label),
                    guarded(label),
                    known(true, outcome.value.to_string()),
                    known(outcome.bound > 0.0, outcome.bound.to_string()),
                    known(true, outcome.beside.to_string()),
                    known(!outcome.seconds.is_nan(), outcome.seconds.to_string()),
                ];
                row.extend(has_files.then(|| guarded(self.plan.file_name(trial).unwrap_or_default())));
                row.extend(has_refusals.then(|| guarded(outcome.refusal.as_deref().unwrap_or_default())));
                row
            })
        });
        spreadsheet::write(b',', [header.map(String::from).collect()].into_iter().chain(rows))
    }
}
