//! Files in and out. [`open`] tells the formats apart by their content, never by their names.

mod foreign;
pub mod link;
mod moving;
pub mod problem_file;
pub mod slots_writer;
#[cfg(test)]
mod tests;

use std::io::Read;

use crate::base::limits;
use crate::base::message::{Error, Notice, Result, refuse};
use crate::base::ordering::OrderBy;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::lab::{Document, Lab, Problem};
use crate::labs;
use crate::text::json::is_json;
use crate::text::options::Options;
use crate::text::table::Table;
use crate::text::{Reading, decode_noting, json_size, workbook};

/// Its name among the formats.
pub const PROBLEM_FILE: &str = "json";

/// `reading` is filled in as far as reading got, so that a wrong guess can be put right after an error.
pub fn open(bytes: &[u8], options: &Options, reading: &mut Reading) -> Result<Problem> {
    match problem_file::is_as_written(bytes) {
        true => limits::check_problem_file(bytes.len())?,
        false => limits::check_file(bytes.len() as u64)?,
    }
    let unpacked = bytes.starts_with(GZIP).then(|| gunzip(bytes)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    foreign::check_bytes(bytes)?;
    let document = match workbook::is_workbook(bytes) {
        true => from_table(
            &Table::new(workbook::read(bytes, options, reading)?, options, reading)?,
            options,
            reading,
        )?,
        false => from_text(unfenced(&decode_noting(bytes, reading)?), options, reading)?,
    };
    for flag in options.unused(&reading.understood) {
        reading.note("An option does not apply to this kind of file, and was not used.".into(), flag);
    }
    let mut problem = Problem::new(document)?;
    if let Some(kind) = &options.into {
        problem = moving::moved(problem, labs::of_kind(kind)?, reading)?;
    }
    reading.notices.extend(problem.checked.facts().notice.map(Notice::new));
    Ok(problem)
}

/// Without the fence of a block copied from Markdown. Its line stays, so that line numbers are true.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}

fn surest(options: &Options, fits: impl Fn(&Reader) -> bool) -> Option<&'static Reader> {
    let of = |lab: &'static Lab| lab.readers.iter().map(|reader| (reader, !options.is_in(lab.kind)));
    let mut all: Vec<_> = labs::ALL.into_iter().flat_map(of).collect();
    all.order_by(|&(reader, is_elsewhere)| (reader.sign, is_elsewhere));
    all.into_iter().map(|(reader, _)| reader).find(|reader| fits(reader))
}

fn from_text(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    limits::check_text(text, is_json(text))?;
    let is_guessed = options.format.is_none();
    let may_be_ours = if is_guessed { is_json(text) } else { options.names(PROBLEM_FILE) };
    if is_json(text) {
        json_size::check(text)?;
    }
    let reader = surest(options, |reader| match reader.reads {
        Reads::Text { fits, .. } if is_guessed => (!may_be_ours || reader.sign < Sign::Syntax) && fits(text),
        _ => options.names(reader.id),
    });
    if is_guessed && !may_be_ours && reader.is_none_or(|reader| reader.sign >= Sign::Likeness) {
        foreign::check_text(text)?;
    }
    reading.understood.format =
        reader.map(|reader| reader.id).or(may_be_ours.then_some(PROBLEM_FILE)).map(String::from);
    match reader.map(|reader| &reader.reads) {
        Some(Reads::Text { read, .. }) => read(text, options, reading).map(Document::bare),
        None if may_be_ours => foreign::check_json(text).and_then(|()| problem_file::read(text)),
        _ => {
            let table = Table::from_text(text, options, reading);
            from_table(&table.map_err(|error| foreign::named_edges(text).unwrap_or(error))?, options, reading)
        }
    }
}

fn from_table(table: &Table, options: &Options, reading: &mut Reading) -> Result<Document> {
    let named =
        surest(options, |reader| matches!(reader.reads, Reads::Table { .. }) && options.names(reader.id));
    let guessed = || {
        surest(options, |reader| matches!(reader.reads, Reads::Table { fits, .. } if fits(table, options)))
    };
    let Some(&Reader { id, sign, reads: Reads::Table { read, .. }, .. }) = named.or_else(guessed) else {
        refuse!("No lab can read this table.");
    };
    reading.understood.format = Some(id.into());
    // Read even a foreign table, so that the user has roles to change.
    let content = read(table, options, reading);
    if options.format.is_none() && options.columns.is_none() && sign > Sign::Shape {
        foreign::check_table(table)?;
    }
    content.map(Document::bare)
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
