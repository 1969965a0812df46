//! Splits lines at a separator, with CSV's quotes. A stray quotation mark is never allowed to swallow the rows after it.

use csv::StringRecord;

use super::separator::Separator;
use crate::base::decimal::is_number;
use crate::base::message::{Error, Result, refuse};

/// Each one starts the reader again, so a file of nothing else is refused.
const MOST_STRAYS: usize = 10_000;

/// The lines whose quotation marks are worth a notice.
#[derive(Default)]
pub struct Quotes {
    /// A mark there is not closed, and was read as text.
    pub stray: Vec<usize>,
    /// A cell that starts there runs on into the next line.
    pub running_on: Vec<usize>,
}

pub fn reader(text: &str, separator: Separator) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator.sign() as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Hands over each record with its line, counted from 1. Lines end with a bare line feed.
pub fn each(
    mut text: &str,
    separator: Separator,
    mut take: impl FnMut(usize, &StringRecord) -> Result<()>,
) -> Result<Quotes> {
    let mut quotes = Quotes::default();
    let mut records = reader(text, separator);
    let mut record = StringRecord::new();
    let mut lines_before = 0;
    let mut width = 2;
    loop {
        // The reader's position lies before any empty lines that it is about to skip.
        let position = records.position();
        let rest = text[position.byte() as usize..].trim_start_matches('\n');
        let skipped = text.len() - rest.len() - position.byte() as usize;
        let line = lines_before + position.line() as usize + skipped;
        if !records.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
            return Ok(quotes);
        }
        let runs_on = record.as_slice().contains('\n');
        let is_last = records.position().byte() as usize == text.len();
        let is_stray = |cell: &str| {
            let is_unclosed = is_last && rest.matches('"').count() % 2 == 1;
            cell.contains('\n') && (is_unclosed || holds_a_row(cell, separator, width))
        };
        if let Some(at) = runs_on.then(|| record.iter().position(is_stray)).flatten() {
            let opened = format!("\"{}", record[at].lines().next().unwrap_or(""));
            let spanned = record.iter().take(at).map(|cell| cell.matches('\n').count()).sum::<usize>();
            record.truncate(at);
            record.extend(opened.split(separator.sign()));
            quotes.stray.push(line + spanned);
            if quotes.stray.len() > MOST_STRAYS {
                refuse!(
                    "Line {}: a quotation mark is not closed, here and in many more lines.",
                    quotes.stray[0]
                );
            }
            text = rest.splitn(spanned + 2, '\n').nth(spanned + 1).unwrap_or("");
            records = reader(text, separator);
            lines_before = line + spanned;
        } else if runs_on {
            quotes.running_on.push(line);
        }
        width = record.len().max(2);
        take(line, &record)?;
    }
}

/// Whether a cell of several lines has swallowed a row as wide as the one above it.
fn holds_a_row(cell: &str, separator: Separator, width: usize) -> bool {
    let sign = separator.sign();
    let has_figures =
        |line: &str| line.contains(sign) && line.split(sign).any(|piece| is_number(piece.trim()));
    let is_wide_enough = separator == Separator::Space || cell.matches(sign).count() + 1 >= width;
    is_wide_enough && cell.lines().any(has_figures)
}
