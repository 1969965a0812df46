//! Critical path on a processor (Topcuoglu, Hariri and Wu 2002).
//!
//! The paper finds the path by equal priorities, which can take a short cut between two critical tasks, or
//! two paths at once. We follow the children that attain the upward rank.

use std::sync::Arc;

use super::{INSERTION, LINEAR, LIST, TIES_AMONG_READY, TOPCUOGLU, placing};
use crate::base::explanation::{Explanation, Sentence, listed, listed_of, plain, say, strong};
use crate::base::ordering::OrderBy;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::{Choice, path_in_words};
use crate::labs::graph::method::Worked;
use crate::labs::graph::method::{Badges, Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::priorities::Priorities;
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::ranks::{Kind, Means, Ranks};
use crate::labs::graph::state::{Placing, State};
use crate::machines::problem::possible;
use crate::machines::reasoned::Reasoned;

/// The longest way to the task's start. [`Ranks`] works each out only once.
#[cfg(test)]
pub fn downward_rank(means: &Means, task: usize) -> crate::labs::graph::ranks::Rank {
    let ways = means.problem.dag.parents(task).iter().map(|parent| {
        downward_rank(means, parent.task) + means.time[parent.task] + means.transfer(parent.edge)
    });
    ways.max().unwrap_or(0)
}

struct Cpop {
    up: Ranks,
    down: Ranks,
    priorities: Priorities,
    path: Vec<usize>,
    is_critical: Vec<bool>,
    /// The path's total time on each machine that can run all of it, with that machine. The least comes first.
    totals: Vec<(Ticks, usize)>,
    placing: Placing,
}

impl Cpop {
    fn new(problem: &Arc<GraphProblem>, placing: Placing) -> Self {
        let up = Ranks::new(Means::new(problem), Kind::Upward);
        let down = Ranks::new(up.means.clone(), Kind::Downward);
        let priorities = Priorities::new(
            problem,
            up.values.iter().zip(&down.values).map(|(up, down)| up + down).collect(),
        );
        let path = up.critical_path();
        let mut is_critical = vec![false; problem.tasks()];
        path.iter().for_each(|&task| is_critical[task] = true);
        let total = |machine| {
            path.iter()
                .map(|&task| Some(problem.time(task, machine)).filter(|&time| possible(time)))
                .sum::<Option<Ticks>>()
        };
        let mut totals: Vec<_> =
            (0..problem.machines()).filter_map(|machine| Some((total(machine)?, machine))).collect();
        totals.order_by(|&total| total);
        Self { up, down, priorities, path, is_critical, totals, placing }
    }

    /// The path's least total time, and the machine with it. `None` if no machine can run the whole path.
    fn pinned(&self) -> Option<(Ticks, usize)> {
        self.totals.first().copied()
    }

    fn path_and_totals(&self) -> Sentence {
        let problem = &self.up.means.problem;
        let total = |&(total, machine): &(Ticks, usize)| {
            format!("{} on {}", problem.show(total), problem.machine_name(machine))
        };
        let totals: Vec<_> = self.totals.iter().take(4).map(total).collect();
        say(
            "The critical path is {}. Its run times add up to {}.",
            [plain(path_in_words(problem, &self.path)), plain(listed_of(&totals, self.totals.len()))],
        )
    }

    fn priority(&self, task: usize) -> String {
        self.up.means.show(self.priorities.keys[task])
    }
}

impl Scheduler for Cpop {
    fn decide(&self, state: &State) -> Decision {
        let task = self.priorities.next(state);
        match self.pinned().filter(|_| self.is_critical[task]) {
            Some((_, machine)) => state.offer(task, machine, self.placing).into(),
            None => state.earliest_finish(task, self.placing).into(),
        }
    }

    fn explain(&self, state: &State) -> Reasoned {
        let choice = Choice::new(state, self.decide(state).slot, self.placing);
        let priority = self.priority(choice.slot.task);
        let reasoned = match self.pinned().filter(|_| self.is_critical[choice.slot.task]) {
            Some((total, _)) => {
                let phrases =
                    [choice.task(), plain(priority), choice.machine(), plain(state.problem.show(total))];
                let template = "{} has the highest priority, {}, and is on the critical path. So it goes to {}, where the run times of that path have the least sum, {}.";
                let mut reasoned = choice.tie_rule(None).because(2, say(template, phrases));
                reasoned.explanation.remarks.insert(0, self.path_and_totals());
                reasoned
            }
            None => choice.soonest(3, "priority", priority),
        };
        self.priorities.with_rivals(state, reasoned, |task| self.priority(task))
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        Some(self)
    }

    fn remark(&self) -> Option<String> {
        let problem = &self.up.means.problem;
        let path: Vec<_> = self.path.iter().map(|&task| problem.name(task)).collect();
        (!path.is_empty()).then(|| match self.pinned() {
            Some((_, machine)) => {
                format!("The critical path ({}) runs on {}.", listed(&path), problem.machine_name(machine))
            }
            None => "No machine can run the whole critical path.".into(),
        })
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "cpop",
        name: "CPOP",
        family: LIST,
        idea: "Critical path on a processor keeps the longest path on one machine.",
        source: TOPCUOGLU,
        addition: false,
        can: Abilities::RULE,
        complexity: LINEAR,
        pseudocode: &[
            "priority = upward rank (the longest path from the task’s start to the exit) + downward rank (from the entry to its start), in mean run times and transfers",
            "take the ready task of highest priority",
            "  if it is on the critical (longest) path, use the machine that runs that path fastest",
            "  otherwise put it where it finishes soonest",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[INSERTION],
    },
    effort: Effort::OneTask,
    start: |problem, settings| Box::new(Cpop::new(problem, placing(settings))),
};

/// First the upward ranks, and then the downward ones.
impl Groundwork for Cpop {
    fn steps(&self) -> usize {
        2 * self.up.steps()
    }

    fn explain(&self, step: usize) -> (usize, Explanation) {
        if step <= self.up.steps() {
            return self.up.explain(step);
        }
        let (task, mut explanation) = self.down.explain(step - self.up.steps());
        let [up, down] = [&self.up, &self.down].map(|ranks| plain(ranks.means.show(ranks.values[task])));
        explanation.remarks.push(say(
            "Its priority is its upward rank plus its downward rank: {} + {} = {}.",
            [up, down, strong(self.priority(task))],
        ));
        (task, explanation)
    }

    fn figure(&self, step: usize) -> Option<Worked> {
        if step <= self.up.steps() { self.up.figure(step) } else { self.down.figure(step - self.up.steps()) }
    }

    fn badges(&self, step: usize) -> Badges<'_> {
        let ups = step.min(self.up.steps());
        let means = &self.up.means;
        Box::new(move |task| match self.down.is_known(task, step - ups) {
            true => Some(means.badge(self.priorities.keys[task])),
            false => self.up.is_known(task, ups).then(|| format!("↑{}", means.badge(self.up.values[task]))),
        })
    }
}
