//! Dynamic level scheduling (Sih and Lee 1993), in its usual textbook form.

use super::{LIST, QUEUED, TIES_AMONG_READY};
use crate::base::explanation::{Figure, Heading, Phrase, Sentence, plain, say};
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::contest::{Bid, Contest};
use crate::labs::graph::method::{Effort, Groundwork, Method};
use crate::labs::graph::ranks::{Kind, Means, Rank, Ranks};
use crate::labs::graph::state::State;

struct Dls(Ranks);

impl Dls {
    /// The static level, the start, and how much quicker than on average the task runs there.
    fn terms(&self, slot: Slot) -> [Rank; 3] {
        let means = &self.0.means;
        [
            self.0.values[slot.task],
            means.of_ticks(slot.start),
            means.time[slot.task] - means.of_ticks(slot.end - slot.start),
        ]
    }

    fn sum(&self, slot: Slot) -> String {
        let [level, start, gain] = self.terms(slot).map(|term| self.0.means.show(term.abs()));
        format!("{level} − {start} {} {gain}", if self.terms(slot)[2] < 0 { "−" } else { "+" })
    }
}

impl Contest for Dls {
    const BY_LEVEL: bool = false;
    const CELLS: &'static str = "Dynamic levels";
    const LINE: usize = 2;

    fn cost(&self, slot: Slot) -> Rank {
        let [level, start, gain] = self.terms(slot);
        -(level - start + gain)
    }

    fn cell(&self, _: &State, slot: Slot) -> Figure {
        Figure { working: Some(self.sum(slot)), ..Figure::new(self.0.means.show(-self.cost(slot))) }
    }

    fn merit(&self, _: &State, bid: Bid) -> (Heading, String) {
        let meaning = "The task’s greatest dynamic level: static level − start + (mean run time − run time on that machine).";
        (Heading::defined("Dynamic level", meaning), self.0.means.show(-bid.cost))
    }

    fn sentence(&self, _: &State, bid: Bid, [task, machine, level]: [Phrase; 3]) -> Sentence {
        say(
            "{} on {} has the greatest dynamic level. That is its static level, minus its start, plus the time that this machine saves against the mean: {} = {}.",
            [task, machine, plain(self.sum(bid.slot)), level],
        )
    }

    fn ranks(&self) -> Option<&dyn Groundwork> {
        Some(&self.0)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "dls",
        name: "DLS",
        family: LIST,
        idea: "Dynamic level scheduling favours a long path ahead, an early start and a fast machine.",
        source: "After Sih and Lee 1993",
        addition: true,
        can: Abilities::RULE,
        complexity: QUEUED,
        pseudocode: &[
            "compute each task’s static level: its longest path to the exit, in mean run times only",
            "try every ready task on every machine",
            "  choose the pair with the greatest dynamic level: static level − start + (mean run time − run time there)",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |problem, _| Box::new(Dls(Ranks::new(Means::new(problem), Kind::Static))),
};
