//! Finds the parts of a file of cells: titles, a header, the body, and notes below it.
//! A row that may be mistyped data goes to the body, where it is an error, and not where it would be skipped.

use std::ops::Range;

use super::cells::{Cell, Row, usual_size};
use super::columns::{in_cell, is_none};
use super::headings::{Heading, Meaning, is_corner, is_like_machine, meaning, plain_header, words};
use super::options::Options;
use super::units::Unit;
use super::vocabulary::is_in;
use crate::base::decimal::{self, is_clock, is_value};
use crate::base::message::{Result, refuse};

/// Each is a range of the rows. Together they cover all, in this order.
pub struct Parts {
    pub titles: Range<usize>,
    /// Such as the number of tasks.
    pub counts: Range<usize>,
    /// The row of headings, and perhaps one of their units.
    pub header: Range<usize>,
    /// It has at least one row.
    pub body: Range<usize>,
    pub notes: Range<usize>,
}

pub fn find(all: &[Row], is_spaced: bool, options: &Options) -> Result<Parts> {
    let first_number = all.iter().position(|row| row.has_number()).unwrap_or(all.len());
    let is_note = |&at: &usize| is_note(all[at], all[at - 1], is_spaced);
    let end = (first_number + 1..all.len()).rev().take_while(is_note).last().unwrap_or(all.len());
    let rows = &all[..end];
    let Some(width) = usual_size(rows, Row::width) else { return refuse_without_numbers(rows) };
    let least = plain_header(rows.iter().map(|row| row.filled().map(|cell| cell.text))).unwrap_or(0);
    let first_that =
        |passes: fn(&Row) -> bool| (least..end).find(|&at| rows[at].width() == width && passes(&rows[at]));
    let first_clean =
        first_that(|row| row.is_all_times()).or_else(|| first_that(|row| row.has_number())).unwrap_or(0);
    let header = header_above(rows, first_clean, is_spaced);
    let first_data = || (0..first_clean).find(|&at| may_be_data(rows[at], width, is_spaced));
    let titles = header.or_else(first_data).unwrap_or(first_clean);
    let top = titles + if header.is_none() { counting_rows(&rows[titles..], width) } else { 0 };
    let has_header = options.header.unwrap_or_else(|| header.is_some() || is_numbered_header(&rows[top..]));
    let has_units = has_header && rows.get(top + 1).is_some_and(|&row| is_of_units(row));
    let start = top + usize::from(has_header) + usize::from(has_units);
    if start == end {
        refuse!("{} is the header, and no run times follow it.", rows[top].place());
    }
    Ok(Parts {
        titles: 0..titles,
        counts: titles..top,
        header: top..start,
        body: start..end,
        notes: end..all.len(),
    })
}

fn refuse_without_numbers(rows: &[Row]) -> Result<Parts> {
    // These look like numbers, and have a better message of their own.
    let is_like_number = |cell: &Cell| {
        cell.text.starts_with('=') || is_clock(&format!("0:{}", cell.text)) || decimal::has_unit(cell.text)
    };
    for cell in rows.iter().flat_map(|row| row.filled()).filter(is_like_number) {
        in_cell(cell, decimal::typed)?;
    }
    match rows.first() {
        Some(row) => refuse!("The file holds no run times. It begins {}.", row.quoted()),
        None => refuse!("The file is empty."),
    }
}

/// Of the rows that could be the header, the one with the most headings that we understand.
fn header_above(rows: &[Row], data: usize, is_spaced: bool) -> Option<usize> {
    // Spaced words that outnumber the cells of every row are not a heading each.
    let widest = rows[data..].iter().map(|row| row.width()).max().unwrap_or(0);
    let has_room = |at: usize| !is_spaced || rows[at].width() <= widest;
    let candidates = (0..data).filter(|&at| has_room(at) && may_be_header(rows[at], rows[data], is_spaced));
    let merit = |&at: &usize| {
        // "Name:" belongs to a form, and "T1" under a header to mistyped data.
        let is_heading = |cell: &Cell| !cell.text.ends_with(':') && Heading::new(cell.text).is_understood();
        let corner = rows[at].cell(first_column(rows[data])).text;
        let is_named = !starts_with_value(rows[data]) && corner.ends_with(|c: char| c.is_ascii_digit());
        let understood = rows[at].filled().take(200).filter(is_heading).count();
        // In spaced text a title looks like a header, so there the later is the better.
        let order = if is_spaced { at } else { data - at };
        (!is_named && !is_of_units(rows[at]), rows[at].width() + 1 >= rows[data].width(), understood, order)
    };
    candidates.take(200).max_by_key(merit)
}

pub fn first_column(row: Row) -> usize {
    row.filled().next().map_or(0, |cell| cell.column)
}

pub fn starts_with_value(row: Row) -> bool {
    row.filled().next().is_some_and(|cell| is_value(cell.text))
}

fn may_be_header(row: Row, data: Row, is_spaced: bool) -> bool {
    let filled = row.filled().count();
    let corner = row.cell(first_column(data)).text;
    if !is_spaced && filled > 1 && is_corner(corner) && !corner.ends_with(':') && !row.cell(0).text.is_empty()
    {
        return true;
    }
    // R, pandas and spaced text leave out the corner above the names.
    let is_named = !starts_with_value(data) || (is_spaced && data.cell(0).text == "0");
    let lacks_corner = filled > 1 && row.width() + 1 == data.width() && is_named;
    let has_time = row.has_number() || row.filled().any(|cell| is_time_with_unit(cell.text));
    let is_words = !has_time && row.filled().any(|cell| !is_value(cell.text));
    let is_typo = filled == 1 && may_be_data(row, data.width(), is_spaced);
    // A last column may be empty in most rows, as one of predecessors can be.
    let is_wider = row.width() > data.width()
        && match is_spaced {
            true => row.width() == data.width() + 1 && ends_in_links(row),
            false => row.filled().any(|cell| Heading::new(cell.text).is_understood()),
        };
    is_words && !is_typo && (row.width() == data.width() || lacks_corner || is_wider)
}

/// Such as "3 min", which is a mistyped time and no heading.
fn is_time_with_unit(text: &str) -> bool {
    decimal::has_unit(text) && unit_in(text.trim_start_matches(|c: char| !c.is_alphabetic())).is_some()
}

fn ends_in_links(row: Row) -> bool {
    matches!(meaning(row.cell(row.width() - 1).text), Meaning::Predecessors | Meaning::Successors)
}

fn may_be_data(row: Row, width: usize, is_spaced: bool) -> bool {
    let starts_like_number = |cell: &Cell| {
        let is_fault = cell.text.eq_ignore_ascii_case("nan")
            || (cell.text.starts_with('#') && cell.text.ends_with(['!', '?', 'A']));
        is_fault
            || is_value(cell.text)
            || cell.text.starts_with(|c: char| c.is_numeric() || "-−.".contains(c))
    };
    let numbers = row.filled().filter(starts_like_number).count();
    let filled = row.filled().count();
    // In spaced text, "Week 3" is a title and "T1 3" is not.
    let first = row.cell(0).text;
    let is_name = first.ends_with(|c: char| c.is_ascii_digit()) || first.chars().count() == 1;
    let is_short_row = filled == 2 && (!is_spaced || is_name);
    numbers > 0 && (row.width() == width || 2 * numbers > filled || is_short_row)
}

/// `Task,1,2,3`, or the `,0,1,2` that pandas writes.
fn is_numbered_header(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let corner = first.cell(first_column(*second)).text;
    let counts_from = |start: usize| {
        let numbers = first.filled().filter(|cell| cell.column > first_column(*second));
        numbers.zip(start..).all(|(cell, count)| cell.text.parse() == Ok(count))
    };
    let counts = counts_from(0) || counts_from(1);
    if corner.is_empty() {
        return first_column(*first) > first_column(*second) && counts;
    }
    // A task may be called "process" or "index", but hardly "task".
    let is_plain =
        words(corner).iter().all(|word| is_in("task tasks job jobs name id no nr number machine host", word));
    is_corner(corner) && (is_plain || counts) && !second.filled().any(|cell| cell.text == corner)
}

/// How many of the first rows only count the rows and columns below them, as input for a program does.
fn counting_rows(rows: &[Row], width: usize) -> usize {
    let wholes = |row: &Row| row.filled().map(|cell| cell.text.parse().ok()).collect::<Option<Vec<usize>>>();
    let are_counts = |&taken: &usize| {
        let (above, below) = rows.split_at(taken);
        let is_named = !starts_with_value(below[0]);
        // Two counts on one line above bare numbers are Nesmachnow's list, which has a reader of its own.
        let is_apart = above.iter().all(|row| row.filled().count() == 1 || is_named);
        let counts = above.iter().map(wholes).collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        is_apart
            && below[0].filled().count() > 1
            && counts.contains(&below.len())
            && counts.iter().all(|count| [below.len(), width, width - 1].contains(count))
    };
    (1..rows.len().min(3)).find(are_counts).unwrap_or(0)
}

pub fn unit_in(text: &str) -> Option<Unit> {
    Unit::named(text.trim_matches(['(', ')', '[', ']']).trim_start_matches("in ").to_lowercase().as_str())
}

fn is_of_units(row: Row) -> bool {
    let is_bracketed = row.filled().all(|cell| cell.text.starts_with(['(', '[']));
    let mut units = row.filled().filter(|cell| !is_none(cell.text)).peekable();
    (first_column(row) > 0 || is_bracketed)
        && units.peek().is_some()
        && units.all(|cell| unit_in(cell.text).is_some())
}

/// Whether a row at the end is a remark, such as the table's source, and not a task that lacks its times.
fn is_note(row: Row, above: Row, is_spaced: bool) -> bool {
    let cells: Vec<_> = row.filled().take(if is_spaced { 40 } else { 1 }).map(|cell| cell.text).collect();
    let text = cells.join(" ");
    let opening = text.split([' ', ':']).next().unwrap_or("").to_lowercase();
    let is_announced = is_in("source sources note notes table figure legend hint quelle fuente", &opening);
    let is_bracketed = text.starts_with(['(', '[']) && text.ends_with([')', ']']) && text.contains(' ');
    let is_equation = text.contains(" = ");
    if (is_announced && text.contains(':')) || is_equation || (is_bracketed && !row.is_all_times()) {
        return true;
    }
    let count = text.split(' ').count();
    let is_set_apart = row.line() > above.line() + 1;
    let is_longer_than_names = count > 4 && above.cell(first_column(above)).text.split(' ').count() < 3;
    let is_prose = is_announced || text.contains(':') || text.ends_with('.') || text.starts_with(['*', '†']);
    let has_letters = text.contains(char::is_alphabetic) && !text.starts_with(|c: char| c.is_ascii_digit());
    let is_data =
        if is_spaced { row.is_all_times() || (row.has_number() && count < 6) } else { row.has_number() };
    !is_data
        && has_letters
        && count > 1
        && (is_prose || is_set_apart || (is_longer_than_names && !row.has_number()))
}

/// Whether the tasks run across the top, and the rows are headed as columns usually are: Time, Predecessors.
pub fn is_sideways(header: Option<Row>, body: &[Row]) -> bool {
    const MOST_ROWS: usize = 20;
    let is_machine = |cell: Cell| is_like_machine(cell.text) && !cell.text.starts_with(['P', 'p']);
    if body.len() > MOST_ROWS || header.is_some_and(|row| row.filled().skip(1).take(9).any(is_machine)) {
        return false;
    }
    let meanings: Vec<_> = body.iter().map(|row| meaning(row.cell(first_column(body[0])).text)).collect();
    let is_time = |meaning: &&Meaning| matches!(meaning, Meaning::Time | Meaning::Burst | Meaning::Service);
    let is_of_tasks =
        |meaning: &Meaning| !matches!(meaning, Meaning::Blank | Meaning::Unknown | Meaning::Machine);
    body.iter().any(|row| row.filled().count() > 2)
        && meanings.iter().all(is_of_tasks)
        && meanings.iter().filter(is_time).count() == 1
}
