//! The choices of [`heft::next_task`](super::methods::heft::next_task), all made beforehand with a heap.
//!
//! A plain sort will not do: a task may outrank its parent, or tie with one of no length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::GraphProblem;
use super::ranks::Rank;
use super::state::State;
use crate::base::explanation::{listed_of, plain, say};
use crate::base::ordering::OrderBy;
use crate::machines::reasoned::Reasoned;

pub struct Priorities {
    pub keys: Vec<Rank>,
    pub order: Vec<usize>,
}

impl Priorities {
    /// Ties go to the first task in the table.
    pub fn new(problem: &GraphProblem, keys: Vec<Rank>) -> Self {
        let mut missing: Vec<_> = (0..keys.len()).map(|task| problem.dag.parents(task).len()).collect();
        let entry = |task: usize| (keys[task], Reverse(task));
        let mut ready: BinaryHeap<_> =
            (0..keys.len()).filter(|&task| missing[task] == 0).map(entry).collect();
        let mut order = Vec::with_capacity(keys.len());
        while let Some((_, Reverse(task))) = ready.pop() {
            order.push(task);
            for child in problem.dag.children(task) {
                missing[child.task] -= 1;
                ready.extend((missing[child.task] == 0).then(|| entry(child.task)));
            }
        }
        Self { keys, order }
    }

    pub fn next(&self, state: &State) -> usize {
        if state.is_changed {
            return super::methods::heft::next_task(state, &self.keys);
        }
        let next = self.order[state.step];
        state.favoured.filter(|&task| self.keys[task] == self.keys[next]).unwrap_or(next)
    }

    /// Adds the other ready tasks, and any tie with them.
    pub fn with_rivals(
        &self,
        state: &State,
        mut reasoned: Reasoned,
        show: impl Fn(usize) -> String,
    ) -> Reasoned {
        let objection = |other| {
            let [own, best] = [other, self.next(state)]
                .map(|task| crate::base::explanation::strong(state.problem.name(task)));
            say(
                "{} has a priority of {}. {} has {}, and so comes first.",
                [own, plain(show(other)), best, plain(show(self.next(state)))],
            )
        };
        reasoned.objection = state.favoured.map(objection);
        let task = self.next(state);
        let problem = &state.problem;
        let told = &mut reasoned.explanation;
        let mut others: Vec<_> = state.ready_tasks().filter(|&other| other != task).collect();
        let count = others.len();
        let is_tied = |other: &&usize| self.keys[**other] == self.keys[task];
        let ties = others.iter().filter(is_tied).count();
        // Thousands may be ready, and only four are named.
        let standing = |&other: &usize| (Reverse(self.keys[other]), other);
        if count > 4 {
            others.select_nth_unstable_by_key(4, standing);
            others.truncate(4);
        }
        others.order_by(standing);
        let tied: Vec<_> = others.iter().take_while(is_tied).map(|&other| problem.name(other)).collect();
        if !tied.is_empty() {
            let phrases = [plain(listed_of(&tied, ties)), plain(show(task)), plain(problem.name(task))];
            told.ties.insert(
                0,
                say(
                    "{} could go next too, with the same priority of {}, but {} comes first in the table.",
                    phrases,
                ),
            );
        } else if !others.is_empty() {
            let texts: Vec<_> =
                others.iter().map(|&other| format!("{} ({})", problem.name(other), show(other))).collect();
            told.remarks.insert(
                0,
                say(
                    "Its priority puts it before {}.",
                    [plain(listed_of(&texts.iter().map(String::as_str).collect::<Vec<_>>(), count))],
                ),
            );
        }
        reasoned
    }
}
