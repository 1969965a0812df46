//! The evidence on each column of a table: what its heading says, and what its first cells hold.

use std::collections::BTreeSet;

use super::cells::{Cell, Cells, Row, SAMPLE};
use super::headings::{Heading, Meaning};
use super::units::Unit;
use crate::base::decimal::{is_number, is_value, roughly};
use crate::base::message::Result;

pub struct Column {
    pub heading: Heading,
    pub holds: Holds,
    pub trend: Trend,
    /// Whether other columns have its stem, as "Unit 1" and "Unit 2" do.
    pub is_in_family: bool,
    /// The column whose cells its own cells name, as predecessors name tasks.
    pub cites: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Holds {
    Nothing,
    /// At least half of its cells are numbers. The others are slips, and will be errors.
    Numbers,
    /// Mostly words, with a number here and there.
    Both,
    Words,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trend {
    None,
    /// 1, 2, 3 or 0, 1, 2, for so many rows.
    Counts(usize),
    /// Like 101, 102, 103.
    CountsOn,
    /// It starts at 0 and never falls, as arrivals do.
    Rises,
}

impl Column {
    pub fn new(heading: Heading, cells: &[&str]) -> Self {
        Self { heading, holds: holds(cells), trend: trend(cells), is_in_family: false, cites: None }
    }

    pub fn meaning(&self) -> Meaning {
        self.heading.meaning
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self.holds, Holds::Numbers | Holds::Both)
    }

    pub fn counts(&self, rows: usize) -> bool {
        matches!(self.trend, Trend::Counts(counted) if counted >= rows)
    }

    pub fn is_of_links(&self) -> bool {
        matches!(self.meaning(), Meaning::Predecessors | Meaning::Successors)
    }
}

fn holds(cells: &[&str]) -> Holds {
    // "3 days" is a number that is written wrongly, and "1." numbers a list.
    let is_figure = |text: &str| {
        let digits = text.trim_end_matches(char::is_alphabetic);
        let has_unit = || Unit::named(&text[digits.len()..].to_lowercase()).is_some();
        (is_number(text) && !text.ends_with('.'))
            || text.starts_with('=')
            || (has_unit() && is_number(digits.trim_end()))
    };
    let figures = cells.iter().filter(|text| is_figure(text)).count();
    let dashes = cells.iter().filter(|text| is_value(text) && !is_number(text)).count();
    match cells.len() {
        0 => Holds::Nothing,
        all if dashes == all => Holds::Numbers,
        _ if figures == 0 => Holds::Words,
        all if 2 * (figures + dashes) >= all => Holds::Numbers,
        _ => Holds::Both,
    }
}

fn trend(cells: &[&str]) -> Trend {
    let Some(values) = cells.iter().map(|text| roughly(text)).collect::<Option<Vec<_>>>() else {
        return Trend::None;
    };
    let counts = values.windows(2).all(|pair| pair[0] + 1.0 == pair[1]);
    match values[..] {
        [first, ..] if counts && (first == 0.0 || first == 1.0) => Trend::Counts(values.len()),
        [first, _, ..] if counts && first.fract() == 0.0 => Trend::CountsOn,
        [first, _, .., last] if first == 0.0 && last > 0.0 && values.is_sorted() => Trend::Rises,
        _ => Trend::None,
    }
}

/// The ways of writing that a task waits for none, or has no due date.
pub fn is_none(text: &str) -> bool {
    const NONE: [&str; 19] = [
        "", "-", "--", "---", "–", "—", "−", "_", "na", "n/a", "nan", "none", "null", "nil", "keine",
        "aucun", "ninguna", "[]", "/",
    ];
    NONE.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The names in a cell of predecessors.
pub fn listed_names(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '&'])
        .map(|name| name.trim_matches([' ', '[', ']', '{', '}', '\'', '"']))
        .filter(|name| !is_none(name))
}

/// The first names of a column, which another column may cite.
pub struct Key<'a> {
    pub column: usize,
    names: BTreeSet<&'a str>,
}

impl<'a> Key<'a> {
    /// Far more rows than the sample, since a row of the sample may cite a later one.
    const ROWS: usize = 100 * SAMPLE;

    pub fn new(column: usize, body: impl Iterator<Item = Row<'a>>) -> Self {
        Self { column, names: body.take(Self::ROWS).map(|row| row.cell(column).text).collect() }
    }

    /// Whether that column names other rows by these names, and holds nothing else.
    pub fn is_cited_by(&self, column: usize, sample: &[Row]) -> bool {
        let cited = |row: &Row| -> Option<usize> {
            let is_other = |name: &str| self.names.contains(name) && name != row.cell(self.column).text;
            let is_known = |name: &str| is_other(name) || name.split(' ').all(is_other);
            listed_names(row.cell(column).text).try_fold(0, |count, name| is_known(name).then_some(count + 1))
        };
        sample.iter().map(cited).sum::<Option<usize>>().is_some_and(|count| count > 0)
    }
}

/// The first filled cells of a column.
pub fn first_cells(cells: &Cells, first_row: usize, column: usize, most: usize) -> Vec<&str> {
    let texts = cells.iter().skip(first_row).map(|row| row.cell(column).text);
    texts.filter(|text| !text.is_empty()).take(most).collect()
}

pub fn in_cell<T>(cell: Cell, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(cell.text).map_err(|error| error.at(cell.place()))
}
