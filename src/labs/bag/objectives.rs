//! What a schedule may be judged by, beside its makespan.

use super::run::Run;
use crate::base::slot::Slot;
use crate::lab::report::Quantity;
use crate::lab::terms::{self, Term};
use crate::machines::figures::task_ends;
use crate::machines::problem::Problem;
use crate::machines::rules::Value;

pub const MEAN_COMPLETION: Quantity = Quantity { key: "mean_completion", name: terms::MEAN_COMPLETION.name };
pub const WEIGHTED_COMPLETION: Quantity =
    Quantity { key: "weighted_completion", name: terms::WEIGHTED_COMPLETION.name };
pub const MAX_LATENESS: Quantity = Quantity { key: "max_lateness", name: terms::MAX_LATENESS.name };
pub const LATE_TASKS: Quantity = Quantity { key: "late_tasks", name: terms::LATE_TASKS.name };

pub const OTHERS: [Quantity; 4] = [MEAN_COMPLETION, WEIGHTED_COMPLETION, MAX_LATENESS, LATE_TASKS];
const TERMS: [Term; 4] =
    [terms::MEAN_COMPLETION, terms::WEIGHTED_COMPLETION, terms::MAX_LATENESS, terms::LATE_TASKS];

/// In the order of [`OTHERS`].  There is no lateness where nothing is due.
pub fn of(problem: &Problem, slots: &[Slot]) -> [Option<Value>; 4] {
    let ends = task_ends(problem, slots);
    let ends = || {
        let tasks = problem.document.tasks.iter().zip(&ends);
        tasks.filter_map(|(task, end)| Some((task, Value::over((*end)?, problem.scale.per_unit()))))
    };
    let lateness = || ends().filter_map(|(task, end)| Some(end.plus(Value::from(task.due?).negated())));
    [
        Some(ends().map(|(_, end)| end).fold(Value::ZERO, Value::plus).divided(ends().count().max(1).into())),
        Some(ends().map(|(task, end)| end.times(task.weight.into())).fold(Value::ZERO, Value::plus)),
        lateness().max_by(|a, b| a.compare(*b)),
        Some(lateness().filter(|late| late.compare(Value::ZERO).is_gt()).count().into()),
    ]
}

/// Those of the figures that the problem's weights and due dates give a meaning.
pub fn dated(problem: &Problem, slots: &[Slot]) -> Vec<(Term, Option<Value>)> {
    let (has_weights, has_dues) = (problem.document.has_weights(), problem.document.has_dues());
    let all = (has_weights || has_dues)
        .then(|| TERMS.into_iter().zip(of(problem, slots)).zip([false, has_weights, has_dues, has_dues]));
    all.into_iter().flatten().filter_map(|(figure, is_used)| is_used.then_some(figure)).collect()
}

impl Run {
    /// The one of [`OTHERS`] that its algorithm is about, by its place there, if the problem gives it a meaning.
    pub fn objective(&self) -> Option<(usize, Term)> {
        let own = self.classic()?.best_for?;
        let at = OTHERS.iter().position(|other| other.key == own.key)?;
        of(&self.problem, self.slots())[at].map(|_| (at, TERMS[at]))
    }

    /// Smith's, Jackson's and Moore's theorems are about one machine that never waits.
    pub fn is_best_for(&self, objective: Quantity) -> bool {
        let covers = self.problem.machines() == 1 && !self.problem.grid.has_transfers;
        covers
            && self.classic().and_then(|classic| classic.best_for).is_some_and(|own| own.key == objective.key)
    }
}
