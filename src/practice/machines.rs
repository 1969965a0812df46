//! Questions on independent tasks and task graphs.
//!
//! To judge an answer, the step is explained again with the student's task first among its equals.

use super::question::{Field, Judge, Judgement, Question, number, picked};
use crate::algorithm::Algorithm;
use crate::bag::explain::{Moment, Reasoned};
use crate::bag::problem::Problem;
use crate::bag::rule::{Heuristic, usable};
use crate::explanation::{Candidate, Candidates, Figure, Heading, plain, say, strong};
use crate::graph::method::{Groundwork, Scheduler};
use crate::{bag, graph};

fn run_times(table: &Problem, tasks: &[usize]) -> Candidates {
    let time =
        |&time| Figure::new(if bag::problem::possible(time) { table.scale.show(time) } else { "–".into() });
    let row = |&task: &usize| Candidate {
        heading: Heading::of_task(table.task_name(task), task),
        cells: table.times(task).iter().map(time).collect(),
    };
    let columns = (0..table.machines()).map(|machine| Heading::new(table.machine_name(machine))).collect();
    Candidates { caption: "Run times".into(), corner: "Task", columns, rows: tasks.iter().map(row).collect() }
}

fn placement<'a>(
    about: &Algorithm,
    table: &'a Problem,
    waiting: Vec<usize>,
    favouring: impl Fn(Option<usize>) -> Reasoned + 'a,
) -> (Question, Judge<'a>) {
    let taken = favouring(None).slot;
    let machines =
        |&task: &usize| usable(table, task).map(|machine| table.machine_name(machine).into()).collect();
    let question = Question {
        prompt: say("Which task does {} place next, and where?", [plain(about.name)]),
        fields: vec![
            Field::among("Task", waiting.iter().map(|&task| table.task_name(task))),
            Field { label: "Machine", options: waiting.iter().map(machines).collect() },
        ],
        givens: Some(run_times(table, &waiting)),
        hints: vec![about.idea.into(), format!("Look at {}.", table.task_name(taken.task))],
    };
    let judge = move |answer: &[String]| {
        let task = picked(&answer[0], waiting.iter().copied(), |&task| table.task_name(task).into())?;
        let machine = picked(&answer[1], usable(table, task), |&machine| table.machine_name(machine).into())?;
        let Reasoned { slot, ghosts, as_good, objection, .. } = favouring(Some(task));
        let [name, winner] = [task, slot.task].map(|task| strong(table.task_name(task)));
        let [there, here] = [machine, slot.machine].map(|machine| strong(table.machine_name(machine)));
        let show = |ticks| plain(table.scale.show(ticks));
        Ok(match ghosts.iter().find(|ghost| ghost.machine == machine) {
            _ if slot.task != task => Judgement::wrong(
                objection
                    .unwrap_or_else(|| say("{} must wait its turn: {} comes before it.", [name, winner])),
            ),
            _ if (task, machine) == (taken.task, taken.machine) => Judgement::right(),
            Some(ghost) if !as_good.contains(&machine) => Judgement::wrong(say(
                "{} is the right task. On {} it would run from {} to {}, but the rule takes {}, from {} to {}.",
                [name, there, show(ghost.start), show(ghost.end), here, show(slot.start), show(slot.end)],
            )),
            _ => Judgement::tied(format!(
                "{} on {}",
                table.task_name(taken.task),
                table.machine_name(taken.machine)
            )),
        })
    };
    (question, Box::new(judge))
}

pub fn of_bag<'a>(run: &'a bag::run::Run, heuristic: &'a Heuristic, step: usize) -> (Question, Judge<'a>) {
    let state = move || bag::rule::State::after(&run.problem, &run.slots()[..step - 1]);
    placement(&heuristic.about, &run.problem, state().waiting().collect(), move |favoured| {
        (heuristic.explain)(&Moment {
            problem: &run.problem,
            settings: &run.settings,
            tried: &run.record.tried,
            state: state(),
            favoured,
        })
    })
}

pub fn of_graph<'a>(
    run: &'a graph::run::Run,
    scheduler: &'a dyn Scheduler,
    step: usize,
) -> (Question, Judge<'a>) {
    let state = move || graph::state::State::after(&run.problem, run.after(step - 1));
    let mut ready: Vec<_> = state().ready_tasks().collect();
    ready.sort_unstable();
    let others = (0..run.problem.tasks()).filter(|task| !ready.contains(task));
    let givens =
        Some(run_times(&run.problem.table, &ready.iter().copied().chain(others).collect::<Vec<_>>()));
    let (question, judge) = placement(run.about, &run.problem.table, ready, move |favoured| {
        scheduler.explain(&state().favouring(favoured))
    });
    (Question { givens, ..question }, judge)
}

/// `None` where the step has no figure to ask for.
pub fn of_rank<'a>(
    run: &graph::run::Run,
    work: &dyn Groundwork,
    step: usize,
) -> Option<(Question, Judge<'a>)> {
    let ((noun, value), (task, explanation)) = (work.figure(step)?, work.explain(step));
    let prompt =
        say("What is the {} of {}? Round it to three digits.", [plain(noun), strong(run.problem.name(task))]);
    let rule = run.about.pseudocode[explanation.line].trim();
    let rows = explanation.table.rows.iter().map(|row| {
        let terms =
            row.cells.iter().zip(&explanation.table.columns).take(row.cells.len().saturating_sub(1).max(1));
        format!(
            "{}: {}",
            row.heading.text,
            terms
                .map(|(cell, column)| format!("{} {}", column.text.to_lowercase(), cell.value))
                .collect::<Vec<_>>()
                .join(", ")
        )
    });
    let terms = format!("{}. {}.", explanation.table.caption, rows.collect::<Vec<_>>().join("; "));
    let (question, judge) = number(prompt, "Your answer", value, vec![format!("The rule: {rule}."), terms]);
    let named = explanation
        .table
        .rows
        .iter()
        .map(|row| &row.heading)
        .chain(&explanation.table.columns)
        .filter_map(|heading| heading.task);
    let tasks: Vec<_> = [task].into_iter().chain(named).collect();
    Some((Question { givens: Some(run_times(&run.problem.table, &tasks)), ..question }, judge))
}
