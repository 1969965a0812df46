//! A document seen as the page's spreadsheet: names along the top and side, a row per task, and the
//! machines' own rows at the foot.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::document::{Document, Work};
use crate::figure::palette::task_colour;

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Names,
    Task(usize),
    Ready,
    Speed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Names,
    Length,
    Machine(usize),
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SheetShape {
    pub tasks: usize,
    pub machines: usize,
    pub rows: usize,
    pub columns: usize,
    /// 2 where there is a column of lengths, and with it a row of speeds; else 1.
    pub first_machine: usize,
}

/// A block of cells. The ends are included.
#[derive(Debug, Clone, Copy, Deserialize, Tsify)]
pub struct Block {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

#[derive(Serialize, Tsify)]
pub struct SheetCell {
    pub text: String,
    pub role: Role,
    /// The task's colour, beside its name.
    pub colour: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Cannot be edited.
    Fixed,
    Name,
    Number,
    /// Follows from a length and a speed, until it is typed over.
    Derived,
    Never,
}

impl SheetShape {
    pub fn new(document: &Document, with_lengths: bool) -> Self {
        let (tasks, machines, extra) =
            (document.tasks.len(), document.machines.len(), usize::from(with_lengths));
        Self {
            tasks,
            machines,
            rows: tasks + 2 + extra,
            columns: machines + 1 + extra,
            first_machine: 1 + extra,
        }
    }

    pub fn row(self, index: usize) -> Row {
        match index {
            0 => Row::Names,
            _ if index <= self.tasks => Row::Task(index - 1),
            _ if index == self.tasks + 1 => Row::Ready,
            _ => Row::Speed,
        }
    }

    pub fn column(self, index: usize) -> Column {
        match index.checked_sub(self.first_machine) {
            Some(machine) => Column::Machine(machine),
            None if index == 0 => Column::Names,
            None => Column::Length,
        }
    }

    pub fn rows_in(self, block: Block) -> Range<usize> {
        block.top..block.bottom.saturating_add(1).min(self.rows)
    }

    pub fn columns_in(self, block: Block) -> Range<usize> {
        block.left..block.right.saturating_add(1).min(self.columns)
    }
}

pub fn cell(document: &Document, row: Row, column: Column) -> SheetCell {
    let (text, role) = match (row, column) {
        (Row::Names, Column::Names) => ("Task".into(), Role::Fixed),
        (Row::Names, Column::Length) => ("Length".into(), Role::Fixed),
        (Row::Ready, Column::Names) => ("Ready at".into(), Role::Fixed),
        (Row::Speed, Column::Names) => ("Speed".into(), Role::Fixed),
        (Row::Ready | Row::Speed, Column::Length) => (String::new(), Role::Fixed),
        (Row::Names, Column::Machine(machine)) => (document.machines[machine].name.clone(), Role::Name),
        (Row::Ready, Column::Machine(machine)) => {
            (document.machines[machine].ready.to_string(), Role::Number)
        }
        (Row::Speed, Column::Machine(machine)) => {
            (document.machines[machine].speed.to_string(), Role::Number)
        }
        (Row::Task(task), Column::Names) => {
            let name = &document.tasks[task].name;
            return SheetCell {
                text: name.clone(),
                role: Role::Name,
                colour: Some(task_colour(name, task).to_string()),
            };
        }
        (Row::Task(task), Column::Length) => match document.tasks[task].work {
            Work::Length(length) => (length.to_string(), Role::Number),
            Work::Times(_) => (String::new(), Role::Number),
        },
        (Row::Task(task), Column::Machine(machine)) => {
            match (document.time(task, machine), &document.tasks[task].work) {
                (Ok(Some(time)), Work::Times(_)) => (time.to_string(), Role::Number),
                (Ok(Some(time)), Work::Length(_)) => (time.to_string(), Role::Derived),
                _ => ("–".into(), Role::Never),
            }
        }
    };
    SheetCell { text, role, colour: None }
}

/// What a spreadsheet would take for the start of a formula.
pub const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// The block as a spreadsheet wants it on the clipboard.
pub fn copy(document: &Document, shape: SheetShape, block: Block) -> String {
    let text = |cell: SheetCell| match cell.role {
        Role::Name if cell.text.starts_with(FORMULA_SIGNS) => format!("'{}", cell.text),
        _ => cell.text,
    };
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    for row in shape.rows_in(block) {
        let cells =
            shape.columns_in(block).map(|column| text(cell(document, shape.row(row), shape.column(column))));
        writer.write_record(cells).expect("rows of one length, written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
