//! Butt's precedence-constrained scheduler (Butt 1993, chapter 5).
//!
//! The thesis's prose tests the backlog alone against the threshold. We follow its program, which adds the
//! task's own time, and falls back on the simple rule.

use std::sync::Arc;

use super::butt_simple::{Simple, TIES};
use super::release::{BY_RELEASE_LINE, backlog, by_backlog, next, parents, with_rivals};
use super::{BUTT, BY_RELEASE};
use crate::base::explanation::{listed, plain, say, strong};
use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::base::time::significant;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::method::{Decision, Effort, Method, Scheduler};
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::ranks::{Means, Rank};
use crate::labs::graph::state::{Placing, State};
use crate::machines::problem::possible;
use crate::machines::reasoned::Reasoned;

struct Precedence {
    means: Means,
    /// The thesis's LT, rounded down, which changes no comparison with a whole number.
    threshold: Rank,
}

impl Precedence {
    fn new(problem: &Arc<GraphProblem>) -> Self {
        let means = Means::new(problem);
        let tasks = problem.tasks().max(1);
        let each_level = tasks / problem.dag.levels().count().max(1) / problem.machines();
        let all = means.time.iter().sum::<Rank>();
        let longest = means.time.iter().copied().max().unwrap_or(0);
        Self { threshold: all * each_level as Rank / tasks as Rank + longest, means }
    }

    fn joined(&self, state: &State, task: usize) -> Option<Slot> {
        let load = |machine| backlog(state, task, machine) + state.problem.time(task, machine);
        parents(state, task)
            .into_iter()
            .find(|parent| self.means.of_ticks(load(parent.machine)) <= self.threshold)
    }
}

/// Lists what the task would bring each parent's machine to.
fn loads_tried(state: &State, task: usize) -> String {
    let problem = &state.problem;
    let mut machines: Vec<_> = parents(state, task).iter().map(|parent| parent.machine).collect();
    machines.order_by(|&machine| machine);
    machines.dedup();
    let load = |&machine: &usize| {
        let name = problem.machine_name(machine);
        let time = problem.time(task, machine);
        match possible(time) {
            true => format!(
                "it is {} + {} on {name}",
                problem.show(backlog(state, task, machine)),
                problem.show(time)
            ),
            false => format!("{name} cannot run it"),
        }
    };
    listed(&machines.iter().map(load).collect::<Vec<_>>())
}

pub fn joins_a_parent(state: &State, task: usize) -> bool {
    Precedence::new(&state.problem).joined(state, task).is_some()
}

impl Scheduler for Precedence {
    fn decide(&self, state: &State) -> Decision {
        let task = next(state);
        self.joined(state, task).map_or_else(
            || Simple.decide(state),
            |parent| state.offer(task, parent.machine, Placing::Appended).into(),
        )
    }

    fn explain(&self, state: &State) -> Reasoned {
        let slot = self.decide(state).slot;
        let problem = &state.problem;
        let threshold = plain(self.means.show(self.threshold));
        let Some(parent) = self.joined(state, slot.task) else {
            let mut reasoned = Simple.explain(state);
            reasoned.explanation.line = 2;
            if !problem.dag.parents(slot.task).is_empty() {
                reasoned.explanation.remarks.insert(
                    0,
                    say("No parent’s machine can keep the backlog + the run time within the threshold of {}: {}.", [threshold, plain(loads_tried(state, slot.task))]),
                );
            }
            return reasoned;
        };
        let choice = by_backlog(state, slot).tie_rule(None);
        let sum = format!(
            "{} + {}",
            problem.show(backlog(state, slot.task, slot.machine)),
            problem.show(slot.end - slot.start)
        );
        let phrases =
            [choice.task(), strong(problem.name(parent.task)), choice.machine(), plain(sum), threshold];
        with_rivals(state, choice.because(1, say("{} joins its parent {} on {}. The backlog there plus its run time is {}, which is within the threshold of {}.", phrases)))
    }

    fn remark(&self) -> Option<String> {
        let means = &self.means;
        let problem = &means.problem;
        let tasks = problem.tasks();
        let levels = problem.dag.levels().count();
        let longest = means.time.iter().copied().max()?;
        Some(format!(
            "Threshold = mean time × ⌊tasks ÷ levels ÷ machines⌋ + longest mean time = {} × ⌊{tasks} ÷ {levels} ÷ {}⌋ + {} = {}. ⌊ ⌋ rounds down.",
            significant(means.float(means.time.iter().sum()) / tasks as f64, 5),
            problem.machines(),
            means.show(longest),
            means.show(self.threshold)
        ))
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "butt-precedence",
        name: "Precedence",
        family: BY_RELEASE,
        idea: "A task stays with a parent to save the transfer, unless that machine is busy.",
        source: BUTT,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(edges + tasks × machines)",
        pseudocode: &[
            BY_RELEASE_LINE,
            "  try its parents’ machines, from the parent whose data comes last; use one if its backlog + the run time ≤ the threshold",
            "  otherwise use the machine with the least backlog: the time from the release until it is free",
        ],
        ties: TIES,
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |problem, _| Box::new(Precedence::new(problem)),
};
