//! XSufferage, as the lecture states it: Sufferage between clusters. Two like machines in one cluster hide
//! how much a task would lose by leaving it.
//!
//! Ours: with a single cluster, the gap is between machines.

use super::{ALL_AT_ONCE, FIRST_TASK, sufferage};
use crate::base::explanation::{plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::bag::explain::{Moment, TaskChoice};
use crate::labs::bag::priority::Priority;
use crate::labs::bag::rule::{Effort, Heuristic, Move};
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;
use crate::machines::state::{Finish, State};

/// The waiting task with the widest gap between its two best clusters goes to its best machine.
pub fn next(problem: &TableProblem, state: &State) -> Move {
    let task =
        state.waiting().min_by_key(|&task| -sufferage::gap(finishes(problem, state, task))).unwrap_or(0);
    Move::Place { task, machine: state.earliest_finish(problem, task).machine }
}

/// The task's earliest finish, and its earliest in any other cluster.
pub fn finishes(problem: &TableProblem, state: &State, task: usize) -> (Finish, Option<Finish>) {
    state.two_earliest_by(problem, task, |machine| problem.grid.cluster_of[machine])
}

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "xsufferage",
        name: "XSufferage",
        family: ALL_AT_ONCE,
        idea: "The task that would suffer most outside its best cluster goes first.",
        source: sufferage::HEURISTIC.about.source,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(tasks² × machines)",
        pseudocode: &[
            "while some tasks are waiting",
            "  find each task’s earliest finish in each cluster; its sufferage is the second-best of these − the best",
            "  take the task with the largest sufferage",
            "  put it on its best machine",
            "a task first waits for its files; a cluster fetches one at a time, in size ÷ bandwidth",
        ],
        ties: FIRST_TASK,
        parameters: &[],
    },
    effort: Effort::AllTasks,
    start: |problem, settings| match has_clusters(problem) {
        true => Box::new(next),
        false => (sufferage::HEURISTIC.start)(problem, settings),
    },
    explain,
};

fn has_clusters(problem: &TableProblem) -> bool {
    (2..problem.machines()).contains(&problem.grid.names.len())
}

fn explain(moment: &Moment) -> Reasoned {
    let problem = moment.problem;
    if !has_clusters(problem) {
        let mut reasoned = (sufferage::HEURISTIC.explain)(moment);
        let why = if problem.grid.names.len() == 1 {
            "there is one cluster"
        } else {
            "each machine is its own cluster"
        };
        reasoned.explanation.remarks.push(say("Since {}, this is plain Sufferage.", [plain(why)]));
        return reasoned;
    }
    let choice = TaskChoice::new(moment, Priority::WidestClusterGap);
    let slot = choice.slot;
    let cluster = |machine: usize| &problem.grid.names[problem.grid.cluster_of[machine]];
    let [task, home, machine, end] =
        [moment.task(slot), strong(cluster(slot.machine)), moment.machine(slot), moment.time(slot.end)];
    let sentence = match finishes(problem, &moment.state, slot.task).1 {
        Some(second) => {
            let later = plain(problem.scale.show(second.time));
            let gap = moment.time(second.time - slot.end);
            say(
                "{} has most to lose. In cluster {} it would finish on {} at {}. In its second-best cluster, {}, it would finish at {}. So its sufferage is {}.",
                [task, home, machine, end, plain(cluster(second.machine)), later, gap],
            )
        }
        None => say(
            "{} has most to lose, since only cluster {} can run it. It finishes on {} at {}.",
            [task, home, machine, end],
        ),
    };
    choice.because(2, sentence)
}
