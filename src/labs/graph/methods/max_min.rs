//! Max-min, one level of the graph at a time (the lecture).

use super::{BY_LEVEL, QUADRATIC, TIES};
use crate::base::explanation::{Heading, Phrase, Sentence, say};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::contest::{Bid, Contest};
use crate::labs::graph::method::{Effort, Method};
use crate::labs::graph::ranks::Rank;
use crate::labs::graph::state::State;
use crate::machines::weighing::Claim;

struct MaxMin;

impl Contest for MaxMin {
    const BY_LEVEL: bool = true;
    const CLAIM: Option<Claim> = Some(Claim::LatestFinish);
    const LINE: usize = 2;

    fn key(&self, bid: Bid) -> (Rank, Rank) {
        (-bid.cost, 0)
    }

    fn merit(&self, state: &State, bid: Bid) -> (Heading, String) {
        (Heading::new("Earliest"), state.problem.show(bid.slot.end))
    }

    fn sentence(&self, _: &State, _: Bid, phrases: [Phrase; 3]) -> Sentence {
        say("Of its level, {} finishes latest even at best, so it goes first: to {}, until {}.", phrases)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "max-min",
        name: "Max-min",
        family: BY_LEVEL,
        idea: "Within a level, place first the task that will finish last even at best.",
        source: "The lecture",
        addition: false,
        can: Abilities::RULE,
        complexity: QUADRATIC,
        pseudocode: &[
            "for each level, while a task of it waits",
            "  find each one’s earliest finish",
            "  place the task where that is largest",
        ],
        ties: TIES,
        parameters: &[],
    },
    effort: Effort::ReadyTasks,
    start: |_, _| Box::new(MaxMin),
};
