//! Splits CSV, TSV and spaced text into cells.

use super::Reading;
use super::cells::{Cells, SAMPLE, Source};
use super::headings::{Meaning, meaning};
use super::options::Options;
use super::separator::{self, Separator};
use crate::base::decimal::is_number;
use crate::base::message::{Error, Notice, Result, counted};

/// Any row of a table is narrower, and a longer list shows its separator by then.
const WIDEST_SAMPLE: usize = 2 * crate::base::limits::MACHINES;

/// The error is a question about the separator. The cells are then those of one of its answers.
pub fn split_or_ask(text: &str, options: &Options, reading: &mut Reading) -> Result<(Cells, Option<Error>)> {
    // Comments, Excel's `sep=;` and Markdown's rules and fences are blanked, so that line numbers stay true.
    let (mut kept, mut comments, mut declared, mut last_comment) =
        (String::with_capacity(text.len()), 0, None, None);
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let start = line.trim_start();
        let is_rule =
            start.starts_with("```") || (start.contains("---") && start.chars().all(|c| "-+|: ".contains(c)));
        if start.starts_with("# ") || start.starts_with("// ") {
            comments += 1;
            last_comment = if kept.trim().is_empty() { Some((kept.len(), start)) } else { last_comment };
        } else if let Some(separator) = declared_by(line) {
            declared = Some(separator);
        } else if !is_rule {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    let (separator, question) =
        options.separator.or(declared).map_or_else(|| separator::find(&kept, options), |given| (given, None));
    reading.understood.separator = Some(separator);
    if let Some((at, header)) =
        last_comment.and_then(|(at, line)| Some((at, header_in(line, &kept, separator)?)))
    {
        kept.insert_str(at, header);
        comments -= 1;
    }
    reading.notices.extend(
        (comments > 0).then(|| Notice::new(format!("Skipped {}.", counted(comments, "comment line")))),
    );
    Ok((split_by(&kept, separator)?, question))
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
        let is_known = |cell: &String| meaning(cell) != Meaning::Unknown;
        cells.len() == first.len()
            && !cells.iter().any(|cell| is_number(cell))
            && (separator != Separator::Space || cells.iter().all(is_known))
    })
}

/// The first lines that hold anything, with their empty cells in place.
pub fn sample(text: &str, separator: Separator) -> Vec<Vec<String>> {
    let start: String =
        text.split_inclusive('\n').filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
    let start = spaced(&start, separator);
    let lines = records(start.as_bytes(), separator).into_records().flatten();
    let lines = lines.map(|line| {
        fields(&line, separator).take(WIDEST_SAMPLE).map(|cell| cell.trim().to_string()).collect::<Vec<_>>()
    });
    lines.filter(|line| line.iter().any(|cell| !cell.is_empty())).collect()
}

fn spaced(text: &str, separator: Separator) -> std::borrow::Cow<'_, str> {
    if separator == Separator::Space { text.replace('\t', " ").into() } else { text.into() }
}

fn fields(record: &csv::StringRecord, separator: Separator) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| separator != Separator::Space || !cell.is_empty()).map(unquoted)
}

fn records(text: &[u8], separator: Separator) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator.sign() as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

fn split_by(text: &str, separator: Separator) -> Result<Cells> {
    let text = spaced(text, separator);
    let mut reader = records(text.as_bytes(), separator);
    let mut cells = Cells::new(Source::Text { separator });
    let mut record = csv::StringRecord::new();
    loop {
        // The reader's position lies before any empty lines that it is about to skip.
        let position = reader.position();
        let skipped =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = position.line() as usize + skipped;
        if !reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
            return Ok(cells);
        }
        cells.push(line, fields(&record, separator))?;
    }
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
    let rows = records(text.as_bytes(), Separator::Tab).into_records().map(|record| {
        let record = record.map_err(|error| Error::new(error.to_string()))?;
        Ok(record.iter().map(|cell| cell.trim().to_string()).collect())
    });
    rows.collect()
}
