//! What Butt's three schedulers share: tasks in order of release, their parents by arrival, and the machines' loads.

use std::cmp::Reverse;

use crate::base::explanation::{Figure, Heading, listed, plain, say};
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::labs::graph::choice::Choice;
use crate::labs::graph::dag::Link;
use crate::labs::graph::state::{Placing, State};
use crate::machines::reasoned::Reasoned;

pub const BY_RELEASE_LINE: &str =
    "take the task that is released first; a task is released when its last parent ends";

pub fn next(state: &State) -> usize {
    let next = state.ready_tasks().next().expect("a task is ready");
    state.favoured.filter(|&task| state.release(task) == state.release(next)).unwrap_or(next)
}

/// The thesis's RPT: how long after the task's release the machine is free. Its waits for data count too.
pub fn backlog(state: &State, task: usize, machine: usize) -> Ticks {
    (state.timelines[machine].free - state.release(task)).max(0)
}

/// By end plus one hop, latest first, as in the thesis's program. Its prose ranks them by co-level.
pub fn parents(state: &State, task: usize) -> Vec<Slot> {
    let arrival =
        |link: &Link| state.placed[link.task].map(|slot| (slot.end + state.problem.one_hop[link.edge], slot));
    let mut parents: Vec<_> = state.problem.dag.parents(task).iter().filter_map(arrival).collect();
    parents.sort_by_key(|&(at, _)| Reverse(at));
    parents.into_iter().map(|(_, slot)| slot).collect()
}

pub fn by_backlog(state: &State, slot: Slot) -> Choice<'_> {
    let heading = Heading::defined(
        "Backlog",
        "The time from the end of the task’s last parent until the machine is free.",
    );
    Choice::new(state, slot, Placing::Appended).by(heading, |offer| {
        let backlog = backlog(state, offer.task, offer.machine);
        (backlog.into(), Figure::new(state.problem.show(backlog)))
    })
}

/// Adds any tie for the earliest release.
pub fn with_rivals(state: &State, mut reasoned: Reasoned) -> Reasoned {
    let problem = &state.problem;
    let task = next(state);
    let released = |task| [plain(problem.name(task)), plain(problem.show(state.release(task)))];
    reasoned.objection = state.favoured.map(released).map(|[own, at]| {
        let [best, sooner] = released(task);
        say("{} is released at time {}, while {} is released at time {}.", [own, at, best, sooner])
    });
    let tied = state.ready_tasks().skip(1).take_while(|&other| state.release(other) == state.release(task));
    let tied: Vec<_> = tied.map(|other| problem.name(other)).collect();
    if !tied.is_empty() {
        let phrases =
            [plain(listed(&tied)), plain(problem.show(state.release(task))), plain(problem.name(task))];
        reasoned.explanation.ties.insert(
            0,
            say("{} could go next too, with a release at time {}, but {} comes first in the table.", phrases),
        );
    }
    reasoned
}
