//! Files in and out. [`open`] tells the formats apart by their content, never by their names.

mod cells;
pub mod decimal;
mod json;
mod json_writer;
mod layout;
#[cfg(feature = "web")]
pub mod link;
mod lists;
pub mod options;
mod table;
pub mod text;
mod workbook;

use std::sync::Arc;

pub use json_writer::write_json;
use options::{Format, Options};

use crate::bag::problem::{Problem, possible};
use crate::limits;
use crate::message::{Notice, Result, counted, refuse};
use crate::time::Scale;

/// What a reader found out, and what it had to assume.
#[derive(Debug, Default)]
pub struct Reading {
    /// The options that bear on this file, as they were given or guessed.
    pub understood: Options,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    pub notices: Vec<Notice>,
}

impl Reading {
    fn note(&mut self, text: String, flag: &str) {
        self.notices.push(Notice::new(text).changed_by(flag));
    }
}

/// `reading` is filled in as far as reading got, so that a wrong guess can be put right after an error.
pub fn open(bytes: &[u8], options: &Options, reading: &mut Reading) -> Result<Problem> {
    limits::check_file(bytes.len() as u64)?;
    let document = if workbook::is_workbook(bytes) {
        layout::read(&workbook::read(bytes, options, reading)?, options, reading)?
    } else {
        let text = decode(bytes)?;
        // JSON under a stray line or two is still JSON, and gets JSON's error.
        let mut starts = text.trim_start().lines().take(3).map(str::trim_start);
        if options.format.map_or(starts.any(|line| line.starts_with('{')), |format| format == Format::Json) {
            reading.understood.format = Some(Format::Json);
            json::read(&text)?
        } else {
            layout::read(&text::split(&text, reading)?, options, reading)?
        }
    };
    for flag in options.unused(&reading.understood) {
        reading.note("An option does not apply to this kind of file, and was not used.".into(), flag);
    }
    let problem = Problem::new(Arc::new(document))?;
    let barred =
        (0..problem.tasks()).flat_map(|task| problem.times(task)).filter(|&&time| !possible(time)).count();
    if barred > 0 && reading.understood.format != Some(Format::Json) {
        reading.notices.push(Notice::new(format!("Read {} as “cannot run here”.", counted(barred, "cell"))));
    }
    if problem.rounded {
        reading.notices.push(Notice::new(Scale::ROUNDED));
    }
    Ok(problem)
}

/// Reads a problem file, as [`write_json`] writes it.
pub fn open_json(text: &str) -> Result<Problem> {
    Problem::new(Arc::new(json::read(text)?))
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        let line = text[..at].matches('\n').count() + 1;
        refuse!("Line {line}: this is not UTF-8 text. Save the table as CSV UTF-8, xlsx or ods.");
    }
    Ok(text)
}
