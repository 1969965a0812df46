//! Splits CSV, TSV and spaced text into cells.

use super::Reading;
use super::cells::{Cells, Row, SAMPLE, Source, usual_size};
use crate::base::message::{Error, Notice, Result, counted};

/// In order of preference. The space is last, and also serves a file with one column.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

pub fn split(text: &str, reading: &mut Reading) -> Result<Cells> {
    // Comments, Excel's `sep=;` and Markdown's rules and fences are blanked, so that line numbers stay true.
    let mut comments = 0;
    let mut kept = String::with_capacity(text.len());
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let start = line.trim_start();
        let is_comment = start.starts_with("# ") || start.starts_with("// ");
        let is_rule =
            start.starts_with("```") || (start.contains("---") && start.chars().all(|c| "-+|: ".contains(c)));
        comments += usize::from(is_comment);
        if !(is_comment || is_rule || (start.starts_with("sep=") && start.len() == 5)) {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    if comments > 0 {
        reading.notices.push(Notice::new(format!("Skipped {}.", counted(comments, "comment line"))));
    }
    let mut best = (b' ', None);
    for separator in SEPARATORS {
        let fit = fit(&split_by(&kept, separator, SAMPLE)?, separator);
        if fit > best.1 {
            best = (separator, fit);
        }
    }
    split_by(&kept, best.0, usize::MAX)
}

/// How many rows come out as times of the usual number; `None` where the separator splits nothing.
fn fit(sample: &Cells, separator: u8) -> Option<usize> {
    let rows = sample.rows();
    let usual =
        usual_size(&rows, |row| row.filled().count()).filter(|&size| size > 1 || separator == b' ')?;
    // "127,000" is one number, since nobody writes a time as 000.
    let is_tail = |text: &str| {
        separator == b',' && text.len() > 1 && text.starts_with('0') && text.parse::<u64>().is_ok()
    };
    let fits = |row: &&Row| {
        row.is_all_times()
            && row.filled().count() == usual
            && !row.filled().skip(1).any(|cell| is_tail(cell.text))
    };
    Some(rows.iter().filter(fits).count())
}

fn records(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

fn split_by(text: &str, separator: u8, most_rows: usize) -> Result<Cells> {
    let spaced = separator == b' ';
    let text: std::borrow::Cow<str> = if spaced { text.replace('\t', " ").into() } else { text.into() };
    let mut reader = records(text.as_bytes(), separator);
    let mut cells = Cells::new(Source::Text { separator });
    let mut record = csv::StringRecord::new();
    for _ in 0..most_rows {
        // The reader's position lies before any empty lines that it is about to skip.
        let position = reader.position();
        let skipped =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = position.line() as usize + skipped;
        if !reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
            break;
        }
        cells.push(line, record.iter().filter(|cell| !(spaced && cell.is_empty())).map(unquoted))?;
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
    let text = text.trim_matches(['\r', '\n']);
    let is_one_column =
        text.lines().all(|line| line.trim().is_empty() || super::decimal::is_value(line.trim()));
    if !text.contains('\t') && !is_one_column {
        let cells = split(text, &mut Reading::default())?;
        let rows = cells.rows();
        // A name such as "Task 12" is not a name and a time.
        if rows.iter().any(|row| row.filled().filter(|cell| super::decimal::is_value(cell.text)).count() > 1)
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
    let rows = records(text.as_bytes(), b'\t').into_records().map(|record| {
        let record = record.map_err(|error| Error::new(error.to_string()))?;
        Ok(record.iter().map(|cell| cell.trim().to_string()).collect())
    });
    rows.collect()
}
