//! Writes a schedule as [`super::slots`] reads it.

use serde::Serialize;

use super::spreadsheet::{self, guarded};
use crate::api::placements;
use crate::fraction;
use crate::lab::Run;

#[derive(Serialize)]
pub struct JsonSlot<'a> {
    task: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subcube: Option<String>,
    start: f64,
    end: f64,
}

pub fn json_slots(run: &Run) -> Vec<JsonSlot<'_>> {
    let slots = placements(run).into_iter().map(|at| {
        let machine = at.subcube.is_none().then_some(at.machine);
        JsonSlot { task: at.task, machine, subcube: at.subcube, start: at.start, end: at.end }
    });
    slots.collect()
}

pub fn json(run: &Run, algorithm: &str) -> String {
    #[derive(Serialize)]
    struct File<'a> {
        algorithm: &'a str,
        makespan: f64,
        slots: Vec<JsonSlot<'a>>,
    }
    let file = File { algorithm, makespan: fraction::float(run.makespan()), slots: json_slots(run) };
    serde_json::to_string_pretty(&file).unwrap_or_default()
}

pub fn csv(run: &Run) -> String {
    let table = match run {
        Run::Bag(run) => Some(&*run.problem),
        Run::Graph(run) => Some(&run.problem.table),
        _ => None,
    };
    let header =
        ["task", if table.is_some() { "machine" } else { "subcube" }, "start", "end"].map(String::from);
    let rows = placements(run).into_iter().map(|at| {
        let seat =
            table.map(|table| guarded(table.machine_name(at.machine))).or(at.subcube).unwrap_or_default();
        vec![guarded(at.task), seat, at.start.to_string(), at.end.to_string()]
    });
    spreadsheet::write(b',', [header.into()].into_iter().chain(rows))
}
