//! What a schedule of independent tasks is judged by.

use super::run::BagRun;
use crate::base::slot::Slot;
use crate::base::time::{Ticks, significant};
use crate::lab::metric::{Amount, Audience, Metric, Quantity};
use crate::lab::terms::{self, Term};
use crate::machines::figures::{task_ends, utilisation};
use crate::machines::problem::TableProblem;
use crate::machines::rules::Value;

pub const MEAN_COMPLETION: Quantity = Quantity::of(terms::MEAN_COMPLETION);
pub const WEIGHTED_COMPLETION: Quantity = Quantity::of(terms::WEIGHTED_COMPLETION);
pub const MAX_LATENESS: Quantity = Quantity::of(terms::MAX_LATENESS);
pub const LATE_TASKS: Quantity = Quantity::of(terms::LATE_TASKS);

/// A ranking may go by any of these in place of the makespan.
pub const OTHERS: [Quantity; 4] = [MEAN_COMPLETION, WEIGHTED_COMPLETION, MAX_LATENESS, LATE_TASKS];

fn exact(term: Term, value: Option<Value>) -> Metric {
    match value {
        Some(value) => Metric::new(term, Amount::Exact(value.to_fraction()), value.show()),
        None => Metric::exact(term, None),
    }
}

/// The metrics of some slots, which end at `end`. Weights and due dates are shown only where the problem has them.
pub fn metrics(problem: &TableProblem, slots: &[Slot], end: Ticks) -> Vec<Metric> {
    let ends = task_ends(problem, slots);
    let per_unit = problem.scale.per_unit();
    let placed = || problem.document.tasks.iter().zip(&ends).filter_map(|(task, end)| Some((task, (*end)?)));
    let total = Value::ratio(ends.iter().flatten().map(|&end| i128::from(end)).sum(), per_unit.into());
    let mean = total.divided(ends.iter().flatten().count().max(1).into());
    let has_weights = problem.document.has_weights();
    let has_dues = problem.document.has_dues();
    let weighted = match has_weights {
        true => placed()
            .map(|(task, end)| Value::over(end, per_unit).times(task.weight.into()))
            .fold(Value::ZERO, Value::plus),
        false => total,
    };
    let lateness: Vec<_> = placed()
        .take_while(|_| has_dues)
        .filter_map(|(task, end)| Some(Value::over(end, per_unit).plus(Value::from(task.due?).negated())))
        .collect();
    let late_tasks = lateness.iter().filter(|late| late.compare(Value::ZERO).is_gt()).count();
    let audience = |is_used| if is_used { Audience::Everyone } else { Audience::Programs };
    let of_dues = audience(has_dues);
    vec![
        Metric::makespan(Some(problem.scale.value(end))),
        Metric::utilisation(utilisation(problem, slots, end)),
        Metric { text: significant(mean.to_float(), 4), ..exact(terms::MEAN_COMPLETION, Some(mean)) },
        exact(terms::WEIGHTED_COMPLETION, Some(weighted)).only_for(audience(has_weights)),
        exact(terms::MAX_LATENESS, lateness.into_iter().max_by(|one, other| one.compare(*other)))
            .only_for(of_dues),
        Metric::count(terms::LATE_TASKS, late_tasks).only_for(of_dues),
    ]
}

impl BagRun {
    /// Returns the metric that its algorithm is about, if that is not the makespan and has a value here.
    pub fn objective(&self) -> Option<Term> {
        let aim = self.classic()?.best_for?;
        aim.among(&metrics(&self.problem, self.slots(), self.end()))?.value()?;
        let all =
            [terms::MEAN_COMPLETION, terms::WEIGHTED_COMPLETION, terms::MAX_LATENESS, terms::LATE_TASKS];
        all.into_iter().find(|term| term.key == aim.key)
    }

    /// Marks the metric that its algorithm is about. Smith's, Jackson's and Moore's theorems say that it is then the
    /// least, but only on one machine that never waits, and only if the user has taken over no step.
    pub fn with_aim(&self, metric: Metric) -> Metric {
        let aim = self.classic().and_then(|classic| classic.best_for);
        let is_aim = aim.is_some_and(|aim| aim.key == metric.key) && metric.value().is_some();
        let is_covered = self.problem.machines() == 1 && !self.problem.grid.has_transfers;
        Metric { is_aim, is_least: is_aim && is_covered && self.record.changes.if_any().is_none(), ..metric }
    }
}
