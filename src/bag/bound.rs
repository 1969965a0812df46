//! A proved lower bound on the makespan, with its reason.

use super::problem::Problem;
use super::rule::State;
use crate::explanation::{Sentence, plain, say, strong};
use crate::time::Ticks;

pub struct Bound {
    pub time: Ticks,
    pub reason: Sentence,
}

/// The larger of two bounds: the slowest task on its own, and all the work shared out evenly.
pub fn lower_bound(problem: &Problem) -> Bound {
    let show = |ticks| problem.scale.brief(ticks);
    let start = State::after(problem, &[]);
    let all_ready = problem.ready.iter().all(|&ready| ready == 0);
    let earliest =
        |task| if all_ready { problem.least_time(task) } else { start.earliest_finish(problem, task).time };
    let alone = (0..problem.tasks()).rev().map(|task| (task, earliest(task)));
    let Some((task, time)) = alone.max_by_key(|&(_, time)| time) else {
        return Bound { time: 0, reason: say("With no tasks, there is nothing to wait for.", []) };
    };
    let work = (0..problem.tasks()).map(|task| problem.least_time(task)).sum();
    let shared = shared_evenly(work, &problem.ready);
    if time >= shared {
        let phrases = [strong(show(time)), plain(problem.task_name(task))];
        return Bound {
            time,
            reason: say("No schedule beats {}: even alone, {} cannot end sooner.", phrases),
        };
    }
    let reason = say(
        "No schedule beats {}: at their fastest the tasks add up to {}, too much for the machines to finish sooner.",
        [strong(show(shared)), plain(show(work))],
    );
    Bound { time: shared, reason }
}

/// The first tick by which the machines could have done `work` between them. Rounding up is sound,
/// since some optimal schedule ends on a tick.
fn shared_evenly(work: Ticks, ready: &[Ticks]) -> Ticks {
    let mut ready = ready.to_vec();
    ready.sort_unstable();
    let mut total = work as u128;
    // The work is best left to the machines that are ready first; try each number of them.
    let levels = ready.iter().zip(1..).map(|(&ready, machines)| {
        total += ready as u128;
        total.div_ceil(machines) as Ticks
    });
    levels.min().unwrap_or(0)
}
