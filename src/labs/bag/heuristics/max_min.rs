//! Max-min (Braun et al. 2001, section 3.2).
//!
//! The plain rule works out every waiting task's earliest finish in every round. But a task's finish
//! on any one machine is a ceiling on its earliest, so a task whose ceiling does not beat the leader
//! can be passed over. A test shows that the decisions are the same.

use std::cmp::Reverse;

use super::{ALL_AT_ONCE, BRAUN, FIRST_TASK, lpt};
use crate::base::explanation::{plain, say};
use crate::base::parameter::Settings;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::bag::explain::{Moment, TaskChoice};
use crate::labs::bag::priority::Priority;
use crate::labs::bag::rule::{Effort, Heuristic, Move, Rule};
use crate::machines::problem::Problem;
use crate::machines::reasoned::Reasoned;

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "max-min",
        name: "Max-min",
        family: ALL_AT_ONCE,
        idea: "Place first whatever will finish last, so that short tasks can run beside it.",
        source: BRAUN,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(tasks² × machines)",
        pseudocode: &[
            "while tasks are waiting",
            "  find each one’s earliest finish",
            "  take the task with the largest",
            "  put it on that machine",
        ],
        ties: FIRST_TASK,
        parameters: &[],
    },
    effort: Effort::AllTasks,
    start,
    explain,
};

/// A waiting task, with the machine that was best for it when it was last looked at.
struct Waiting {
    task: usize,
    machine: usize,
    run_time: Ticks,
}

fn start(problem: &Problem, _: &Settings) -> Rule {
    if problem.grid.has_transfers {
        return Priority::LatestFinish.rule();
    }
    // Long tasks come first so that a strong leader is found early.
    let mut waiting: Vec<_> = (lpt::longest_first(problem).into_iter())
        .map(|task| Waiting { task, machine: 0, run_time: problem.times(task)[0] })
        .collect();
    Box::new(move |problem, state| {
        // On similar machines the best one changes every round, to whichever is free soonest.
        let idlest = (0..problem.machines()).min_by_key(|&machine| state.free[machine]).unwrap_or(0);
        let (mut leader, mut to_beat) = (0, (Ticks::MIN, Reverse(0)));
        for (position, entry) in waiting.iter_mut().enumerate() {
            let task = entry.task;
            let beats = |finish: Ticks| (finish, Reverse(task)) > to_beat;
            if beats(state.free[entry.machine] + entry.run_time)
                && beats(state.finish(problem, task, idlest).time)
            {
                let best = state.earliest_finish(problem, task);
                *entry = Waiting { task, machine: best.machine, run_time: problem.times(task)[best.machine] };
                if beats(best.time) {
                    (leader, to_beat) = (position, (best.time, Reverse(task)));
                }
            }
        }
        let Waiting { task, machine, .. } = waiting.remove(leader);
        Move::Place { task, machine }
    })
}

fn explain(moment: &Moment) -> Reasoned {
    let choice = TaskChoice::new(moment, Priority::LatestFinish);
    let slot = choice.slot;
    let sentence = say(
        "Of the {} waiting tasks, {} would finish last even on its best machine, {}: at {} = {}.",
        [
            plain(choice.waiting()),
            moment.task(slot),
            moment.machine(slot),
            moment.sum(slot),
            moment.time(slot.end),
        ],
    );
    choice.because(2, sentence)
}
