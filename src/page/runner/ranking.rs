//! The ranking of the runs that a worker has made.

use std::sync::Arc;

use serde::Serialize;

use super::{RunState, Runner};
use crate::base::fraction;
use crate::base::ordering::OrderBy;
use crate::lab::Run;
use crate::lab::algorithm::Algorithm;
use crate::lab::metric::{Metric, Quantity};
use crate::lab::verdict::Verdict;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub id: &'static str,
    pub name: String,
    /// This is not the algorithm's own run, but the one in which the user has taken over some steps.
    pub is_taken_over: bool,
    pub model: &'static str,
    /// Whether that is the problem's own.
    pub is_own_model: bool,
    pub state: RunState,
    /// The makespan or mean response.
    pub result: Option<String>,
    /// Where that is the true makespan, this is the planned one.
    pub planned: Option<PlannedStanding>,
    /// What else it should be read with.
    pub costs: Vec<String>,
    /// Of the full length of a bar. Above 1 for an outlier, which would flatten all the others.
    pub share: f64,
    pub optimal: bool,
    /// This lists its own parameters that are not at their defaults.
    pub changed: String,
    /// A simulation cannot tell its result from those of these algorithms. It is `None` where there is no saying.
    pub close_to: Option<Vec<&'static str>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct PlannedStanding {
    pub result: String,
    pub value: f64,
    pub optimal: bool,
}

/// It is a row of the ranking, before that is sorted.
struct Contender<'a> {
    about: &'static Algorithm,
    name: String,
    state: RunState,
    metrics: &'a [Metric],
    is_taken_over: bool,
}

impl Runner {
    /// The run gets a row of its own in the ranking, until another or none takes its place.
    pub fn rank_changed(&mut self, run: Option<Arc<dyn Run>>) {
        self.changed_run = run;
    }

    /// What does not apply to the problem is left out.
    fn contenders(&self) -> Vec<Contender<'_>> {
        let applies = |about: &&Algorithm| {
            (!about.can.is_typed || self.attempts.contains_key(about.id))
                && self.state(about.id) != RunState::Refused
        };
        let contender = |about: &'static Algorithm| Contender {
            about,
            name: self.attempts.get(about.id).map_or(about.name.into(), |attempt| attempt.name.clone()),
            state: self.state(about.id),
            metrics: self.finished(about.id).map_or(&[][..], |finished| &finished.metrics),
            is_taken_over: false,
        };
        self.problem.lab().all_algorithms().into_iter().filter(applies).map(contender).collect()
    }

    /// Model by model, the problem's own first. Within one, best first, and what was stopped after what has finished.
    /// `objective` is 0 for the usual figure.
    pub fn ranking(&mut self, objective: usize) -> Vec<Standing> {
        let bounds = self.bounds();
        let changed_metrics = self.changed_run.as_ref().map_or(Vec::new(), |run| run.metrics());
        let mut all = self.contenders();
        all.extend(self.changed_run.as_ref().map(|run| Contender {
            about: run.about(),
            // A typed rule goes by the name in its text, which only its attempt knows.
            name: match self.attempts.get(run.about().id) {
                Some(attempt) => format!("{}, changed", attempt.name),
                None => run.name(),
            },
            state: RunState::Finished,
            metrics: &changed_metrics,
            is_taken_over: true,
        }));
        let lab = self.problem.lab();
        let has_overruns = self.document().content.has_overruns();
        let usual = if has_overruns { Quantity::TRUE_MAKESPAN } else { lab.measures[0] };
        let ranked_by = [&usual].into_iter().chain(lab.objectives).nth(objective);
        let rank = |each: &Contender| each.score(ranked_by)?.rank();
        let own = self.problem.checked.model();
        all.order_by(|each| {
            let model = each.about.can.model;
            (model != own, model, rank(each).is_none(), each.state == RunState::Stopped, rank(each))
        });

        let ends = || all.iter().filter_map(rank).map(fraction::float);
        let meets_bound = |each: &Contender, makespan| {
            bounds
                .iter()
                .any(|bound| bound.model == each.about.can.model && bound.judge(makespan) == Verdict::Optimal)
        };
        let planned = |each: &Contender| {
            let makespan = Quantity::MAKESPAN.among(each.metrics).filter(|_| has_overruns)?;
            let optimal = meets_bound(each, makespan.rank());
            Some(PlannedStanding { result: makespan.text.clone(), value: makespan.value()?, optimal })
        };
        let is_optimal = |each: &Contender| match objective {
            // The bounds go by the estimates, and prove nothing of a true makespan.
            0 => !has_overruns && meets_bound(each, rank(each)),
            _ => all
                .iter()
                .filter(|other| other.about.can.model == each.about.can.model)
                .filter_map(|other| other.score(ranked_by))
                .any(|least| least.is_least && least.rank().is_some() && least.rank() == rank(each)),
        };
        let longest = ends()
            .fold(0.0, f64::max)
            .min(5.0 * ends().filter(|&end| end > 0.0).fold(f64::MAX, f64::min))
            .max(f64::MIN_POSITIVE);
        let close_to = |each: &Contender| {
            let own = each.score(ranked_by).filter(|own| own.readings.len() > 1)?;
            let is_close =
                |other: &Contender| other.score(ranked_by).and_then(|theirs| own.is_within_chance_of(theirs));
            let close =
                all.iter().filter(|other| other.about.id != each.about.id && is_close(other) == Some(true));
            Some(close.map(|other| other.about.id).collect())
        };
        let standings = all.iter().map(|each| Standing {
            id: each.about.id,
            name: each.name.clone(),
            is_taken_over: each.is_taken_over,
            model: self.problem.model_name(each.about.can.model),
            is_own_model: each.about.can.model == own,
            state: each.state,
            result: each.score(ranked_by).map(|score| score.text.clone()),
            planned: planned(each),
            costs: each.metrics.iter().filter_map(|metric| metric.cost.clone()).collect(),
            share: rank(each).map_or(0.0, |end| (fraction::float(end) / longest).clamp(0.0, 2.0)),
            optimal: is_optimal(each),
            changed: self
                .attempts
                .get(each.about.id)
                .map_or(String::new(), |attempt| attempt.changed.clone()),
            close_to: close_to(each),
        });
        standings.collect()
    }
}

impl Contender<'_> {
    fn score(&self, ranked_by: Option<&Quantity>) -> Option<&Metric> {
        ranked_by?.among(self.metrics)
    }
}
