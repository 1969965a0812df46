//! Reads a schedule that another program made: JSON with `slots`, or a table with a row for each.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::cells::{Cell, Row};
use super::json::{as_typed, given, parse};
use super::slot_fields::Fields;
use super::split::split;
use super::spreadsheet::unguarded;
use crate::base::decimal::{self, DecimalMark, Evidence, evidence, unclear};
use crate::base::limits;
use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::base::parameter::ParameterValues;

#[derive(Default)]
pub struct Slots {
    pub entries: Vec<Entry>,
    pub algorithm: Option<String>,
    pub parameters: ParameterValues,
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
    /// How long the task is said to run. With a start or an end, it has given the other.
    pub duration: Option<f64>,
}

impl Entry {
    fn new(place: String, task: String, seat: Seat, times: [Option<Number>; 3]) -> Self {
        let [start, end, duration] = times.map(|time| time.map(Number::to_float));
        let times = match (start, end, duration) {
            (Some(start), None, Some(duration)) => [Some(start), Some(start + duration)],
            (None, Some(end), Some(duration)) => [Some(end - duration), Some(end)],
            _ => [start, end],
        };
        Self { place, task, seat, times, duration }
    }
}

/// A machine, a subcube, or some processors.
pub enum Seat {
    Index(u64),
    Text(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a schedule: an object with slots")]
struct File {
    slots: Vec<Map<String, Value>>,
    /// Another program's may be anything.
    #[serde(default)]
    parameters: Value,
    algorithm: Option<String>,
    seconds: Option<f64>,
}

pub fn read(bytes: &[u8]) -> Result<Slots> {
    limits::check_file(bytes.len() as u64)?;
    let text = super::decode(bytes)?;
    let file = match text.trim_start().chars().next() {
        Some('{') => parse(&text)?,
        Some('[') => File { slots: parse(&text)?, parameters: Value::Null, algorithm: None, seconds: None },
        _ => return table(&text),
    };
    let entries = file.slots.into_iter().zip(1..).map(|(slot, number)| {
        let place = format!("Slot {number}");
        json_entry(&slot, &place).map_err(|error| error.at(&place))
    });
    let entries = entries.collect::<Result<_>>()?;
    let parameters = given(serde_json::from_value(file.parameters).unwrap_or_default());
    Ok(Slots { entries, parameters, algorithm: file.algorithm, seconds: file.seconds })
}

fn json_entry(slot: &Map<String, Value>, place: &str) -> Result<Entry> {
    let given = slot.iter().filter(|(_, value)| !value.is_null());
    let (keys, values): (Vec<_>, Vec<_>) = given.map(|(key, value)| (key.as_str(), value)).unzip();
    let fields = Fields::among(&keys).ok_or_else(|| {
        Error::new("A slot needs the keys task and machine (or subcube), and perhaps start and end.")
    })?;
    fields.check_no_time_is_lost(&keys, |at| match values[at] {
        Value::String(text) => could_be_a_time(text),
        other => other.to_string().contains(|c: char| c.is_ascii_digit()),
    })?;
    let time =
        |at: usize| decimal::typed(&as_typed(values[at].clone())).map_err(|error| error.at(quoted(keys[at])));
    let [start, end, duration] = fields.times.map(|at| at.map(time).transpose());
    let seat = values[fields.seat];
    let seat = seat.as_u64().map_or_else(|| Seat::Text(as_typed(seat.clone())), Seat::Index);
    Ok(Entry::new(place.into(), as_typed(values[fields.task].clone()), seat, [start?, end?, duration?]))
}

/// A number, with or without a unit, a clock's time or a range, but not a name such as T1.
fn could_be_a_time(text: &str) -> bool {
    text.trim_start_matches(['[', '(', '-', '.', ' ']).starts_with(|c: char| c.is_ascii_digit())
}

fn headings<'a>(row: Row<'a>, width: usize) -> Vec<&'a str> {
    (0..width).map(|column| row.cell(column).text).collect()
}

fn table(text: &str) -> Result<Slots> {
    let cells = split(text)?;
    let rows = cells.rows();
    let width_of = |row: Row| row.filled().map(|cell| cell.column + 1).max().unwrap_or(0);
    let fields_of = |row: Row| Fields::among(&headings(row, width_of(row)));
    let Some((header, fields)) = rows.iter().enumerate().find_map(|(at, &row)| Some((at, fields_of(row)?)))
    else {
        refuse!(
            "A schedule needs a header with the columns task and machine (or subcube), and perhaps start and end."
        );
    };
    let body = &rows[header + 1..];
    let width = rows[header..].iter().copied().map(width_of).max().unwrap_or(0);
    let has_digits = |column| body.iter().any(|row| could_be_a_time(row.cell(column).text));
    fields
        .check_no_time_is_lost(&headings(rows[header], width), has_digits)
        .map_err(|error| error.at(rows[header].place()))?;
    let times = body.iter().flat_map(|row| fields.times.into_iter().flatten().map(|at| row.cell(at)));
    let mark = match evidence(times, |cell: &Cell| cell.text) {
        Evidence::Proves(mark) => mark,
        Evidence::Unclear(cell) if cell.text.contains(',') => {
            return Err(unclear(cell.text, "Write it in one of those ways.").at(cell.place()));
        }
        _ => DecimalMark::Point,
    };
    let entries = body.iter().map(|row| {
        let time = |cell: Cell| mark.number(cell.text).map_err(|error| error.at(cell.place()));
        let [start, end, duration] = fields.times.map(|at| at.map(|at| time(row.cell(at))).transpose());
        let task = unguarded(row.cell(fields.task).text).into();
        let seat = Seat::Text(unguarded(row.cell(fields.seat).text).into());
        Ok(Entry::new(row.place(), task, seat, [start?, end?, duration?]))
    });
    Ok(Slots { entries: entries.collect::<Result<_>>()?, ..Slots::default() })
}
