//! The figures of a task graph's schedule, or of its first steps.

use super::problem::GraphProblem;
use super::run::GraphRun;
use super::work_and_span::WorkAndSpan;
use super::{causes, concurrency};
use crate::base::imbalance::imbalance;
use crate::base::slot::{Slot, makespan};
use crate::base::time::{Ticks, significant};
use crate::lab::metric::{Audience, Metric};
use crate::lab::terms::{self, Term, term};
use crate::machines::figures::{speed_up, utilisation};

const TRANSFERS: Term =
    term("transfers", "Transfers", "How many edges send their data from one machine to another.");

const CONCURRENCY: Term = term(
    "max_concurrency",
    "Maximum concurrency",
    "The maximum degree of concurrency is the most tasks that could run at once, given enough machines.",
);

/// These have a meaning before the run has finished too.
pub fn metrics_after(run: &GraphRun, step: usize) -> Vec<Metric> {
    let slots = run.after(step);
    let made = run.by_start().iter().filter(|entry| entry.index < slots.len());
    metrics_of(run, slots, made.map(|entry| entry.transfers).sum())
}

fn metrics_of(run: &GraphRun, slots: &[Slot], transfers: usize) -> Vec<Metric> {
    let table = &run.problem.table;
    let end = makespan(slots);
    vec![
        Metric::makespan(Some(table.scale.value(end))),
        Metric::utilisation(utilisation(table, slots, end)),
        Metric::count(TRANSFERS, transfers).only_for(Audience::Curious),
    ]
}

pub fn metrics(run: &GraphRun) -> Vec<Metric> {
    let problem = &run.problem;
    let ratios = ratios(problem, run.end());
    let mut loads = vec![0.0; problem.machines()];
    for slot in &run.slots {
        loads[slot.machine] += problem.table.scale.float(slot.end - slot.start);
    }
    let of_graph = |term, value: Option<_>| {
        Metric::exact(term, value).only_for(if value.is_some() {
            Audience::Curious
        } else {
            Audience::Programs
        })
    };
    let WorkAndSpan { work, span, parallelism, brent_bound } = WorkAndSpan::of(problem);
    // A run that is only ranked or reported is spared the sorting that its pictures would need.
    let transfers = (0..run.slots.len()).map(|index| causes::transfers(run, index)).sum();
    let mut all = metrics_of(run, &run.slots, transfers);
    all.extend([
        Metric::real(terms::LENGTH_RATIO, ratios.length, 3),
        Metric::real(terms::SPEED_UP, ratios.speed_up, 3),
        Metric::real(terms::EFFICIENCY, ratios.efficiency, 3),
        Metric::imbalance(imbalance(&loads)),
        of_graph(terms::WORK, Some(work)),
        of_graph(terms::SPAN, Some(span)),
        of_graph(terms::PARALLELISM, parallelism),
        of_graph(terms::BRENT_BOUND, brent_bound),
        match concurrency::maximum_degree(problem) {
            Some(count) => Metric::count(CONCURRENCY, count).only_for(Audience::Curious),
            None => of_graph(CONCURRENCY, None),
        },
    ]);
    all
}

/// Each is `None` where it would divide by 0.
pub struct Ratios {
    /// The makespan over the longest path, at least run times and without transfers.
    pub length: Option<f64>,
    /// The time of the best single machine over the makespan. `None` too if no machine can run everything.
    pub speed_up: Option<f64>,
    pub efficiency: Option<f64>,
}

pub fn ratios(problem: &GraphProblem, makespan: Ticks) -> Ratios {
    let ratio = |top: Ticks, bottom: Ticks| (bottom > 0).then(|| top as f64 / bottom as f64);
    let speed_up = speed_up(&problem.table, makespan);
    Ratios {
        length: ratio(makespan, super::work_and_span::span(problem)),
        speed_up,
        efficiency: speed_up.map(|speed_up| speed_up / problem.machines() as f64),
    }
}

/// The imbalance before the first step and after each one. A machine's load is its busy time.
pub fn imbalance_curve(run: &GraphRun) -> Vec<f64> {
    let mut loads = vec![0.0; run.problem.machines()];
    let mut curve = vec![0.0];
    for (index, slot) in run.slots.iter().enumerate() {
        loads[slot.machine] += run.problem.table.scale.float(slot.end - slot.start);
        curve.extend((!run.is_copy(index)).then(|| imbalance(&loads)));
    }
    curve
}

pub const BY_MACHINE: &[&str] =
    &["Machine", "Tasks", "Busy", "Idle", "Utilisation", "Mean busy period", "Mean queue"];

/// Butt's table. As in the thesis, a busy period is one task's. A task queues from its last parent's end to its own start.
pub fn by_machine(run: &GraphRun, step: usize) -> Vec<Vec<String>> {
    let problem = &run.problem;
    let slots = run.after(step);
    let end = makespan(slots);
    let mut totals = vec![(0_usize, 0, 0.0); problem.machines()];
    let first_end = |task: usize| {
        run.slots_of[task]
            .iter()
            .filter_map(|&index| slots.get(index))
            .map(|slot| slot.end)
            .min()
            .unwrap_or(0)
    };
    for &Slot { task, machine, start, end } in slots {
        let release =
            problem.dag.parents(task).iter().map(|parent| first_end(parent.task)).max().unwrap_or(0);
        let (tasks, busy, queued) = totals[machine];
        totals[machine] = (tasks + 1, busy + end - start, queued + (start - release) as f64);
    }
    let rows = totals.into_iter().enumerate().map(|(machine, (tasks, busy, queued))| {
        let mean =
            |total: f64, over: f64| if over > 0.0 { significant(total / over, 3) } else { "–".into() };
        let available = (end - problem.table.ready[machine]).max(0);
        vec![
            problem.machine_name(machine).into(),
            tasks.to_string(),
            problem.show(busy),
            problem.show(available - busy),
            mean(100.0 * busy as f64, available as f64) + if available > 0 { "%" } else { "" },
            mean(problem.table.scale.float(busy), tasks as f64),
            mean(queued, end as f64),
        ]
    });
    rows.collect()
}
