//! Whether pasted text is some cells, rows of the table on show, or a problem of its own.
//! The reader of table files says which lines are a header, a title or a total, so that a paste and a file agree.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::sheet::{Block, Edit, Role, Sheet};
use crate::base::message::{Result, quoted, refuse};
use crate::text::Reading;
use crate::text::cells::Row;
use crate::text::options::Options;
use crate::text::split::{lines_named, split_block};
use crate::text::spreadsheet::unguarded;
use crate::text::table::Table;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Pasted {
    /// The remark names the lines that were left out.
    Cells {
        remark: Option<String>,
    },
    Problem,
    /// It lacks what the other tabs hold, or hardly looks like a table, so the user should be asked.
    DoubtfulProblem,
}

type Rows = Vec<Vec<String>>;

/// So many lines show whether a text has a header.
const TELLING_LINES: usize = 200;

/// Returns the edit, if the text is not a problem of its own. `is_all` says that the sheet is all there is to the
/// problem.
pub fn read(
    sheet: &dyn Sheet,
    block: Option<Block>,
    text: &str,
    is_all: bool,
) -> Result<(Option<Edit>, Pasted)> {
    let text = text.trim_matches(['\r', '\n']);
    let problem = |is_sure| Ok((None, if is_sure { Pasted::Problem } else { Pasted::DoubtfulProblem }));
    // A long text that is a problem of its own is left to a worker to read, so that the page does not freeze.
    if let Some((end, _)) = text.match_indices('\n').nth(TELLING_LINES) {
        let start = Clip::new(sheet, block, &text[..end]);
        let is_own = start.rows.first().is_some_and(|header| own_columns(sheet, header).is_some());
        if !is_own && (start.has_header || block.is_none()) {
            return problem(is_all);
        }
    }
    let clip = Clip::new(sheet, block, text);
    let cells = |edit| Ok((Some(edit), Pasted::Cells { remark: clip.remark.clone() }));
    if let [header, body @ ..] = &clip.rows[..]
        && !body.is_empty()
        && let Some(columns) = own_columns(sheet, header)
    {
        let is_same_table = columns.len() == sheet.shape().columns && has_own_rows(sheet, body);
        // Where nothing else would be lost, a table with other rows, or in another order, takes the place of this one.
        return if is_all && !is_same_table { problem(true) } else { cells(by_name(sheet, &columns, body)) };
    }
    let width = clip.rows.iter().map(Vec::len).max().unwrap_or(0);
    let Some(block) = block else {
        if !text.trim().contains([' ', '\t', '\n', ';', '{', '[']) {
            refuse!("Nothing was pasted. Choose a cell for {} first.", quoted(text.trim()));
        }
        return problem(is_all && (clip.has_header || (clip.rows.len() > 1 && width > 1)));
    };
    if clip.has_header || (block.top == 0 && block.left == 0 && text.contains('\n')) {
        return problem(is_all);
    }
    let is_whole_rows = is_all && width >= sheet.shape().columns;
    if block.left == 0 && (2..=sheet.shape().columns).contains(&width) && !is_whole_rows {
        let places = places(sheet, &clip.rows).unwrap_or_default();
        // By position, these rows would put their names on the values of other rows.
        if places.iter().zip(block.top..).any(|(place, row)| place.is_some_and(|own| own != row)) {
            return cells(by_name(sheet, &(0..width).collect::<Vec<_>>(), &clip.rows));
        }
    }
    cells(Edit::Paste { block, text: clip.text.clone() })
}

/// It holds pasted text without its titles, notes and totals.
struct Clip {
    text: String,
    rows: Rows,
    has_header: bool,
    remark: Option<String>,
}

impl Clip {
    fn new(sheet: &dyn Sheet, block: Option<Block>, text: &str) -> Self {
        // What cannot be split is refused later, by the edit or by the reader of files.
        let split = |text: &str| split_block(text).unwrap_or_default();
        let whole = Self { text: text.into(), rows: split(text), has_header: false, remark: None };
        let upright = Options { transpose: Some(false), ..Options::default() };
        // Text that is no table, such as a column of names, can still go into cells.
        let Ok(table) = Table::from_text(text, &upright, &mut Reading::default()) else { return whole };
        let is_for_names = |block: Block| {
            let shape = sheet.shape();
            block.top < shape.rows
                && block.left < shape.columns
                && sheet.cell(block.top, block.left).role == Role::Name
        };
        let is_column = whole.rows.iter().all(|row| row.len() < 2) && !text.contains([',', ';', '|']);
        let is_list = table.width == 1 && block.is_some();
        if (is_column || is_list) && block.is_some_and(is_for_names) {
            return whole;
        }
        let header = table.header().filter(|_| !is_list);
        let kept: BTreeSet<_> = header.into_iter().chain(table.rows()).map(Row::line).collect();
        let names = rows_by_name(sheet);
        // A row of the table on show is no total, and an empty line keeps the cells below it in their places.
        let is_kept = |&(line, number): &(&str, usize)| {
            let name = unguarded(line.split('\t').next().unwrap_or("").trim());
            kept.contains(&number) || !line.contains(char::is_alphanumeric) || names.contains_key(name)
        };
        let (lines, left_out): (Vec<_>, Vec<_>) = text.lines().zip(1..).partition(is_kept);
        let mut rest = lines.into_iter().map(|(line, _)| line).collect::<Vec<_>>().join("\n");
        if !left_out.is_empty() {
            // The empty lines that set a title or a total apart go with it.
            let is_filled = |line: &&str| !line.trim().is_empty();
            let from_first: Vec<_> = rest.lines().skip_while(|line| !is_filled(line)).collect();
            let count = from_first.iter().rposition(is_filled).map_or(0, |last| last + 1);
            rest = from_first[..count].join("\n");
        }
        let cells = |row: Row| (0..row.width()).map(|at| row.cell(at).text.into()).collect();
        let rows = match header {
            Some(header) if !text.contains('\t') => {
                [header].into_iter().chain(table.rows()).map(cells).collect()
            }
            _ => split(&rest),
        };
        Self { text: rest, rows, has_header: header.is_some(), remark: remark_on(&left_out) }
    }
}

fn remark_on(left_out: &[(&str, usize)]) -> Option<String> {
    let first = quoted(&left_out.first()?.0.split_whitespace().collect::<Vec<_>>().join(" "));
    let lines = lines_named(&left_out.iter().map(|&(_, number)| number).collect::<Vec<_>>());
    let more = if left_out.len() > 1 { " and so on" } else { "" };
    Some(format!("The paste left out {lines}, as a title, a note or a total: {first}{more}."))
}

/// Returns the sheet's column for each heading, if the first stands above the names and all are the sheet's own.
fn own_columns(sheet: &dyn Sheet, header: &[String]) -> Option<Vec<usize>> {
    let count = sheet.shape().columns;
    if !(2..=count).contains(&header.len()) {
        return None;
    }
    let headings: Vec<_> = (0..count).map(|column| sheet.cell(0, column).text).collect();
    let column = |(at, text): (usize, &String)| {
        let is_it = |heading: &String| heading.eq_ignore_ascii_case(unguarded(text));
        // Two machines may have names that differ only in their case.
        if (at == 0 && text.is_empty()) || is_it(&headings[at]) {
            Some(at)
        } else {
            headings.iter().position(is_it)
        }
    };
    let columns: Vec<_> = header.iter().enumerate().map(column).collect::<Option<_>>()?;
    (columns[0] == 0 && columns.iter().collect::<BTreeSet<_>>().len() == columns.len()).then_some(columns)
}

fn rows_by_name(sheet: &dyn Sheet) -> BTreeMap<String, usize> {
    (1..sheet.shape().rows).map(|row| (sheet.cell(row, 0).text, row)).collect()
}

fn name_of(row: &[String]) -> &str {
    row.first().map_or("", |name| unguarded(name))
}

/// Returns the sheet's row for each pasted row, or `None` for a new name. There are none where names do not tell rows
/// apart.
fn places(sheet: &dyn Sheet, rows: &[Vec<String>]) -> Option<Vec<Option<usize>>> {
    let own = rows_by_name(sheet);
    let are_distinct = sheet.about().has_named_rows && own.len() + 1 == sheet.shape().rows;
    are_distinct.then(|| rows.iter().map(|row| own.get(name_of(row)).copied()).collect())
}

/// Says whether the rows are the sheet's own, in its order, with or without those at its foot.
fn has_own_rows(sheet: &dyn Sheet, rows: &[Vec<String>]) -> bool {
    let shape = sheet.shape();
    let places = places(sheet, rows).and_then(|places| places.into_iter().collect::<Option<Vec<_>>>());
    places.is_some_and(|places| places.len() >= shape.tasks && places.is_sorted_by(|a, b| a < b))
}

/// Rows go to their names, and a new name is a new row. Rows that have no names go in order.
fn by_name(sheet: &dyn Sheet, columns: &[usize], rows: &[Vec<String>]) -> Edit {
    let rows: Rows = rows.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())).cloned().collect();
    let old = sheet.shape().tasks;
    let in_order = || (1..=rows.len()).map(|row| (row <= old).then_some(row)).collect();
    let mut places = places(sheet, &rows).unwrap_or_else(in_order);
    // A name that comes twice makes a second row, which the problem's check refuses by that name.
    let mut taken = BTreeSet::new();
    for place in &mut places {
        *place = place.filter(|&row| taken.insert(row));
    }
    let added = places.iter().filter(|place| place.is_none()).count();
    let mut last = old;
    let mut cells = Vec::new();
    for (place, texts) in places.into_iter().zip(rows) {
        let row = match place {
            Some(row) if row > old => row + added,
            Some(row) => row,
            None => {
                last += 1;
                last
            }
        };
        let mut texts = texts.into_iter();
        cells.extend(columns.iter().map(|&column| (row, column, texts.next().unwrap_or_default())));
        // A cell beyond the header is not dropped, but refused as lying outside the table.
        cells.extend(texts.find(|text| !text.is_empty()).map(|text| (row, usize::MAX, text)));
    }
    Edit::Write { tasks: last, cells }
}
