//! HEFT with copies of parents. The lecture names the family; this rule is ours.

use super::heft::ByRank;
use super::{SAVING, TIES_AMONG_READY};
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::graph::choice::Choice;
use crate::labs::graph::method::{Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::ranks::Kind;
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::problem::possible;
use crate::machines::reasoned::Reasoned;

struct Duplication(ByRank);

/// The earliest slot on the machine that keeps clear of the planned copies too.
fn beside(state: &State, task: usize, machine: usize, planned: &[Slot]) -> Slot {
    let mut earliest = state.data_in(task, machine, planned);
    let time = state.problem.time(task, machine);
    loop {
        let start = state.timelines[machine].fit(earliest, time);
        match planned.iter().find(|copy| copy.start < start + time && start < copy.end) {
            Some(copy) => earliest = copy.end,
            None => return Slot { task, machine, start, end: start + time },
        }
    }
}

fn with_copies(state: &State, task: usize, machine: usize) -> Decision {
    let mut best = Decision::from(beside(state, task, machine, &[]));
    while let Some((_, parent)) = state.last_delivery(task, machine, &best.copies)
        && parent.machine != machine
        && possible(state.problem.time(parent.task, machine))
    {
        best.copies.push(beside(state, parent.task, machine, &best.copies));
        let slot = beside(state, task, machine, &best.copies);
        if slot.end >= best.slot.end {
            best.copies.pop();
            break;
        }
        best.slot = slot;
    }
    best
}

impl Duplication {
    fn offers(&self, state: &State) -> impl Iterator<Item = Decision> {
        let task = self.0.priorities.next(state);
        state.problem.usable(task).map(move |machine| with_copies(state, task, machine))
    }
}

impl Scheduler for Duplication {
    fn decide(&self, state: &State) -> Decision {
        least(self.offers(state), |offer| offer.slot.end)
    }

    fn explain(&self, state: &State) -> Reasoned {
        self.0.tell(state, Choice::among(state, self.decide(state).slot, self.offers(state)))
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        self.0.groundwork()
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "duplication",
        name: "Duplication",
        family: SAVING,
        idea: "Running a parent a second time can be quicker than waiting for its data.",
        source: "Our rule, for a family that the lecture names",
        addition: true,
        can: Abilities::within(Model::Copying),
        complexity: "O(edges × machines × copies)",
        pseudocode: &[
            "take the ready task of highest upward rank, as HEFT does",
            "  on each machine, copy the parent whose data comes last, as long as that makes the task finish sooner",
            "  put it on the machine with the earliest finish time",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |problem, _| Box::new(Duplication(ByRank::new(problem, Kind::Upward, Placing::Inserted))),
};
