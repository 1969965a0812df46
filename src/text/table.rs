//! A table: cells that are sorted into a header and a body, with the evidence on each column.
//!
//! A table goes one way. Its text is [split](super::split) into cells, the cells become a [`Table`], its columns are
//! given [roles](super::roles), and a lab makes a problem of those. Each step names in a notice whatever it leaves out.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{Cell, Cells, Row, SAMPLE, Source, usual_size};
use super::columns::{Column, Holds, Key, Trend, first_cells, is_none};
use super::headings::{self, Meaning, is_corner};
use super::options::Options;
use super::parts::{self, Parts, first_column, starts_with_value};
use super::roles::Role;
use super::split::split_or_ask;
use super::summaries::Body;
use super::{Preview, Reading, spaced};
use crate::base::decimal::is_value;
use crate::base::limits;
use crate::base::message::{Notice, Result, counted, printable, quoted};

const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 200;

pub struct Table {
    /// The header's rows, and then at least one of the body. Titles, notes and totals are gone.
    cells: Cells,
    header_rows: usize,
    /// 1 where the header has no corner cell, and so starts above the names.
    shift: usize,
    /// That of most rows, or of the header if that is more.
    pub width: usize,
    /// As many as the width, unless that is more than any table but a bare list may have. Then there are none.
    pub columns: Vec<Column>,
    /// The column that names the rows.
    pub names: Option<usize>,
    /// A line of headings stands above spaced columns, but which of its words go with which column is not known.
    pub has_unparted_header: bool,
}

impl Table {
    /// For a file's text, or the clipboard's.
    pub fn from_text(text: &str, options: &Options, reading: &mut Reading) -> Result<Self> {
        let (cells, question) = split_or_ask(text, options, reading)?;
        // Even with a question open, the user is shown the first rows.
        let table = Self::new(cells, options, reading);
        question.map_or(table, Err)
    }

    pub fn new(mut cells: Cells, options: &Options, reading: &mut Reading) -> Result<Self> {
        let is_spaced = cells.source.is_spaced();
        let rows = cells.rows();
        let mut parts = parts::find(&rows, is_spaced, options)?;
        tell_of_skipped(&rows, &parts, reading);
        let header = parts.header.clone().next().map(|at| rows[at]);
        let above = parts.titles.clone().last().filter(|_| is_spaced && header.is_none());
        let has_unparted_header = above.is_some_and(|at| spaced::is_of_headings(rows[at]));
        if options.transpose.is_none() && parts::is_sideways(header, &rows[parts.body.clone()]) {
            reading.guess(Notice::new("The tasks run across the top, so rows and columns were swapped."));
            let upright: Vec<_> =
                header.into_iter().chain(rows[parts.body.clone()].iter().copied()).collect();
            cells = cells.turned(&upright)?;
            parts.header = 0..1;
            parts.body = 1..cells.len();
        }
        cells.retain(|at| parts.header.contains(&at) || parts.body.contains(&at));
        let mut table = Self {
            cells,
            header_rows: parts.header.len(),
            shift: 0,
            width: 0,
            columns: Vec::new(),
            names: None,
            has_unparted_header,
        };
        table.leave_out(&table.repeated_headers(reading));
        table.survey(options);
        let totals = table.totals(reading);
        if !totals.is_empty() {
            table.leave_out(&totals);
            table.survey(options);
        }
        reading.preview = Some(table.preview());
        Ok(table)
    }

    pub fn source(&self) -> &Source {
        &self.cells.source
    }

    pub fn header(&self) -> Option<Row<'_>> {
        (self.header_rows > 0).then(|| self.cells.row(0))
    }

    /// The body: a row for each task, job or host.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        (self.header_rows..self.cells.len()).map(|at| self.cells.row(at))
    }

    pub fn first_row(&self) -> Row<'_> {
        self.cells.row(self.header_rows)
    }

    pub fn sample(&self) -> Vec<Row<'_>> {
        self.rows().take(SAMPLE).collect()
    }

    pub fn heading(&self, column: usize) -> Option<Cell<'_>> {
        Some(self.header()?.cell(column.checked_sub(self.shift)?))
    }

    pub fn title(&self, column: usize) -> &str {
        self.heading(column).map_or("", |cell| cell.text)
    }

    /// "the column “Time”", or "column 2".
    pub fn called(&self, column: usize) -> String {
        match self.title(column) {
            "" => format!("column {}", column + 1),
            title => format!("the column {}", quoted(title)),
        }
    }

    pub fn place_of(&self, column: usize) -> String {
        self.heading(column).unwrap_or(self.first_row().cell(column)).place()
    }

    /// The columns that have a heading or a cell, but for that of the names.
    pub fn others(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.used().filter(|&(at, _)| Some(at) != self.names)
    }

    /// Those of the [others](Self::others) whose headings have one of these meanings.
    pub fn meaning_any(&self, meanings: &[Meaning]) -> Vec<usize> {
        self.others().filter(|(_, column)| meanings.contains(&column.meaning())).map(|(at, _)| at).collect()
    }

    pub fn has(&self, meanings: &[Meaning]) -> bool {
        self.others().any(|(_, column)| meanings.contains(&column.meaning()))
    }

    /// Whether the column only numbers the rows, before their names, as pandas's index does.
    pub fn is_index(&self, at: usize) -> bool {
        let column = &self.columns[at];
        column.meaning() == Meaning::Blank && column.counts(1) && self.names.is_some_and(|names| at < names)
    }

    fn used(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        let is_used = |column: &Column| column.holds != Holds::Nothing || column.meaning() != Meaning::Blank;
        self.columns.iter().enumerate().filter(move |(_, column)| is_used(column))
    }

    /// The rows are counted from the body's first, and are in order.
    fn leave_out(&mut self, rows: &[usize]) {
        let first = self.header_rows;
        if !rows.is_empty() {
            self.cells.retain(|at| at < first || rows.binary_search(&(at - first)).is_err());
        }
    }

    /// A table that is copied from several pages has its header on each.
    fn repeated_headers(&self, reading: &mut Reading) -> Vec<usize> {
        let Some(header) = self.header().filter(|header| !header.has_number()) else { return Vec::new() };
        let is_same = |row: &Row| {
            row.width() == header.width()
                && header.filled().all(|cell| row.cell(cell.column).text == cell.text)
        };
        let (places, rows): (Vec<_>, Vec<_>) =
            self.rows().enumerate().filter(|(_, row)| is_same(row)).unzip();
        tell_of_rows(&rows, "as it repeats the header", reading);
        places
    }

    fn totals(&self, reading: &mut Reading) -> Vec<usize> {
        if self.width < 2 || self.rows().len() > 2 * limits::TASKS {
            return Vec::new();
        }
        let is_summed = |column: &Column| column.has_numbers() && !column.is_of_links();
        let body = Body {
            rows: &self.rows().collect::<Vec<_>>(),
            names: self.names,
            numbers: self.others().filter(|(_, column)| is_summed(column)).map(|(at, _)| at).collect(),
            links: self.meaning_any(&[Meaning::Predecessors, Meaning::Successors]),
        };
        body.totals(reading)
    }

    /// Gathers the evidence on the columns.
    fn survey(&mut self, options: &Options) {
        let sample = self.sample();
        let widths = usual_size(&sample, Row::width).unwrap_or(sample[0].width());
        let width = widths.max(self.header().map_or(0, Row::width));
        let first = self.first_row();
        // pandas prints its index, which starts at 0, without a heading.
        let has_index = self.source().is_spaced() && first.cell(0).text == "0";
        let has_names = options.labels.unwrap_or(!starts_with_value(first));
        let lacks_corner = |header: Row| {
            header.width() + 1 == width
                && (has_index || (has_names && !is_corner(header.cell(first_column(first)).text)))
        };
        self.shift = self.header().is_some_and(lacks_corner).into();
        self.width = width;
        if width > limits::TASKS + SAMPLE {
            return;
        }
        self.columns = self.surveyed_columns(options);
        for (at, key) in self.citations() {
            self.columns[at].cites = Some(key);
        }
        self.names = self.column_of_names(options);
    }

    fn surveyed_columns(&self, options: &Options) -> Vec<Column> {
        let titles: Vec<_> = (0..self.width).map(|at| self.title(at)).collect();
        // A table with a column for each of very many tasks is judged by fewer rows.
        let depth = (SAMPLE * limits::MACHINES / self.width).clamp(2, SAMPLE);
        let column =
            |(at, heading)| Column::new(heading, &first_cells(&self.cells, self.header_rows, at, depth));
        let mut columns: Vec<_> =
            headings::of_header(&titles, options.wants_due).into_iter().enumerate().map(column).collect();
        let mut stems = BTreeMap::<String, usize>::new();
        for stem in columns.iter().filter_map(|column| column.heading.stem.clone()) {
            *stems.entry(stem).or_default() += 1;
        }
        for (at, column) in columns.iter_mut().enumerate() {
            column.is_in_family = column.heading.stem.as_ref().is_some_and(|stem| stems[stem] > 1);
            if self.header_rows > 1 {
                column.heading.unit = parts::unit_in(self.cells.row(1).cell(at).text).or(column.heading.unit);
            }
        }
        columns
    }

    /// Each column that names other rows, with the column whose names it uses.
    fn citations(&self) -> Vec<(usize, usize)> {
        let first = self.used().next().map(|(at, _)| at);
        let may_be_key = |&(at, column): &(usize, &Column)| {
            Some(at) == first || column.heading.is_of_names() || column.holds == Holds::Words
        };
        let keys: Vec<_> =
            self.used().filter(may_be_key).take(3).map(|(at, _)| Key::new(at, self.rows())).collect();
        let sample = self.sample();
        let cited = |(at, column): (usize, &Column)| {
            // Some task waits for none. Times that happen to be among the ids have no such gap.
            let has_gap = sample.iter().any(|row| is_none(row.cell(at).text));
            let may_cite = column.is_of_links() || (has_gap && column.meaning() != Meaning::Machine);
            let key = keys.iter().find(|key| may_cite && key.column != at && key.is_cited_by(at, &sample))?;
            Some((at, key.column))
        };
        self.used().take(SAMPLE).filter_map(cited).collect()
    }

    fn column_of_names(&self, options: &Options) -> Option<usize> {
        if let Some(roles) = &options.columns {
            return roles.iter().position(|role| Role::NAME.is_called(role)).filter(|&at| at < self.width);
        }
        let (first, opening) = self.used().next()?;
        if let Some(given) = options.labels {
            return given.then_some(first);
        }
        self.used().nth(1)?;
        let sample = self.sample();
        let is_distinct = |at: usize| {
            let names: Vec<_> =
                sample.iter().map(|row| row.cell(at).text).filter(|name| !name.is_empty()).collect();
            names.iter().collect::<BTreeSet<_>>().len() == names.len()
        };
        let find = |passes: &dyn Fn(usize, &Column) -> bool| {
            self.used().take(SAMPLE).find(|&(at, column)| passes(at, column)).map(|(at, _)| at)
        };
        let has_header = self.header().is_some();
        let is_worded = |at: usize, column: &Column| {
            let has_words = matches!(column.holds, Holds::Words | Holds::Both);
            has_words && !column.is_of_links() && (at == first || column.heading.is_of_names() || !has_header)
        };
        // Predecessors may be given by number, although the tasks also have names.
        let cited = self.used().find_map(|(at, column)| {
            let is_list = || sample.iter().any(|row| !is_value(row.cell(at).text));
            column.cites.filter(|_| column.is_of_links() || (!has_header && is_list()))
        });
        let is_numbering = opening.meaning() == Meaning::Unknown
            && opening.heading.hint.is_none()
            && opening.heading.stem.is_none()
            && (opening.counts(2) || opening.trend == Trend::CountsOn)
            && self.used().skip(1).any(|(_, other)| {
                other.is_in_family || (other.heading.is_understood() && other.meaning() != Meaning::Machine)
            });
        let is_headed =
            is_corner(self.title(first)) || matches!(opening.meaning(), Meaning::Label | Meaning::Blank);
        cited
            .or_else(|| find(&|at, column| is_worded(at, column) && is_distinct(at)))
            .or_else(|| find(&|at, column| column.heading.is_of_names() && (at == first || is_distinct(at))))
            .or_else(|| find(&|at, column| is_worded(at, column) && (has_header || at == first)))
            .or((has_header && (is_headed || is_numbering)).then_some(first))
    }

    fn preview(&self) -> Preview {
        let rows: Vec<_> = self.rows().take(PREVIEW_ROWS).collect();
        let width = rows.iter().map(|row| row.width()).fold(self.width, usize::max).min(PREVIEW_COLUMNS);
        let short = |text: &str| printable(&text.chars().take(40).collect::<String>());
        Preview {
            header: self.header().map(|_| (0..width).map(|column| short(self.title(column))).collect()),
            rows: rows.iter().map(|row| (0..width).map(|at| short(row.cell(at).text)).collect()).collect(),
            more: self.rows().len() - rows.len(),
            roles: Vec::new(),
        }
    }
}

fn tell_of_skipped(rows: &[Row], parts: &Parts, reading: &mut Reading) {
    tell_of_rows(&rows[parts.titles.clone()], "as a title", reading);
    tell_of_rows(&rows[parts.counts.clone()], "as a count of the rows or columns below it", reading);
    tell_of_rows(&rows[parts.notes.clone()], "as a note below the table", reading);
}

fn tell_of_rows(rows: &[Row], why: &str, reading: &mut Reading) {
    const MOST_QUOTED: usize = 5;
    let (first, rest) = rows.split_at(rows.len().min(MOST_QUOTED));
    for row in first {
        reading.guess(Notice::new(format!("{} was skipped {why}: {}.", row.place(), row.quoted())));
    }
    if let Some(last) = rest.last() {
        let more = counted(rest.len(), "more row");
        reading
            .guess(Notice::new(format!("{} is the last of {more} skipped for that reason.", last.place())));
    }
}
