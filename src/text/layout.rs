//! Finds the parts of a file of cells (titles, a header, the numbers).

use super::cells::{Cell, Cells, Row, SAMPLE, Source, usual_size};
use super::columns::in_cell;
use super::headings::{Meaning, is_corner, meaning};
use super::options::Options;
use super::separator::Separator;
use super::{Preview, Reading};
use crate::base::decimal::{self, DecimalMark, Evidence, evidence, is_clock, is_value, unclear};
use crate::base::message::{Notice, Result, printable, quoted, refuse};

/// How many rows and columns a preview has at most.
const PREVIEW: (usize, usize) = (6, 200);

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub header: Option<Row<'a>>,
    /// At least one row.
    pub body: &'a [Row<'a>],
    /// That of most rows, or of the header if that is more.
    pub width: usize,
    /// 1 where the header has no corner cell, and so starts above the names.
    shift: usize,
    source: &'a Source,
}

/// The header and the body, with a notice of any titles above them.
pub fn find<'a>(
    rows: &'a [Row<'a>],
    cells: &'a Cells,
    options: &Options,
    reading: &mut Reading,
) -> Result<Layout<'a>> {
    let (titles, header, body) = parts(rows, options, cells)?;
    if let Some(first) = titles.first() {
        let more =
            if titles.len() > 1 { format!(", and the {} after it", titles.len() - 1) } else { String::new() };
        reading.guess(Notice::new(format!(
            "{} was skipped as a title{more}: {}.",
            first.place(),
            first.quoted()
        )));
    }
    let width = usual_size(body, Row::width).unwrap_or(0).max(header.map_or(0, Row::width));
    let has_names = options.labels.unwrap_or(!starts_with_value(body[0]));
    let lacks_corner =
        |row: Row| row.width() + 1 == width && has_names && !is_corner(row.cell(first_column(body[0])).text);
    Ok(Layout { header, body, width, shift: header.is_some_and(lacks_corner).into(), source: &cells.source })
}

impl<'a> Layout<'a> {
    pub fn heading(&self, column: usize) -> Option<Cell<'a>> {
        Some(self.header?.cell(column.checked_sub(self.shift)?))
    }

    pub fn title(&self, column: usize) -> &'a str {
        self.heading(column).map_or("", |cell| cell.text)
    }

    pub fn sample(&self) -> &'a [Row<'a>] {
        &self.body[..self.body.len().min(SAMPLE)]
    }

    /// Whether the tasks run across the top, and the rows are headed as columns usually are: Time, Predecessors.
    pub fn is_sideways(&self) -> bool {
        let meanings = || self.body.iter().map(|row| meaning(row.cell(0).text));
        let is_heading = |meaning| {
            matches!(
                meaning,
                Meaning::Time
                    | Meaning::Predecessors
                    | Meaning::Successors
                    | Meaning::Arrival
                    | Meaning::Attribute
            )
        };
        self.width > 2
            && self.shift == 0
            && meanings().all(is_heading)
            && meanings().filter(|&meaning| meaning == Meaning::Time).count() == 1
    }

    pub fn preview(&self) -> Preview {
        let rows = &self.body[..self.body.len().min(PREVIEW.0)];
        let columns = || 0..rows.iter().map(|row| row.width()).fold(self.width, usize::max).min(PREVIEW.1);
        let short = |text: &str| printable(&text.chars().take(40).collect::<String>());
        Preview {
            header: self.header.map(|_| columns().map(|column| short(self.title(column))).collect()),
            rows: rows
                .iter()
                .map(|row| columns().map(|column| short(row.cell(column).text)).collect())
                .collect(),
            more: self.body.len() - rows.len(),
            roles: Vec::new(),
        }
    }

    /// Only the columns that are read as numbers count, since a name such as 1.1 proves nothing.
    pub fn mark(
        &self,
        is_read: &dyn Fn(usize) -> bool,
        options: &Options,
        reading: &mut Reading,
    ) -> Result<DecimalMark> {
        let cells = || self.body.iter().flat_map(|row| row.filled()).filter(|cell| is_read(cell.column));
        if let Some(cell) = cells().find(|cell| is_clock(cell.text)) {
            reading
                .notices
                .push(Notice::new(format!("Durations such as {} were read as seconds.", quoted(cell.text))));
        }
        match self.source {
            Source::Sheet { has_fractions: true, .. } if options.decimal.is_none() => Ok(DecimalMark::Point),
            source => decimal_mark(evidence(cells(), |cell| cell.text), source, options, reading),
        }
    }
}

type Parts<'a> = (&'a [Row<'a>], Option<Row<'a>>, &'a [Row<'a>]);

/// Splits the rows into titles, header and body. A row that may be mistyped data goes to the body,
/// where it is an error, rather than to the titles, where it would be lost.
fn parts<'a>(rows: &'a [Row<'a>], options: &Options, cells: &Cells) -> Result<Parts<'a>> {
    let Some(width) = usual_size(rows, Row::width) else {
        // These look like numbers, and have a better message of their own.
        for cell in rows.iter().flat_map(|row| row.filled()).filter(|cell| {
            cell.text.starts_with('=')
                || is_clock(&format!("0:{}", cell.text))
                || decimal::has_unit(cell.text)
        }) {
            in_cell(cell, decimal::typed)?;
        }
        match rows.first() {
            Some(row) => refuse!("The file holds no run times. It begins {}.", row.quoted()),
            None => refuse!("The file is empty."),
        }
    };
    let first_clean = (rows.iter().position(|row| row.width() == width && row.is_all_times()))
        .or_else(|| rows.iter().position(|row| row.width() == width && row.has_number()))
        .unwrap_or(0);
    let is_spaced = matches!(cells.source, Source::Text { separator: Separator::Space });
    let headers: Vec<_> =
        (0..first_clean).filter(|&at| is_header(rows[at], rows[first_clean], is_spaced)).collect();
    // Of two, the first is the header, and the second mistyped data. But in spaced text or a single
    // column a title looks like a header, so there it is the later, unless that starts with a name such as T1.
    let is_named = |at: usize| {
        !starts_with_value(rows[first_clean])
            && rows[at].cell(first_column(rows[first_clean])).text.ends_with(|c: char| c.is_ascii_digit())
    };
    let later = headers.iter().rev().copied().find(|&at| is_spaced && !is_named(at));
    let header = later.or(headers.first().copied());

    let top = header.unwrap_or_else(|| {
        (0..first_clean).find(|&at| may_be_data(rows[at], width, is_spaced)).unwrap_or(first_clean)
    });
    let has_header = options.header.unwrap_or_else(|| header.is_some() || is_numbered_header(&rows[top..]));
    let body = &rows[top + usize::from(has_header)..];
    if body.is_empty() {
        refuse!("{} is the header, and no run times follow it.", rows[top].place());
    }
    Ok((&rows[..top], has_header.then_some(rows[top]), body))
}

fn first_column(row: Row) -> usize {
    row.filled().next().map_or(0, |cell| cell.column)
}

fn starts_with_value(row: Row) -> bool {
    row.filled().next().is_some_and(|cell| is_value(cell.text))
}

fn is_header(row: Row, data: Row, is_spaced: bool) -> bool {
    let filled = row.filled().count();
    if !is_spaced
        && filled > 1
        && is_corner(row.cell(first_column(data)).text)
        && !row.cell(0).text.is_empty()
    {
        return true;
    }
    // R and spaced text leave out the corner above the names.
    let lacks_corner = filled > 1 && row.width() + 1 == data.width() && !starts_with_value(data);
    let is_words = !row.has_number() && row.filled().any(|cell| !is_value(cell.text));
    let is_typo = filled == 1 && may_be_data(row, data.width(), is_spaced);
    // A last column may be empty in most rows, as one of predecessors can be.
    let is_wider = !is_spaced
        && row.width() > data.width()
        && row.filled().any(|cell| meaning(cell.text) != Meaning::Unknown);
    is_words && !is_typo && (row.width() == data.width() || lacks_corner || is_wider)
}

fn may_be_data(row: Row, width: usize, is_spaced: bool) -> bool {
    let starts_like_number = |cell: &Cell| {
        let is_fault = cell.text.eq_ignore_ascii_case("nan")
            || (cell.text.starts_with('#') && cell.text.ends_with(['!', '?', 'A']));
        is_fault
            || is_value(cell.text)
            || cell.text.starts_with(|c: char| c.is_numeric() || "-−.".contains(c))
    };
    let (numbers, filled) = (row.filled().filter(starts_like_number).count(), row.filled().count());
    // In spaced text, "Week 3" is a title and "T1 3" is not.
    let is_short_row =
        filled == 2 && (!is_spaced || row.cell(0).text.ends_with(|c: char| c.is_ascii_digit()));
    numbers > 0 && (row.width() == width || 2 * numbers > filled || is_short_row)
}

/// `Task,1,2,3`, or the `,0,1,2` that pandas writes.
fn is_numbered_header(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let corner = first.cell(first_column(*second)).text;
    if !corner.is_empty() {
        return is_corner(corner) && !second.filled().any(|cell| cell.text == corner);
    }
    let counts_from =
        |start: usize| first.filled().zip(start..).all(|(cell, count)| cell.text.parse() == Ok(count));
    first_column(*first) > first_column(*second) && (counts_from(0) || counts_from(1))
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
