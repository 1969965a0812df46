//! Earliest task first (Hwang, Chow, Anger and Lee 1989), in its usual textbook form.

use super::{LIST, QUEUED};
use crate::base::explanation::{Figure, Heading, Phrase, Sentence, plain, say};
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::contest::{Bid, Contest};
use crate::labs::graph::method::{Effort, Groundwork, Method};
use crate::labs::graph::ranks::{Kind, Means, Rank, Ranks};
use crate::labs::graph::state::{Placing, State};

struct Etf(Ranks);

impl Contest for Etf {
    const BY_LEVEL: bool = false;
    const CELLS: &'static str = "Start times";
    const LINE: usize = 2;

    fn cost(&self, slot: Slot) -> Rank {
        slot.start.into()
    }

    fn tie_break(&self, task: usize) -> Rank {
        -self.0.values[task]
    }

    fn cell(&self, state: &State, slot: Slot) -> Figure {
        Figure::new(state.problem.show(slot.start))
    }

    fn merit(&self, _: &State, bid: Bid) -> (Heading, String) {
        (
            Heading::defined("Static level", "It decides between tasks that can start at the same time."),
            self.0.means.show(self.0.values[bid.slot.task]),
        )
    }

    fn sentence(
        &self,
        state: &State,
        Bid { slot, .. }: Bid,
        [task, machine, level]: [Phrase; 3],
    ) -> Sentence {
        let start = plain(state.problem.show(slot.start));
        let as_soon = state
            .ready_tasks()
            .filter(|&task| state.offers(task, Placing::Appended).any(|offer| offer.start == slot.start));
        match as_soon.count() {
            1 => say("{} can start soonest: at {}, on {}.", [task, start, machine]),
            count => say(
                "{} tasks can start at time {}. Of them, {} has the highest static level, {}, so it starts on {}.",
                [plain(count), start, task, level, machine],
            ),
        }
    }

    fn ranks(&self) -> Option<&dyn Groundwork> {
        Some(&self.0)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "etf",
        name: "ETF",
        family: LIST,
        idea: "Earliest task first keeps the machines busy. It starts whichever task can start soonest.",
        source: "After Hwang, Chow, Anger and Lee 1989",
        addition: true,
        can: Abilities::RULE,
        complexity: QUEUED,
        pseudocode: &[
            "compute each task’s static level: its longest path to the exit, in mean run times only",
            "try every ready task on every machine",
            "  choose the task and machine with the earliest start: the machine must be free, and the data there",
        ],
        ties: "A task is ready once its parents are placed. Ties go to the higher static level, then the first task, then the first machine.",
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |problem, _| Box::new(Etf(Ranks::new(Means::new(problem), Kind::Static))),
};
