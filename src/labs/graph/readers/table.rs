//! A table of tasks, with a column that names each one's predecessors.

use super::workflow::{Units, Workflow};

use crate::base::message::Result;
use crate::base::number::Number;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::labs::graph::document::Document;
use crate::machines::table::{self, Table};
use crate::text::Reading;
use crate::text::columns::{Role, in_cell};
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::roles::{PREDECESSORS, SUCCESSORS, listed_names};
use std::sync::Arc;

pub const READER: Reader = Reader {
    id: "predecessors",
    aliases: &[],
    help: "A row per task, with its time and its predecessors",
    name: "a table with predecessors",
    counts: "Machines",
    sign: Sign::Likeness,
    reads: Reads::Cells {
        fits: table::has_edges,
        read: |layout, options, reading| Ok(Arc::new(read(layout, options, reading)?)),
    },
};

fn read(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Document> {
    let Table { columns, rows, tasks, machines } =
        table::read(layout, false, false, &Options { transpose: None, ..options.clone() }, reading)?;
    reading.understood.transpose = None;
    let mut workflow = Workflow::default();
    for task in &tasks {
        workflow.add(&task.name, task.work.clone())?;
    }
    for (task, row) in rows.iter().enumerate().take(tasks.len()) {
        // A list that was not quoted runs on into further cells.
        for cell in row.filled() {
            let role = columns.0[cell.column.min(columns.0.len() - 1)];
            if role == PREDECESSORS || role == SUCCESSORS {
                for other in
                    in_cell(cell, |text| cited(&workflow, text, columns.first(Role::NAME).is_none()))?
                {
                    let (from, to) = if role == PREDECESSORS { (other, task) } else { (task, other) };
                    workflow.join(from, to, Number::ZERO)?;
                }
            }
        }
    }
    workflow.machines = machines;
    workflow.finish(Units::AsTheyStand, options, reading)
}

/// Tasks without names are cited by their row, counted from 1.
fn cited(workflow: &Workflow, text: &str, by_row: bool) -> Result<Vec<usize>> {
    let find = |name: &str| {
        workflow.find(name).or_else(|error| {
            // A script may write the number 1 as 1.0 in one column and not in the other.
            let value = Number::parse(name).map_or_else(|_| name.into(), |number| number.to_string());
            let is_named_so =
                || [".0", ".00"].iter().find_map(|zeros| workflow.position(&format!("{value}{zeros}")));
            workflow
                .position(&if by_row { format!("T{value}") } else { value.clone() })
                .or_else(is_named_so)
                .ok_or(error)
        })
    };
    if let Ok(only) = find(text) {
        return Ok(vec![only]);
    }
    let mut all = Vec::new();
    for name in listed_names(text).filter(|&name| name != "0" || find(name).is_ok()) {
        match find(name) {
            Ok(task) => all.push(task),
            Err(error) => all.extend(
                name.split_whitespace()
                    .filter(|&word| word != "and")
                    .map(find)
                    .collect::<Result<Vec<_>>>()
                    .map_err(|_| error)?,
            ),
        }
    }
    Ok(all)
}
