//! Heterogeneous earliest finish time (Topcuoglu, Hariri and Wu 2002).

use std::cmp::Reverse;
use std::sync::Arc;

use super::{INSERTION, LINEAR, LIST, TIES_AMONG_READY, TOPCUOGLU, placing};
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::Choice;
use crate::labs::graph::method::{Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::priorities::Priorities;
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::ranks::{Kind, Means, Rank, Ranks};
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::reasoned::Reasoned;

/// A task's upward rank is its mean time, and then its longest path to the exit through one of its children.
pub fn upward_ranks(means: &Means) -> Vec<Rank> {
    let dag = &means.problem.dag;
    let mut ranks = vec![0; dag.order.len()];
    for &task in dag.order.iter().rev() {
        let paths = dag.children(task).iter().map(|child| means.transfer(child.edge) + ranks[child.task]);
        ranks[task] = means.time[task] + paths.max().unwrap_or(0);
    }
    ranks
}

/// This is the algorithm of the paper's Figure 2. The searches start from its schedule.
///
/// [`ByRank`] makes the same decisions one at a time, so that a run can be paused and explained.
pub fn schedule(problem: &Arc<GraphProblem>) -> Vec<Slot> {
    let ranks = upward_ranks(&Means::new(problem));
    let by_falling_rank = Priorities::new(problem, ranks).order;
    let mut state = State::after(problem, &[]);
    let mut slots = Vec::new();
    for task in by_falling_rank {
        let slot = earliest_finish(&state, task, Placing::Inserted);
        state.record(slot);
        slots.push(slot);
    }
    slots
}

/// The ready task of highest rank goes next. A student's choice wins a tie.
pub fn next_task(state: &State, ranks: &[Rank]) -> usize {
    least(state.ready_tasks(), |&task| (Reverse(ranks[task]), Some(task) != state.favoured, task))
}

/// It goes to the machine on which it ends soonest.
pub fn earliest_finish(state: &State, task: usize, placing: Placing) -> Slot {
    least(state.offers(task, placing), |slot| slot.end)
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "heft",
        name: "HEFT",
        family: LIST,
        idea: "Heterogeneous earliest finish time places tasks with a long path first.",
        source: TOPCUOGLU,
        addition: false,
        can: Abilities::RULE,
        complexity: LINEAR,
        pseudocode: &[
            "compute each task’s upward rank: its mean run time + the largest (mean transfer + upward rank) among its children",
            "take the ready task of highest upward rank",
            "  put it on the machine with the earliest finish time",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[INSERTION],
    },
    effort: Effort::OneTask,
    start: |problem, settings| Box::new(ByRank::new(problem, Kind::Upward, placing(settings))),
};

pub struct ByRank {
    pub ranks: Ranks,
    pub priorities: Priorities,
    pub placing: Placing,
}

impl ByRank {
    pub fn new(problem: &Arc<GraphProblem>, kind: Kind, placing: Placing) -> Self {
        let ranks = Ranks::new(Means::new(problem), kind);
        Self { priorities: Priorities::new(problem, ranks.values.clone()), ranks, placing }
    }

    pub fn rank(&self, task: usize) -> String {
        self.ranks.means.show(self.ranks.values[task])
    }

    pub fn tell(&self, state: &State, choice: Choice) -> Reasoned {
        let rank = self.rank(choice.slot.task);
        self.priorities.with_rivals(state, choice.soonest(2, self.ranks.noun(), rank), |task| self.rank(task))
    }
}

/// It decides by the tuned forms, and explains by the plain ones.
impl Scheduler for ByRank {
    fn decide(&self, state: &State) -> Decision {
        state.earliest_finish(self.priorities.next(state), self.placing).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let slot = earliest_finish(state, next_task(state, &self.ranks.values), self.placing);
        self.tell(state, Choice::new(state, slot, self.placing))
    }

    fn deciding_ranks(&self) -> Option<&Ranks> {
        Some(&self.ranks)
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        Some(&self.ranks)
    }
}
