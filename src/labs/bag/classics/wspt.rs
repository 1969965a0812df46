//! Weighted shortest processing time first: Smith’s ratio rule (1956).

use super::ordered::{self, length};
use super::{Classic, DUE_DATES, IN_ORDER, Step};
use crate::base::explanation::Heading;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm, Needs};
use crate::labs::bag::objectives;
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;
use crate::machines::rules::Value;

fn ratio(problem: &TableProblem, task: usize) -> Value {
    length(problem, task).divided(problem.document.tasks[task].weight.into())
}

fn schedule(problem: &TableProblem, _: &Settings) -> Vec<Slot> {
    ordered::in_order(problem, ordered::sorted(problem, ratio))
}

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "wspt",
        name: "WSPT",
        family: DUE_DATES,
        idea: "Weighted SPT favours short tasks with a high weight. On one machine it gives the least weighted completion time.",
        source: "Smith 1956",
        addition: true,
        can: Abilities { needs: Needs::Dates, ..Abilities::RULE },
        complexity: "O(tasks × (log tasks + machines))",
        pseudocode: &[
            "sort the tasks by length ÷ weight, least first",
            "take the next task in that order",
            "  put it on the machine where it would finish soonest",
        ],
        ties: IN_ORDER,
        parameters: &[],
    },
    schedule,
    explain,
    as_loop: None,
    best_for: Some(objectives::WEIGHTED_COMPLETION),
};

fn explain(step: &Step) -> Reasoned {
    let mut reasoned = ordered::explain(
        step,
        ratio,
        Heading::defined("Length ÷ weight", "The time that the task takes for each unit of its weight."),
        "the least length ÷ weight",
    );
    let problem = step.problem;
    let working = |task: usize| {
        format!(
            "{} ÷ {}",
            length(problem, task).show(),
            Value::from(problem.document.tasks[task].weight).show()
        )
    };
    for row in &mut reasoned.explanation.table.rows {
        row.cells[0].working = row.heading.task.map(working);
    }
    reasoned
}
