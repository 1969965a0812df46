//! The changes that the page's spreadsheet can make to a document.

use std::sync::Arc;

use serde::Deserialize;
use tsify::Tsify;

use super::document::{Document, Machine, Task, Work};
use super::sheet::{self, Block, Column, FORMULA_SIGNS, Role, Row, SheetShape};
use crate::formats::decimal::{DecimalMark, Evidence, evidence, is_value, unclear};
use crate::formats::text::split_block;
use crate::message::{Result, quoted, refuse};
use crate::number::Number;
use crate::{limits, names};

/// Tasks and machines are counted from 0, and cells as in [`SheetShape`].
#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Edit {
    /// Types the text into every cell of the block.
    Fill {
        block: Block,
        text: String,
    },
    /// Starts at the block's first cell, and adds tasks and machines as needed. One value fills the block.
    Paste {
        block: Block,
        text: String,
    },
    /// Run times become "cannot run here", and ready times and speeds their defaults.
    Clear {
        block: Block,
    },
    AddTask,
    AddMachine,
    RemoveTasks {
        first: usize,
        count: usize,
    },
    RemoveMachines {
        first: usize,
        count: usize,
    },
    SwapTasks {
        first: usize,
        second: usize,
    },
    SwapMachines {
        first: usize,
        second: usize,
    },
}

const NEW_TIME: Number = Number::whole(10);

/// The result still has to pass [`super::problem::Problem::new`].
pub fn apply(document: &mut Document, shape: SheetShape, edit: &Edit) -> Result<()> {
    match *edit {
        Edit::Fill { block, ref text } => fill(document, shape, block, text.trim())?,
        Edit::Paste { block, ref text } => match &split_block(text)?[..] {
            [row] if row.len() == 1 => fill(document, shape, block, &row[0])?,
            rows => paste(document, shape, block, rows)?,
        },
        Edit::Clear { block } => each_cell(shape, block, |row, column| match (row, column) {
            (Row::Task(_), Column::Machine(_)) => write(document, row, column, "-", DecimalMark::Point),
            (Row::Ready, Column::Machine(_)) => write(document, row, column, "0", DecimalMark::Point),
            (Row::Speed, Column::Machine(_)) => write(document, row, column, "1", DecimalMark::Point),
            _ => Ok(()),
        })?,
        Edit::AddTask => grow(document, shape.tasks + 1, shape.machines)?,
        Edit::AddMachine => grow(document, shape.tasks, shape.machines + 1)?,
        Edit::RemoveTasks { first, count } if first + count <= shape.tasks => {
            document.tasks.drain(first..first + count);
        }
        Edit::RemoveMachines { first, count } if first + count <= shape.machines => {
            document.machines.drain(first..first + count);
            each_row_of_times(document, |times| drop(times.drain(first..first + count)));
        }
        Edit::SwapTasks { first, second } if first.max(second) < shape.tasks => {
            document.tasks.swap(first, second)
        }
        Edit::SwapMachines { first, second } if first.max(second) < shape.machines => {
            document.machines.swap(first, second);
            each_row_of_times(document, |times| times.swap(first, second));
        }
        _ => refuse!("That lies outside the table."),
    }
    Ok(())
}

/// Whether pasted text brings its own header, and so is a problem in itself rather than some cells.
pub fn is_whole_table(text: &str) -> bool {
    let start: String = text.trim_start_matches(['\r', '\n']).split_inclusive('\n').take(3).collect();
    let values = |row: &[String]| row.iter().filter(|cell| is_value(cell)).count();
    let rows = split_block(&start).unwrap_or_default();
    matches!(&rows[..], [first, .., last] if last.len() > 1 && values(first) == 0 && values(last) > 0)
}

fn each_cell(
    shape: SheetShape,
    block: Block,
    mut change: impl FnMut(Row, Column) -> Result<()>,
) -> Result<()> {
    let mut cells =
        shape.rows_in(block).flat_map(|row| shape.columns_in(block).map(move |column| (row, column)));
    cells.try_for_each(|(row, column)| change(shape.row(row), shape.column(column)))
}

fn each_row_of_times(document: &mut Document, change: impl Fn(&mut Vec<Option<Number>>)) {
    for task in &mut document.tasks {
        if let Work::Times(times) = &mut Arc::make_mut(task).work {
            change(times);
        }
    }
}

/// A new task or machine starts as a copy of the last one.
fn grow(document: &mut Document, tasks: usize, machines: usize) -> Result<()> {
    let (tasks, machines) = (tasks.max(document.tasks.len()), machines.max(document.machines.len()));
    limits::check_table(tasks, machines)?;
    if machines > document.machines.len() {
        let names = names::unused('M', document.machines.iter().map(|machine| machine.name.as_str()));
        let added: Vec<_> = names.take(machines - document.machines.len()).map(Machine::named).collect();
        document.machines.extend(added);
        each_row_of_times(document, |times| {
            times.resize(machines, times.iter().rev().find_map(|time| *time))
        });
    }
    let work =
        document.tasks.last().map_or(Work::Times(vec![Some(NEW_TIME); machines]), |last| last.work.clone());
    let names = names::unused('T', document.tasks.iter().map(|task| task.name.as_str()));
    let added: Vec<_> = names.take(tasks - document.tasks.len()).collect();
    document.tasks.extend(added.into_iter().map(|name| Arc::new(Task { name, work: work.clone() })));
    Ok(())
}

fn decimal_mark<'a>(numbers: impl Iterator<Item = &'a str>) -> Result<DecimalMark> {
    match evidence(numbers, |text| text) {
        Evidence::Proves(mark) => Ok(mark),
        Evidence::Unclear(text) if text.contains(',') => Err(unclear(text, "Write it in one of those ways.")),
        _ => Ok(DecimalMark::Point),
    }
}

fn is_number_cell(row: Row, column: Column) -> bool {
    row != Row::Names && column != Column::Names
}

fn fill(document: &mut Document, shape: SheetShape, block: Block, text: &str) -> Result<()> {
    each_cell(shape, block, |row, column| {
        let mark = decimal_mark(is_number_cell(row, column).then_some(text).into_iter())?;
        write(document, row, column, text, mark)
    })
}

fn paste(document: &mut Document, shape: SheetShape, at: Block, rows: &[Vec<String>]) -> Result<()> {
    let (bottom, right) = (at.top + rows.len(), at.left + rows.iter().map(Vec::len).max().unwrap_or(0));
    let tasks = if at.top <= shape.tasks { bottom.saturating_sub(1) } else { 0 };
    grow(document, tasks, right.saturating_sub(shape.first_machine))?;
    let shape = SheetShape::new(document, shape.first_machine > 1);
    if bottom > shape.rows {
        refuse!("The block has more rows than fit there. To add tasks, paste into a task’s row.");
    }
    let cells = rows.iter().zip(at.top..).flat_map(|(texts, row)| {
        (at.left..right).map(move |column| {
            (shape.row(row), shape.column(column), texts.get(column - at.left).map_or("", String::as_str))
        })
    });
    let mark = decimal_mark(
        cells.clone().filter(|&(row, column, _)| is_number_cell(row, column)).map(|cell| cell.2),
    )
    .map_err(|error| error.at("Nothing was pasted"))?;
    for (row, column, text) in cells {
        write(document, row, column, text, mark).map_err(|error| {
            let name = |row, column| quoted(&sheet::cell(document, row, column).text);
            error.at(format!(
                "Nothing was pasted. Row {}, column {}",
                name(row, Column::Names),
                name(Row::Names, column)
            ))
        })?;
    }
    Ok(())
}

fn write(document: &mut Document, row: Row, column: Column, text: &str, mark: DecimalMark) -> Result<()> {
    let current = sheet::cell(document, row, column);
    // Writing a derived time back must not cut it loose from its length.
    if current.text == text || current.role == Role::Fixed {
        return Ok(());
    }
    let name =
        || text.strip_prefix('\'').filter(|name| name.starts_with(FORMULA_SIGNS)).unwrap_or(text).to_string();
    match (row, column) {
        (Row::Names, Column::Machine(machine)) => document.machines[machine].name = name(),
        (Row::Ready, Column::Machine(machine)) => document.machines[machine].ready = mark.number(text)?,
        (Row::Speed, Column::Machine(machine)) => document.machines[machine].speed = mark.number(text)?,
        (Row::Task(task), Column::Names) => Arc::make_mut(&mut document.tasks[task]).name = name(),
        (Row::Task(task), Column::Length) => {
            Arc::make_mut(&mut document.tasks[task]).work = Work::Length(mark.number(text)?)
        }
        (Row::Task(task), Column::Machine(machine)) => {
            if let Work::Length(_) = document.tasks[task].work {
                let times = (0..document.machines.len())
                    .map(|each| document.time(task, each))
                    .collect::<Result<_>>()?;
                Arc::make_mut(&mut document.tasks[task]).work = Work::Times(times);
            }
            if let Work::Times(times) = &mut Arc::make_mut(&mut document.tasks[task]).work {
                times[machine] = mark.time(text)?;
            }
        }
        _ => {}
    }
    Ok(())
}
