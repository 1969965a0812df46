//! Questions on a task graph: its ranks, and its placements.

use super::method::{Groundwork, Scheduler, Worked};
use super::run::GraphRun;
use super::state::State;
use crate::base::explanation::{plain, say, strong};
use crate::lab::question::number;
use crate::lab::question::{Judge, Question};
use crate::machines::questions::{placement, run_times};

pub fn of_placing<'a>(run: &'a GraphRun, scheduler: &'a dyn Scheduler, step: usize) -> (Question, Judge<'a>) {
    let state = move || State::after(&run.problem, run.after(step - 1));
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
pub fn of_rank<'a>(run: &GraphRun, work: &dyn Groundwork, step: usize) -> Option<(Question, Judge<'a>)> {
    let Worked { noun, value, terms: rounded } = work.figure(step)?;
    let (task, explanation) = work.explain(step);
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
    let (question, judge) =
        number(prompt, "Your answer", value, &rounded, vec![format!("The rule: {rule}."), terms]);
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
