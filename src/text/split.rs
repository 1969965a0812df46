//! Splits text into cells: CSV, TSV, spaced text, and tables copied from Markdown, LaTeX or Python.

use super::cells::{Cells, SAMPLE, Source};
use super::headings::Heading;
use super::markup::{self, Marked};
use super::options::Options;
use super::roles::listed;
use super::separator::{self, Separator};
use super::{Reading, python, records, spaced};
use crate::base::decimal::is_number;
use crate::base::message::{Error, Notice, Result, counted};

/// Any row of a table is narrower, and a longer list shows its separator by then.
const WIDEST_SAMPLE: usize = 2 * crate::base::limits::MACHINES;

/// The error is a question about the separator. The cells are then those of one of its answers.
pub fn split_or_ask(text: &str, options: &Options, reading: &mut Reading) -> Result<(Cells, Option<Error>)> {
    if let Some(Marked { cells, skipped }) = from_markup(text, options, reading)? {
        if !skipped.is_empty() {
            reading.guess(Notice::new(format!(
                "Skipped the text around the table, in {}.",
                lines_named(&skipped)
            )));
        }
        return Ok((cells, None));
    }
    // Comments, Excel's `sep=;`, rules and fences are blanked, so that line numbers stay true.
    let mut kept = String::with_capacity(text.len());
    let mut comments = Vec::new();
    let mut comment_above = None;
    let mut declared = None;
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let start = line.trim_start();
        let is_rule =
            start.starts_with(['-', '=', '+', '|', '─']) && start.len() > 2 && markup::is_rule(start);
        if start.starts_with("# ") || start.starts_with("// ") {
            comments.push(number);
            if comments.len() <= SAMPLE && kept.trim_start().is_empty() {
                comment_above = Some((comments.len() - 1, kept.len(), start));
            }
        } else if let Some(separator) = declared_by(line) {
            declared = Some(separator);
        } else if !is_rule && !markup::is_fence(start) {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    let (separator, question) = match options.separator.or(declared) {
        Some(given) => (given, None),
        None => separator::find(&kept, options),
    };
    let is_aligned = separator == Separator::Space && spaced::is_aligned(&kept);
    reading.understood.separator = Some(separator);
    if let Some((comment, at, line)) = comment_above
        && let Some(header) = header_in(line, &kept, separator)
    {
        kept.insert_str(at, header);
        comments.remove(comment);
    }
    if !comments.is_empty() {
        let text =
            format!("Skipped {}: {}.", counted(comments.len(), "comment line"), lines_named(&comments));
        reading.notices.push(Notice::new(text));
    }
    let cells = if is_aligned { at_wide_gaps(&kept)? } else { split_by(&kept, separator, reading)? };
    Ok((cells, question))
}

fn from_markup(text: &str, options: &Options, reading: &mut Reading) -> Result<Option<Marked>> {
    Ok(Some(match options.separator {
        None | Some(Separator::Bar) if markup::is_markdown(text) && !markup::is_latex(text) => {
            reading.understood.separator = Some(Separator::Bar);
            markup::markdown(text)?
        }
        None if markup::is_latex(text) => markup::latex(text)?,
        None if python::is_list(text) => python::read(text)?,
        _ => return Ok(None),
    }))
}

/// "line 3", or "lines 1 to 4 and 9". The lines are in order.
pub fn lines_named(lines: &[usize]) -> String {
    let named = |run: &[usize]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<_> = lines.chunk_by(|line, next| line + 1 == *next).collect();
    format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, listed(runs.into_iter().map(named), "and"))
}

pub fn split(text: &str) -> Result<Cells> {
    let (cells, question) = split_or_ask(text, &Options::default(), &mut Reading::default())?;
    question.map_or(Ok(cells), Err)
}

fn declared_by(line: &str) -> Option<Separator> {
    let (key, rest) = line.trim_start_matches(['"', ' ']).split_at_checked(4)?;
    Separator::ALL
        .into_iter()
        .find(|separator| key.eq_ignore_ascii_case("sep=") && rest.starts_with(separator.sign()))
}

/// NumPy writes its header as a comment.
fn header_in<'a>(comment: &'a str, text: &str, separator: Separator) -> Option<&'a str> {
    let first = sample(text, separator)
        .into_iter()
        .next()
        .filter(|first| first.iter().any(|cell| is_number(cell)))?;
    [comment.split_once(' ')?.1, comment].into_iter().find(|line| {
        let cells = sample(line, separator).concat();
        let is_known = |cell: &String| Heading::new(cell).is_understood();
        cells.len() == first.len()
            && !cells.iter().any(|cell| is_number(cell))
            && (separator != Separator::Space || cells.iter().all(is_known))
    })
}

/// The first lines that hold anything, with their empty cells in place.
pub fn sample(text: &str, separator: Separator) -> Vec<Vec<String>> {
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let start: String = filled.take(SAMPLE).flat_map(|line| [start_of(line, separator), "\n"]).collect();
    let mut lines = Vec::new();
    // Whatever is wrong with the text is said when all of it is split.
    let _ = records::each(&without_tabs(&start, separator), separator, |_, record| {
        let cells = fields(record, separator).take(WIDEST_SAMPLE).map(|cell| cell.trim().to_string());
        lines.push(cells.collect::<Vec<_>>());
        Ok(())
    });
    lines.retain(|line| line.iter().any(|cell| !cell.is_empty()));
    lines
}

/// As much of a line as a sample needs. Its empty cells may be mere padding, so room is left for those.
fn start_of(line: &str, separator: Separator) -> &str {
    line.match_indices(separator.sign()).nth(SAMPLE * WIDEST_SAMPLE).map_or(line, |(end, _)| &line[..end])
}

fn without_tabs(text: &str, separator: Separator) -> std::borrow::Cow<'_, str> {
    if separator == Separator::Space { text.replace('\t', " ").into() } else { text.into() }
}

fn fields(record: &csv::StringRecord, separator: Separator) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| separator != Separator::Space || !cell.is_empty()).map(unquoted)
}

fn split_by(text: &str, separator: Separator, reading: &mut Reading) -> Result<Cells> {
    let mut cells = Cells::new(Source::Text { separator });
    let quotes = records::each(&without_tabs(text, separator), separator, |line, record| {
        cells.push(line, fields(record, separator))
    })?;
    if !quotes.stray.is_empty() {
        let lines = lines_named(&quotes.stray);
        reading
            .guess(Notice::new(format!("A quotation mark is not closed in {lines}, and was read as text.")));
    }
    if !quotes.running_on.is_empty() {
        let lines = lines_named(&quotes.running_on);
        reading
            .guess(Notice::new(format!("A cell in quotation marks runs over several lines, from {lines}.")));
    }
    if separator == Separator::Space {
        spaced::mend(&mut cells)?;
    }
    Ok(cells)
}

fn at_wide_gaps(text: &str) -> Result<Cells> {
    // Its cells may hold spaces, as those between tabs may.
    let mut cells = Cells::new(Source::Text { separator: Separator::Tab });
    for (line, number) in text.lines().zip(1..) {
        cells.push(number, spaced::at_wide_gaps(line))?;
    }
    Ok(cells)
}

/// In `a, "b"` the space hides the quotes from the CSV reader.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"')).unwrap_or(cell)
}

/// A block from the clipboard, with its empty cells kept in place. Spreadsheets separate by tabs;
/// other text is split as a file would be.
pub fn split_block(text: &str) -> Result<Vec<Vec<String>>> {
    crate::base::limits::check_file(text.len() as u64)?;
    crate::base::limits::check_text(text, false)?;
    let text = text.trim_matches(['\r', '\n']);
    let is_one_column =
        text.lines().all(|line| line.trim().is_empty() || crate::base::decimal::is_value(line.trim()));
    if !text.contains('\t') && !is_one_column {
        let cells = split(text)?;
        let rows = cells.rows();
        // A name such as "Task 12" is not a name and a time.
        if rows
            .iter()
            .any(|row| row.filled().filter(|cell| crate::base::decimal::is_value(cell.text)).count() > 1)
        {
            return Ok(rows
                .iter()
                .map(|row| (0..row.width()).map(|at| row.cell(at).text.into()).collect())
                .collect());
        }
    }
    // The CSV reader would skip an empty line, and the cells below it would move up.
    let text =
        text.lines().map(|line| if line.is_empty() { " " } else { line }).collect::<Vec<_>>().join("\n");
    let rows = records::reader(&text, Separator::Tab).into_records().map(|record| {
        let record = record.map_err(|error| Error::new(error.to_string()))?;
        Ok(record.iter().map(|cell| cell.trim().to_string()).collect())
    });
    rows.collect()
}
