//! Columns that are found by their headings.

use super::Reading;
use super::cells::{Cell, Row};
use super::decimal::is_value;
use super::layout::{Layout, is_corner};
use crate::base::message::{Notice, Result, quoted, refuse};

pub const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

/// Case, spaces and a unit in brackets make no difference: "Run time (s)" is `runtime`.
pub fn column(header: Row, words: &[&str]) -> Option<usize> {
    let word = |cell: &Cell| {
        let text = cell.text.to_lowercase();
        text.chars().take_while(|c| !"([".contains(*c)).filter(|c| c.is_alphanumeric()).collect::<String>()
    };
    words.iter().find_map(|wanted| header.filled().find(|cell| word(cell) == *wanted)).map(|cell| cell.column)
}

/// The one headed like names, or else the first, if it holds words and is not `taken`.
pub fn name_column(layout: &Layout, taken: &[Option<usize>]) -> Option<usize> {
    let headed = layout.header.and_then(|header| header.filled().find(|cell| is_corner(cell.text)));
    let first = layout.body[0].filled().next().filter(|cell| !is_value(cell.text));
    headed.or(first).map(|cell| cell.column).filter(|&at| !taken.contains(&Some(at)))
}

/// A column with a heading may be left out, with a notice. One without is an error.
pub fn check_unused(layout: &Layout, used: &[Option<usize>], reading: &mut Reading) -> Result<()> {
    let Layout { header, body, .. } = *layout;
    for unused in header.iter().flat_map(|row| row.filled()).filter(|cell| !used.contains(&Some(cell.column)))
    {
        let text = format!("{}: the column {} was left out.", unused.place(), quoted(unused.text));
        reading.notices.push(Notice::new(text));
    }
    let width = header.map_or(used.iter().flatten().max().map_or(0, |last| last + 1), Row::width);
    if let Some(extra) = body.iter().find_map(|row| row.filled().find(|cell| cell.column >= width)) {
        refuse!("{}: {} lies beyond the table.", extra.place(), quoted(extra.text));
    }
    Ok(())
}

pub fn in_cell<T>(cell: Cell, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(cell.text).map_err(|error| error.at(cell.place()))
}

/// A last row named like a total is left out, with a notice.
pub fn without_summary<'a>(layout: Layout<'a>, reading: &mut Reading) -> Layout<'a> {
    let [body @ .., last] = layout.body else { return layout };
    let name =
        last.filled().next().filter(|cell| SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(cell.text)));
    let Some(name) = name.filter(|_| !body.is_empty()) else { return layout };
    reading.notices.push(Notice::new(format!("{}: {} was left out.", name.place(), quoted(name.text))));
    Layout { body, ..layout }
}
