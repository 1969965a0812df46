//! A proved lower bound on the makespan, with its reason.

use serde::{Deserialize, Serialize};

use super::prices::Prices;
use super::problem::Problem;
use super::rule::{State, usable};
use crate::explanation::{Sentence, plain, say, strong};
use crate::time::Ticks;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bound {
    pub time: Ticks,
    pub reason: Sentence,
    /// Whether some schedule without copies is known to meet it.
    pub is_optimum: bool,
}

impl Bound {
    pub fn new(time: Ticks, reason: Sentence) -> Self {
        Self { time, reason, is_optimum: false }
    }

    pub fn noun(&self) -> &'static str {
        if self.is_optimum { "optimum" } else { "lower bound" }
    }

    /// Once a search has proved this makespan optimal.
    pub fn searched(self, problem: &Problem, optimum: Ticks) -> Self {
        if optimum == self.time {
            return Self { is_optimum: true, ..self };
        }
        let reason = say(
            "No schedule without copies or preemption beats {}: a search has ruled them all out.",
            [strong(problem.scale.brief(optimum))],
        );
        Self { time: optimum, reason, is_optimum: true }
    }
}

/// The larger of `known` and the bound that these prices give.
pub fn priced_bound(problem: &Problem, prices: &Prices, known: Bound) -> Bound {
    let whole = prices.whole();
    let cost = |machine: usize, time: Ticks| whole[machine] as u128 * time as u128;
    let cheapest =
        |task| usable(problem, task).map(|machine| cost(machine, problem.times(task)[machine])).min();
    let waits = prices.waits.iter().enumerate().map(|(machine, &wait)| cost(machine, wait));
    let total: u128 = (0..problem.tasks()).filter_map(cheapest).chain(waits).sum();
    let time = total.div_ceil((0..whole.len()).map(|machine| cost(machine, 1)).sum()) as Ticks;
    let mut bound = match time > known.time {
        true => Bound::new(
            time,
            say(
                "No schedule beats {}: with a price on each machine’s time, the tasks cost as much, even at their cheapest, as all machines running until then.",
                [strong(problem.scale.brief(time))],
            ),
        ),
        false => known,
    };
    if problem.grid.has_transfers || problem.planning.is_some() {
        bound.reason.0.push(plain(" This bound cannot account for files or background load."));
    }
    bound
}

/// The strongest that can be had without a search.
pub fn strong_bound(problem: &Problem, known: Bound) -> Bound {
    let mut prices = Prices::new(problem);
    while prices.advance(problem) {}
    priced_bound(problem, &prices, known)
}

/// The larger of two bounds: the slowest task on its own, and all the work shared out evenly.
pub fn quick_bound(problem: &Problem) -> Bound {
    let show = |ticks| problem.scale.brief(ticks);
    let start = State::after(problem, &[]);
    let all_ready = problem.ready.iter().all(|&ready| ready == 0);
    let earliest =
        |task| if all_ready { problem.least_time(task) } else { start.earliest_finish(problem, task).time };
    let alone = (0..problem.tasks()).rev().map(|task| (task, earliest(task)));
    let Some((task, time)) = alone.max_by_key(|&(_, time)| time) else {
        return Bound::new(0, say("With no tasks, there is nothing to wait for.", []));
    };
    let work = (0..problem.tasks()).map(|task| problem.least_time(task)).sum();
    let shared = shared_evenly(work, &problem.ready);
    if time >= shared {
        let phrases = [strong(show(time)), plain(problem.task_name(task))];
        return Bound::new(time, say("No schedule beats {}: even alone, {} cannot end sooner.", phrases));
    }
    let reason = say(
        "No schedule beats {}: at their fastest the tasks add up to {}, too much for the machines to finish sooner.",
        [strong(show(shared)), plain(show(work))],
    );
    Bound::new(shared, reason)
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
