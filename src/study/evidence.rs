//! What counts as one observation. Running a problem again, or at another value of a sweep, is no new evidence.

use std::collections::BTreeMap;

use super::plan::{Outcome, Plan};
use crate::base::estimate::Estimate;

/// Each finished trial's index and outcomes.
pub type Trials<'a> = [(usize, &'a [Outcome])];

/// Some trials, gathered by the problem that each starts from.
pub struct Evidence<'a> {
    points: usize,
    /// One problem's trials stand together, in their own order, each with the index of that problem's first.
    trials: Vec<(usize, usize, &'a [Outcome])>,
}

pub struct Observations<T> {
    pub values: Vec<T>,
    /// Whether each is of another problem, rather than of another draw or run of the same.
    pub are_problems: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(plan: &Plan, trials: &Trials<'a>) -> Self {
        let mut firsts = BTreeMap::new();
        let with_first = trials.iter().map(|&(trial, outcomes)| {
            let problem = Outcome::circumstances(outcomes).map(|own| own.problem);
            (problem.map_or(trial, |problem| *firsts.entry(problem).or_insert(trial)), trial, outcomes)
        });
        let mut trials: Vec<_> = with_first.collect();
        trials.sort_by_key(|&(first, ..)| first);
        Self { points: plan.points.len(), trials }
    }

    fn by_problem(&self) -> impl Iterator<Item = &[(usize, usize, &'a [Outcome])]> {
        self.trials.chunk_by(|one, other| one.0 == other.0)
    }

    pub fn problems(&self) -> usize {
        self.by_problem().count()
    }

    /// `figure` reads a trial, unless that is to be left out. A problem's figures at the values of a sweep are
    /// `merged` into one. It gives one such observation in all if every round repeats the first, and otherwise,
    /// since chance then plays a part, one in each round.
    pub fn observe<T: PartialEq + Clone>(
        &self,
        figure: impl Fn(&[Outcome]) -> Option<T>,
        merged: impl Fn(&[T]) -> T,
    ) -> Observations<T> {
        let mut observations = Observations { values: Vec::new(), are_problems: true };
        let one = |all: Vec<T>| if let [only] = &all[..] { only.clone() } else { merged(&all) };
        for trials in self.by_problem() {
            if let [(_, _, only)] = trials {
                observations.values.extend(figure(only));
                continue;
            }
            let figures: Vec<_> =
                trials.iter().filter_map(|&(_, trial, all)| Some((trial, figure(all)?))).collect();
            let mut firsts = BTreeMap::new();
            let repeats =
                figures.iter().all(|(trial, own)| *firsts.entry(trial % self.points).or_insert(own) == own);
            if !repeats {
                let rounds = figures.chunk_by(|one, other| one.0 / self.points == other.0 / self.points);
                observations
                    .values
                    .extend(rounds.map(|round| one(round.iter().map(|own| own.1.clone()).collect())));
                observations.are_problems = false;
            } else if !firsts.is_empty() {
                observations.values.push(one(firsts.into_values().cloned().collect()));
            }
        }
        observations
    }

    /// Of several contenders' values. Each one's are merged by their geometric mean, which keeps their ratios.
    pub fn observe_values<T>(&self, values: impl Fn(&[Outcome]) -> Option<T>) -> Observations<T>
    where
        T: PartialEq + Clone + AsRef<[f64]> + AsMut<[f64]>,
    {
        self.observe(values, |all| {
            let has_zero = all.iter().any(|own| own.as_ref().contains(&0.0));
            let mut merged = all[0].clone();
            for (at, value) in merged.as_mut().iter_mut().enumerate() {
                let own = all.iter().map(|own| own.as_ref()[at]);
                *value = if has_zero { own.sum::<f64>() / all.len() as f64 } else { geometric_mean(own) };
            }
            merged
        })
    }

    /// The mean of a figure over the trials, with the interval that the observations allow.
    pub fn estimate(&self, figure: impl Fn(&[Outcome]) -> Option<f64>) -> Option<Estimate> {
        let observed = self.observe(&figure, |all| all.iter().sum::<f64>() / all.len() as f64).values;
        let all: Vec<_> = self.trials.iter().filter_map(|&(.., outcomes)| figure(outcomes)).collect();
        let mean = all.iter().sum::<f64>() / all.len() as f64;
        (!observed.is_empty()).then(|| Estimate { mean, ..Estimate::of(&observed) })
    }
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + libm::log(value), count + 1.0));
    libm::exp(sum / count)
}
