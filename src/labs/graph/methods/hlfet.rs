//! Highest level first with estimated times (Adam, Chandy and Dickson 1974), in its usual textbook form:
//! HEFT with ranks that leave the transfers out.

use super::heft::ByRank;
use super::{LINEAR, LIST, NO_INSERTION, TIES_AMONG_READY, placing};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::method::{Effort, Method};
use crate::labs::graph::ranks::Kind;
#[cfg(test)]
use crate::labs::graph::ranks::{Means, Rank};

/// It stands in for HEFT's upward rank. `Ranks` works each out only once.
#[cfg(test)]
pub fn static_level(means: &Means, task: usize) -> Rank {
    let ways = means.problem.dag.children(task).iter().map(|child| static_level(means, child.task));
    means.time[task] + ways.max().unwrap_or(0)
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "hlfet",
        name: "HLFET",
        family: LIST,
        idea: "Highest level first is like HEFT, but its priorities leave the transfers out.",
        source: "After Adam, Chandy and Dickson 1974",
        addition: true,
        can: Abilities::RULE,
        complexity: LINEAR,
        pseudocode: &[
            "compute each task’s static level: its longest path to the exit, in mean run times only",
            "take the ready task of highest static level",
            "  put it on the machine with the earliest finish time",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[NO_INSERTION],
    },
    effort: Effort::OneTask,
    start: |problem, settings| Box::new(ByRank::new(problem, Kind::Static, placing(settings))),
};
