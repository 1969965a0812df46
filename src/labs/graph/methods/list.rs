//! Graham's greedy rule (1966): no machine idles while a task could start.

use super::{LIST, QUEUED, TIES_AMONG_READY};
use crate::base::explanation::{Figure, Heading, Phrase, Sentence, say};
use crate::base::fraction::Fraction;
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::contest::{Bid, Contest};
use crate::labs::graph::method::{Effort, Method};
use crate::labs::graph::ranks::Rank;
use crate::labs::graph::state::State;

/// Of all ready tasks and machines, the pair that can start first.
struct Greedy;

impl Contest for Greedy {
    const BY_LEVEL: bool = false;
    const CELLS: &'static str = "Start times";
    const LINE: usize = 1;

    fn cost(&self, slot: Slot) -> Rank {
        slot.start.into()
    }

    fn cell(&self, state: &State, slot: Slot) -> Figure {
        Figure::new(state.problem.show(slot.start))
    }

    fn merit(&self, state: &State, bid: Bid) -> (Heading, String) {
        (
            Heading::defined("Earliest start", "The soonest that the task can start on any machine."),
            state.problem.show(bid.slot.start),
        )
    }

    fn sentence(&self, _: &State, _: Bid, [task, machine, start]: [Phrase; 3]) -> Sentence {
        say("{} can start on {} at time {}. No ready task can start sooner.", [task, machine, start])
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "list",
        name: "Greedy list",
        family: LIST,
        idea: "A greedy scheduler never leaves a machine idle while a task could start.",
        source: "Graham 1966; the bound is Brent’s, 1974",
        addition: true,
        can: Abilities {
            guarantee: Some(|m, _| Fraction::from(2) - Fraction::new(1, m as i128)),
            decides_at_run_time: true,
            ..Abilities::RULE
        },
        complexity: QUEUED,
        pseudocode: &[
            "while some tasks are ready",
            "  choose the ready task and the machine with the earliest start: the machine must be free, and the data there",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |_, _| Box::new(Greedy),
};
