//! Reads a schedule that another program made: JSON with `slots`, or a table with a row for each.

use serde::Deserialize;
use serde_json::Value;

use super::cells::{Cell, Row};
use super::columns::{column, in_cell};
use super::json::{Written, given, parse};
use super::split::split;
use super::spreadsheet::unguarded;
use crate::base::decimal::{DecimalMark, Evidence, evidence, unclear};
use crate::base::limits;
use crate::base::message::{Result, refuse};
use crate::base::number::Number;
use crate::base::parameter::Given;

#[derive(Default)]
pub struct Slots {
    pub entries: Vec<Entry>,
    pub algorithm: Option<String>,
    pub parameters: Given,
    /// How long its maker took.
    pub seconds: Option<f64>,
}

pub struct Entry {
    /// Where it stands in the file.
    pub place: String,
    pub task: String,
    pub seat: Seat,
    /// The start and the end. An assignment gives neither.
    pub times: [Option<f64>; 2],
}

/// A machine, a subcube, or some processors.
pub enum Seat {
    Index(u64),
    Text(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a schedule: an object with slots")]
struct File {
    slots: Vec<JsonSlot>,
    /// Another program's may be anything.
    #[serde(default)]
    parameters: Value,
    algorithm: Option<String>,
    seconds: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slot: an object with a task, a machine or subcube, and perhaps a start and an end")]
struct JsonSlot {
    task: String,
    #[serde(alias = "subcube", alias = "processors")]
    machine: Value,
    start: Option<Written>,
    end: Option<Written>,
}

pub fn read(bytes: &[u8]) -> Result<Slots> {
    limits::check_file(bytes.len() as u64)?;
    let text = super::decode(bytes)?;
    let file = match text.trim_start().chars().next() {
        Some('{') => parse(&text)?,
        Some('[') => File { slots: parse(&text)?, parameters: Value::Null, algorithm: None, seconds: None },
        _ => return table(&text),
    };
    let entries = file.slots.into_iter().zip(1..).map(|(slot, number)| Entry {
        place: format!("Slot {number}"),
        task: slot.task,
        seat: match slot.machine {
            Value::String(name) => Seat::Text(name),
            other => other.as_u64().map_or(Seat::Text(other.to_string()), Seat::Index),
        },
        times: [slot.start, slot.end].map(|time| time.map(|time| time.0.to_float())),
    });
    let parameters = given(serde_json::from_value(file.parameters).unwrap_or_default());
    Ok(Slots { entries: entries.collect(), parameters, algorithm: file.algorithm, seconds: file.seconds })
}

/// The task's and the machine's, then the start's and the end's.
fn columns(header: Row) -> Option<([usize; 2], [Option<usize>; 2])> {
    let task = column(header, &["task", "job", "name", "taskid", "jobid", "id"])?;
    let seat = column(
        header,
        &[
            "machine",
            "subcube",
            "processor",
            "host",
            "machineid",
            "vm",
            "node",
            "processors",
            "allocatedresources",
        ],
    )?;
    let [start, end] = [
        &["start", "starttime", "startingtime", "begin"][..],
        &["end", "endtime", "finish", "finishtime", "completion", "completiontime"],
    ]
    .map(|words| column(header, words));
    Some(([task, seat], [start, end]))
}

fn table(text: &str) -> Result<Slots> {
    let cells = split(text)?;
    let rows = cells.rows();
    let Some((header, ([task, seat], spans))) =
        rows.iter().enumerate().find_map(|(at, &row)| Some((at, columns(row)?)))
    else {
        refuse!(
            "A schedule needs a header with the columns task and machine (or subcube), and perhaps start and end."
        );
    };
    let body = &rows[header + 1..];
    let times = body.iter().flat_map(|row| spans.into_iter().flatten().map(|at| row.cell(at)));
    let mark = match evidence(times, |cell: &Cell| cell.text) {
        Evidence::Proves(mark) => mark,
        Evidence::Unclear(cell) if cell.text.contains(',') => {
            return Err(unclear(cell.text, "Write it in one of those ways.").at(cell.place()));
        }
        _ => DecimalMark::Point,
    };
    let entries = body.iter().map(|row| {
        let [start, end] = spans.map(|at| {
            at.map(|at| in_cell(row.cell(at), |text| mark.number(text)).map(Number::to_float)).transpose()
        });
        Ok(Entry {
            place: row.place(),
            task: unguarded(row.cell(task).text).into(),
            seat: Seat::Text(unguarded(row.cell(seat).text).into()),
            times: [start?, end?],
        })
    });
    Ok(Slots { entries: entries.collect::<Result<_>>()?, ..Slots::default() })
}
