//! The decisions of [`max_min::next`](crate::labs::bag::heuristics::max_min::next), made quickly.
//!
//! The plain rule works out every waiting task's earliest finish in every round. But a task's finish
//! on any one machine is a ceiling on its earliest, so a task whose ceiling does not beat the leader
//! can be passed over.

use std::cmp::Reverse;

use crate::base::time::Ticks;
use crate::labs::bag::heuristics::lpt;
use crate::labs::bag::rule::{Move, Rule};
use crate::machines::problem::Problem;

/// A waiting task, with the machine that was best for it when it was last looked at.
struct Waiting {
    task: usize,
    machine: usize,
    run_time: Ticks,
}

pub fn start(problem: &Problem) -> Rule {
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
