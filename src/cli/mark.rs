//! `mark`: a class's hand-ins, as a table for the gradebook.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, print, read};
use crate::base::message::{Error, Result};
use crate::practice::homework::Assignment;
use crate::practice::marking::Marks;
use crate::text::decode;

/// A learning platform's download has a folder for each student.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().map_err(|error| Error::new(error.to_string()).at(path.display()))?;
    let is_shown = |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat())
}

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
