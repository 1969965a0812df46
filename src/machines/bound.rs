//! A proved lower bound on the makespan, with its reason.

use std::sync::Arc;

use super::prices::Prices;
use super::problem::TableProblem;
use super::state::{State, usable};
use crate::base::explanation::{Sentence, plain, say, strong};
use crate::base::fraction::Fraction;
use crate::base::time::Ticks;
use crate::lab::bound::{Bound, Model, Prover};

/// A bound in the problem's ticks.
pub struct Floor {
    pub time: Ticks,
    reason: Sentence,
}

impl Floor {
    pub fn new(time: Ticks, reason: Sentence) -> Self {
        Self { time, reason }
    }

    pub fn bound(self, problem: &TableProblem) -> Bound {
        Bound::new(Model::Unbroken, problem.scale.value(self.time), self.reason)
    }
}

/// Once a search has proved this makespan optimal.
pub fn searched(problem: &TableProblem, known: Bound, optimum: Fraction) -> Bound {
    let reason = match optimum == known.time {
        true => known.reason,
        false => say(
            "Without copies or preemption, no schedule ends before time {}. A search has ruled them all out.",
            [strong(problem.scale.at_least(problem.scale.count(optimum)))],
        ),
    };
    Bound { time: optimum, reason, is_optimum: true, ..known }
}

/// The larger of `known` and the bound that these prices give.
pub fn priced_bound(problem: &TableProblem, prices: &Prices, known: Floor) -> Floor {
    let whole = prices.whole();
    let cost = |machine: usize, time: Ticks| whole[machine] as u128 * time as u128;
    let cheapest =
        |task| usable(problem, task).map(|machine| cost(machine, problem.times(task)[machine])).min();
    let waits = prices.waits.iter().enumerate().map(|(machine, &wait)| cost(machine, wait));
    let total: u128 = (0..problem.tasks()).filter_map(cheapest).chain(waits).sum();
    let time = total.div_ceil((0..whole.len()).map(|machine| cost(machine, 1)).sum()) as Ticks;
    let time = rounded_up(problem, time);
    let mut bound = match time > known.time {
        true => Floor::new(
            time,
            say(
                "No schedule ends before time {}. This bound comes from an easier problem, in which tasks may be split between machines.",
                [strong(problem.scale.at_least(time))],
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
pub fn prover<P: 'static>(problem: Arc<P>, table: fn(&P) -> &TableProblem, quick: fn(&P) -> Floor) -> Prover {
    let mut prices = None;
    Box::new(move || {
        let table = table(&problem);
        let prices = prices.get_or_insert_with(|| Prices::new(table));
        (!prices.advance(table)).then(|| priced_bound(table, prices, quick(&problem)).bound(table))
    })
}

/// The larger of two bounds: the slowest task on its own, and all the work shared out evenly.
pub fn quick_bound(problem: &TableProblem) -> Floor {
    let show = |ticks| problem.scale.at_least(ticks);
    let start = State::after(problem, &[]);
    let all_ready = problem.ready.iter().all(|&ready| ready == 0);
    let earliest =
        |task| if all_ready { problem.least_time(task) } else { start.earliest_finish(problem, task).time };
    let alone = (0..problem.tasks()).rev().map(|task| (task, earliest(task)));
    let Some((task, time)) = alone.max_by_key(|&(_, time)| time) else {
        return Floor::new(0, say("With no tasks, there is nothing to wait for.", []));
    };
    let work = (0..problem.tasks()).map(|task| problem.least_time(task)).sum();
    let shared = rounded_up(problem, shared_evenly(work, &problem.ready));
    if time >= shared {
        let phrases = [strong(show(time)), plain(problem.task_name(task))];
        return Floor::new(
            time,
            say("No schedule ends before time {}. Even if it runs alone, {} cannot end sooner.", phrases),
        );
    }
    let mut reason = say(
        "No schedule ends before time {}. The tasks’ least run times add up to {}, and the machines cannot finish that much work sooner.",
        [strong(show(shared)), plain(show(work))],
    );
    if all_ready && i128::from(shared) * problem.machines() as i128 != i128::from(work) {
        reason.0.push(plain(" Their even share is rounded up to a time at which a task can end."));
    }
    Floor::new(shared, reason)
}

fn rounded_up(problem: &TableProblem, bound: Ticks) -> Ticks {
    (bound as u64).next_multiple_of(problem.grain() as u64) as Ticks
}

/// The first tick by which the machines could have done `work` between them.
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
