//! `mark`: a class's hand-ins, as a table for the gradebook.

use std::io::Write;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::files::{is_standard_input, name_of, read};
use super::{Failure, notices, print};
use crate::base::message::{Error, Result};
use crate::practice::homework::Assignment;
use crate::practice::marking::Marking;
use crate::text::decode;

/// `chosen` names the hand-ins to count in place of their students' fullest.
pub fn mark(
    homework: &str,
    hand_ins: &[PathBuf],
    chosen: &[String],
    json: bool,
    out: &mut impl Write,
) -> std::result::Result<(), Failure> {
    let is_link = homework.contains("#homework=") || homework.contains("#marking=");
    let link = if is_link { homework.into() } else { decode(&read(Path::new(homework))?)?.into_owned() };
    let mut marking = Marking::new(Assignment::open(&link)?);
    for path in hand_ins {
        add_all(&mut marking, path)?;
    }
    chosen.iter().try_for_each(|source| marking.choose(source))?;
    let marks = marking.marks();
    for own in marks.students.iter().filter(|own| own.percent.is_none()) {
        notices::keep(format!("{} was not counted. {}", own.source, own.note));
    }
    Ok(if json {
        print::json_with_notices(out, &marks, notices::so_far())
    } else {
        out.write_all(marks.csv(&marking.assignment).as_bytes())
    }?)
}

/// A file, or all that are in a folder. One that cannot be opened gets a row like any other.
/// The error is that the name itself stands for nothing, as when it is mistyped.
fn add_all(marking: &mut Marking, root: &Path) -> Result<()> {
    if is_standard_input(root) {
        marking.add(&name_of(root), Ok(&read(root)?));
        return Ok(());
    }
    root.symlink_metadata().map_err(|error| Error::new(error.to_string()).at(root.display()))?;
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let (path, file) = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if entry.file_type().is_file() || entry.depth() == 0 => {
                (entry.path(), read(entry.path()))
            }
            Ok(entry) => (entry.path(), Err(Error::new("It is not a file."))),
            Err(error) => {
                let cause = error.io_error().map_or("it links to its own folder".into(), ToString::to_string);
                (error.path().unwrap_or(root), Err(Error::new(format!("It cannot be opened: {cause}."))))
            }
        };
        marking.add(&path.display().to_string(), file.as_deref().map_err(Error::clone));
    }
    Ok(())
}
