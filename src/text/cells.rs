//! A file as rows of text cells that remember where they came from.

use std::cmp::Reverse;

use super::separator::Separator;
use crate::base::decimal::{is_number, is_value};
use crate::base::limits;
use crate::base::message::{Result, quoted, refuse};

/// How many rows are looked at to guess a file's shape.
pub const SAMPLE: usize = 60;

#[derive(Clone)]
pub enum Source {
    Text {
        separator: Separator,
    },
    /// `has_fractions` says that some cell is a true number, written here with a point.
    Sheet {
        name: String,
        has_fractions: bool,
    },
    /// A program's list, whose decimal mark is always a point.
    Code,
}

impl Source {
    pub fn is_spaced(&self) -> bool {
        matches!(self, Self::Text { separator: Separator::Space })
    }
}

/// Cells are trimmed, rows end at their last filled cell, and empty rows are left out.
pub struct Cells {
    pub source: Source,
    /// Every cell in one buffer, since there may be ten million.
    fields: csv::StringRecord,
    spans: Vec<Span>,
    /// If rows and columns were swapped: the line that each column came from.
    turned_from: Option<Vec<u32>>,
}

struct Span {
    line: u32,
    first: u32,
    width: u32,
}

impl Cells {
    pub fn new(source: Source) -> Self {
        Self { source, fields: csv::StringRecord::new(), spans: Vec::new(), turned_from: None }
    }

    /// `line` counts from 1.
    pub fn push(&mut self, line: usize, row: impl Iterator<Item = impl AsRef<str>>) -> Result<()> {
        let first = self.fields.len();
        let mut width = 0;
        for (column, cell) in row.enumerate() {
            let cell = cell.as_ref().trim();
            self.fields.push_field(cell);
            width = if cell.is_empty() { width } else { column + 1 };
            // Twice the limit leaves room for names and margins. The exact test comes with the shape.
            if self.fields.len() > 2 * limits::CELLS {
                refuse!("The table has more than the limit of 10 million cells.");
            }
        }
        self.fields.truncate(first + width);
        if width > 0 {
            self.spans.push(Span { line: line as u32, first: first as u32, width: width as u32 });
        }
        Ok(())
    }

    /// These of its rows, as columns.
    pub fn turned(&self, rows: &[Row]) -> Result<Self> {
        let mut turned = Self {
            turned_from: Some(rows.iter().map(|row| row.span.line).collect()),
            ..Self::new(self.source.clone())
        };
        for column in 0..rows.iter().map(|row| row.width()).max().unwrap_or(0) {
            turned.push(column + 1, rows.iter().map(|row| row.cell(column).text))?;
        }
        Ok(turned)
    }

    /// Gives a row other cells, of which at least one is filled.
    pub fn replace(&mut self, at: usize, row: impl Iterator<Item = impl AsRef<str>>) -> Result<()> {
        self.push(self.spans[at].line as usize, row)?;
        self.spans.swap_remove(at);
        Ok(())
    }

    /// Keeps the rows whose places pass.
    pub fn retain(&mut self, passes: impl Fn(usize) -> bool) {
        let mut places = 0..;
        self.spans.retain(|_| places.next().is_some_and(&passes));
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn row(&self, at: usize) -> Row<'_> {
        Row { cells: self, span: &self.spans[at] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.spans.iter().map(|span| Row { cells: self, span })
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.iter().collect()
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    cells: &'a Cells,
    span: &'a Span,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub column: usize,
    row: Row<'a>,
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.span.width as usize
    }

    pub fn line(self) -> usize {
        self.span.line as usize
    }

    /// Empty beyond the row's end.
    pub fn cell(self, column: usize) -> Cell<'a> {
        let text =
            if column < self.width() { &self.cells.fields[self.span.first as usize + column] } else { "" };
        Cell { text, column, row: self }
    }

    pub fn filled(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        (0..self.width()).map(move |column| self.cell(column)).filter(|cell| !cell.text.is_empty())
    }

    pub fn has_number(self) -> bool {
        self.filled().any(|cell| is_number(cell.text))
    }

    /// Times, perhaps after a name.
    pub fn is_all_times(self) -> bool {
        self.has_number() && self.filled().skip(1).all(|cell| is_value(cell.text))
    }

    pub fn place(self) -> String {
        match &self.cells.source {
            _ if self.cells.turned_from.is_some() => format!("Column {}", self.span.line),
            Source::Text { .. } | Source::Code => format!("Line {}", self.span.line),
            Source::Sheet { name, .. } => format!("Sheet {}, row {}", quoted(name), self.span.line),
        }
    }

    pub fn quoted(self) -> String {
        quoted(&self.filled().take(20).map(|cell| cell.text).collect::<Vec<_>>().join(" "))
    }
}

impl Cell<'_> {
    pub fn place(self) -> String {
        let (line, column) =
            match self.row.cells.turned_from.as_ref().and_then(|lines| lines.get(self.column)) {
                Some(&line) => (line, self.row.span.line as usize - 1),
                None => (self.row.span.line, self.column),
            };
        match &self.row.cells.source {
            Source::Text { .. } | Source::Code => format!("Line {line}, column {}", column + 1),
            Source::Sheet { name, .. } => {
                format!("Sheet {}, cell {}{line}", quoted(name), letters(column))
            }
        }
    }
}

/// A, B, … Z, AA, …
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// The commonest size among the first rows that hold numbers. On a tie the later row's wins, as
/// titles and headers come first.
pub fn usual_size<'a>(rows: &[Row<'a>], size: impl Fn(Row<'a>) -> usize) -> Option<usize> {
    let sizes: Vec<_> =
        rows.iter().filter(|row| row.has_number()).take(SAMPLE).map(|&row| size(row)).collect();
    sizes
        .iter()
        .rev()
        .copied()
        .min_by_key(|size| Reverse(sizes.iter().filter(|&other| other == size).count()))
}
