//! How the numbers of a table are written: their decimal mark, and the units of their columns.

use super::Reading;
use super::cells::{Cell, Source};
use super::columns::in_cell;
use super::options::Options;
use super::separator::Separator;
use super::table::Table;
use super::units::Unit;
use crate::base::decimal::{DecimalMark, Evidence, evidence, is_clock, unclear};
use crate::base::fraction;
use crate::base::message::{Error, Notice, Result, quoted};
use crate::base::number::Number;

pub struct Numbers {
    pub mark: DecimalMark,
    /// What each column's times are divided by to be in the table's one unit. It is empty if they already are.
    divisors: Vec<Number>,
}

impl Numbers {
    /// `times` are the columns that hold times, in order, and `others` the rest that are read as numbers.
    pub fn of(
        table: &Table,
        times: &[usize],
        others: &[usize],
        options: &Options,
        reading: &mut Reading,
    ) -> Result<Self> {
        let mut is_read = vec![false; table.width];
        times.iter().chain(others).for_each(|&at| is_read[at] = true);
        let mark = mark(table, &|at| is_read.get(at) == Some(&true), options, reading)?;
        Ok(Self { mark, divisors: divisors(table, times, options, reading)? })
    }

    /// A time of that column, in the table's one unit.
    pub fn converted(&self, column: usize, time: Number) -> Result<Number> {
        self.divisors.get(column).map_or(Ok(time), |&divisor| time.divided_by(divisor))
    }

    /// A time of 0 or more.
    pub fn time(&self, cell: Cell) -> Result<Number> {
        in_cell(cell, |text| self.converted(cell.column, self.mark.number(text)?))
    }

    /// For where the caller has its own words for a number that is out of range.
    pub fn checked<T>(&self, cell: Cell, check: impl FnOnce(Number) -> Result<T>) -> Result<T> {
        in_cell(cell, |text| check(self.converted(cell.column, self.mark.signed(text)?)?))
    }

    /// A time, or `None` for "cannot run here".
    pub fn time_or_never(&self, cell: Cell) -> Result<Option<Number>> {
        in_cell(cell, |text| self.mark.time(text)?.map(|time| self.converted(cell.column, time)).transpose())
    }
}

pub fn sum(first: Number, second: Number) -> Result<Number> {
    let exact = first.to_fraction() + second.to_fraction();
    match (i64::try_from(*exact.numer()), i64::try_from(*exact.denom())) {
        (Ok(numerator), Ok(denominator)) if denominator > 1 => {
            Number::whole(numerator).divided_by(Number::whole(denominator))
        }
        _ => Number::from_float(fraction::float(exact)),
    }
}

/// Only the columns that are read as numbers count, since a name such as 1.1 proves nothing.
pub fn mark(
    table: &Table,
    is_read: &dyn Fn(usize) -> bool,
    options: &Options,
    reading: &mut Reading,
) -> Result<DecimalMark> {
    let cells = || table.rows().flat_map(|row| row.filled()).filter(|cell| is_read(cell.column));
    if let Some(cell) = cells().find(|cell| is_clock(cell.text)) {
        reading
            .notices
            .push(Notice::new(format!("Durations such as {} were read as seconds.", quoted(cell.text))));
    }
    match table.source() {
        Source::Sheet { has_fractions: true, .. } | Source::Code if options.decimal.is_none() => {
            Ok(DecimalMark::Point)
        }
        source => decimal_mark(evidence(cells(), |cell| cell.text), source, options, reading),
    }
}

fn decimal_mark(
    evidence: Evidence<Cell>,
    source: &Source,
    options: &Options,
    reading: &mut Reading,
) -> Result<DecimalMark> {
    let mark = match (options.decimal, evidence) {
        (Some(mark), _) => mark,
        (None, Evidence::Nothing) => return Ok(DecimalMark::Point),
        (None, Evidence::Proves(mark)) => return Ok(mark),
        (None, Evidence::Unclear(cell)) => {
            // Semicolons separate cells where commas are decimal, and commas where points are.
            let is_point = match source {
                Source::Text { separator: Separator::Comma } => true,
                Source::Text { separator: Separator::Semicolon } => false,
                _ => cell.text.contains('.'),
            };
            if !is_point {
                return Err(unclear(cell.text, "Choose the decimal mark.")
                    .at(cell.place())
                    .settled_by("--decimal"));
            }
            let value = DecimalMark::Point.number(cell.text).map_err(|error| error.at(cell.place()))?;
            let text =
                format!("The decimal mark is taken to be a point, so {} is {value}.", quoted(cell.text));
            reading.guess(Notice::new(text).changed_by("--decimal"));
            DecimalMark::Point
        }
    };
    reading.understood.decimal = Some(mark);
    Ok(mark)
}

/// Units that differ are a question, since a column without one could be in either, and a day may have 8 hours.
fn divisors(table: &Table, times: &[usize], options: &Options, reading: &mut Reading) -> Result<Vec<Number>> {
    let unit_of = |&at: &usize| match is_clock(table.first_row().cell(at).text) {
        true => Some((at, Unit::S)),
        false => Some((at, table.columns[at].heading.unit?)),
    };
    let units: Vec<_> = times.iter().filter_map(unit_of).collect();
    let Some(&(_, first)) = units.first() else { return Ok(Vec::new()) };
    let Some(wanted) = options.unit else {
        let Some(&(at, other)) = units.iter().find(|(_, unit)| *unit != first) else { return Ok(Vec::new()) };
        let mixed = format!("the headings mix the units “{}” and “{}”", first.name(), other.name());
        let text = format!("{}: {mixed}. Choose the unit that all times are to be in.", table.place_of(at));
        return Err(Error::new(text).settled_by("--unit"));
    };
    reading.understood.unit = Some(wanted);
    let mut divisors = vec![Number::ONE; table.width];
    for &(at, unit) in &units {
        divisors[at] = unit.per(wanted);
    }
    let mut text = format!("The times are given in “{}”.", wanted.name());
    if units.len() < times.len() {
        text += " Columns that name no unit were taken to be in it already.";
    }
    if units.iter().any(|&(_, unit)| unit != wanted && unit.max(wanted) >= Unit::Days) {
        text += " A day has 24 hours, a week 7 days, and a month 30 days.";
    }
    reading.note(text, "--unit");
    Ok(divisors)
}
