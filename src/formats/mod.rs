//! Files in and out. [`open`] tells the formats apart by their content, never by their names.

mod cells;
mod columns;
mod dax;
pub mod decimal;
pub mod dot;
mod hosts;
mod jobs;
mod json;
mod json_graph;
mod json_writer;
mod layout;
#[cfg(feature = "web")]
pub mod link;
mod lists;
pub mod options;
pub mod precedence;
pub mod slots;
pub mod slots_writer;
pub mod spreadsheet;
mod stg;
mod swf;
mod table;
#[cfg(all(test, feature = "web"))]
mod tests;
pub mod text;
mod wfcommons;
mod workbook;
mod workflow;

use std::io::Read;

pub use json::parse as parse_json;
pub use json_writer::write_json;
use options::{Format, Options};
pub use workflow::no_such_task;

use crate::bag::problem::possible;
use crate::lab::Problem;
use crate::limits;
use crate::message::{Error, Notice, Result, counted, refuse};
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
    let unpacked = bytes.starts_with(GZIP).then(|| gunzip(bytes)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    let document = if workbook::is_workbook(bytes) {
        layout::read(&workbook::read(bytes, options, reading)?, options, reading)?
    } else {
        let text = decode(bytes)?;
        reading.understood.format = options.format.or_else(|| plain_format(&text));
        match reading.understood.format {
            Some(Format::Json) => json::read(&text)?,
            Some(Format::Dot) => dot::read(&text, options, reading)?.into(),
            Some(Format::Stg) => stg::read(&text, options, reading)?.into(),
            Some(Format::Dax) => dax::read(&text, options, reading)?.into(),
            Some(Format::Wfcommons) => wfcommons::read(&text, options, reading)?.into(),
            Some(Format::Precedence) => precedence::read(&text, options, reading)?.into(),
            Some(Format::Swf) => swf::read(&text, options, reading)?.into(),
            _ => layout::read(&text::split(&text, reading)?, options, reading)?,
        }
    };
    for flag in options.unused(&reading.understood) {
        reading.note("An option does not apply to this kind of file, and was not used.".into(), flag);
    }
    let problem = Problem::new(document)?;
    let barred = match &problem {
        Problem::Bag(bag) => {
            (0..bag.tasks()).flat_map(|task| bag.times(task)).filter(|&&time| !possible(time)).count()
        }
        _ => 0,
    };
    if barred > 0 && reading.understood.format != Some(Format::Json) {
        reading.notices.push(Notice::new(format!("Read {} as “cannot run here”.", counted(barred, "cell"))));
    }
    if problem.is_rounded() {
        reading.notices.push(Notice::new(Scale::ROUNDED));
    }
    Ok(problem)
}

/// Reads a problem file, as [`write_json`] writes it.
pub fn open_json(text: &str) -> Result<Problem> {
    Problem::new(json::read(text)?)
}

/// The formats that are not made of cells.
fn plain_format(text: &str) -> Option<Format> {
    // JSON under a stray line or two is still JSON, and gets JSON's error.
    let is_json = text.trim_start().lines().take(3).any(|line| line.trim_start().starts_with('{'));
    Some(match text {
        _ if dot::is_dot(text) => Format::Dot,
        _ if is_json && wfcommons::is_workflow(text) => Format::Wfcommons,
        _ if is_json => Format::Json,
        _ if dax::is_dax(text) => Format::Dax,
        _ if stg::is_stg(text) => Format::Stg,
        _ if swf::is_log(text) => Format::Swf,
        _ if precedence::is_precedence(text) => Format::Precedence,
        _ => return None,
    })
}

const GZIP: &[u8] = b"\x1f\x8b";

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    let read = flate2::read::MultiGzDecoder::new(bytes)
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut unpacked);
    limits::check_file(
        read.map_err(|error| Error::new(format!("The gzip file is damaged: {error}.")))? as u64
    )?;
    Ok(unpacked)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        let line = text[..at].matches('\n').count() + 1;
        refuse!("Line {line}: this is not UTF-8 text. Save the table as CSV UTF-8, xlsx or ods.");
    }
    // Old Macs end a line with a bare carriage return.
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}
