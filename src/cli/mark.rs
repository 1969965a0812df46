//! `mark`: a class's hand-ins, as a table for the gradebook.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, files_in, print, read};
use crate::base::message::Result;
use crate::practice::homework::Assignment;
use crate::practice::marking::Marks;
use crate::text::decode;

pub fn mark(
    homework: &str,
    hand_ins: &[PathBuf],
    json: bool,
    out: &mut impl Write,
) -> std::result::Result<(), Failure> {
    let is_link = homework.contains("#homework=") || homework.contains("#marking=");
    let link = if is_link { homework.into() } else { decode(&read(Path::new(homework))?)?.into_owned() };
    let (assignment, mut marks) = (Assignment::open(&link)?, Marks::default());
    for path in hand_ins.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat() {
        marks.add(&assignment, &path.display().to_string(), &read(&path)?);
    }
    for own in marks.students.iter().filter(|own| own.percent.is_none()) {
        eprintln!("notice: {} was not counted. {}", own.source, own.note);
    }
    Ok(if json { print::json(out, &marks) } else { out.write_all(marks.csv(&assignment).as_bytes()) }?)
}
