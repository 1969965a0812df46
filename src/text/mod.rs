//! Tables and numbers as people type and save them.

pub mod cells;
pub mod columns;
pub mod decimal;
pub mod json;
pub mod json_writer;
pub mod layout;
pub mod options;
pub mod slot_times;
pub mod slots;
pub mod split;
pub mod spreadsheet;
pub mod workbook;

use crate::base::message::{Notice, Result, refuse};
use crate::text::options::Options;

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
    pub fn note(&mut self, text: String, flag: &str) {
        self.notices.push(Notice::new(text).changed_by(flag));
    }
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
