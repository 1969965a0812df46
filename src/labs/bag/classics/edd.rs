//! Earliest due date first (Jackson 1955).

use super::ordered::{self, due};
use super::{Classic, DUE_DATES, IN_ORDER, Step};
use crate::base::explanation::Heading;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm, Needs};
use crate::labs::bag::objectives;
use crate::machines::problem::Problem;
use crate::machines::reasoned::Reasoned;

fn schedule(problem: &Problem, _: &Settings) -> Vec<Slot> {
    ordered::in_order(problem, ordered::sorted(problem, due))
}

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "edd",
        name: "EDD",
        family: DUE_DATES,
        idea: "The most urgent first. On one machine no order has a lower greatest lateness.",
        source: "Jackson 1955",
        addition: true,
        can: Abilities { needs: Needs::Dates, needs_due_dates: true, ..Abilities::RULE },
        complexity: "O(tasks × (log tasks + machines))",
        pseudocode: &[
            "sort by due date, earliest first",
            "take the next",
            "  put it where it finishes soonest",
        ],
        ties: IN_ORDER,
        parameters: &[],
    },
    schedule,
    explain,
    as_loop: None,
    best_for: Some(objectives::MAX_LATENESS),
};

fn explain(step: &Step) -> Reasoned {
    ordered::explain(
        step,
        due,
        Heading::defined("Due", "When the task should have ended."),
        "the earliest due date",
    )
}
