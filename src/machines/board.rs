//! The parts of a [`crate::lab::exercise::Board`] that are the same wherever there are machines.

use super::picture::{busy_bar, busy_machines};
use super::problem::TableProblem;
use super::state::usable;
use crate::figure::gantt::Gantt;
use crate::figure::marks::Marks;
use crate::lab::exercise::Place;

pub fn places(table: &TableProblem) -> Vec<(String, Vec<Place>)> {
    let place = |task, machine: usize| Place {
        name: table.machine_name(machine).into(),
        machine,
        rows: std::iter::once(machine..machine + 1).collect(),
        time: table.times(task)[machine],
    };
    let task = |task| {
        (table.task_name(task).into(), usable(table, task).map(|machine| place(task, machine)).collect())
    };
    (0..table.tasks()).map(task).collect()
}

pub fn chart(table: &TableProblem, horizon: f64) -> Gantt<'_> {
    Gantt {
        rows: table.machines(),
        row_name: Box::new(|row| table.machine_name(row).into()),
        block_name: None,
        horizon,
        bars: busy_machines(table).map(|machine| busy_bar(table, machine)).collect(),
        marks: Marks::default(),
    }
}
