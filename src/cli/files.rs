//! The files that the command reads and writes. The name `-` stands for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::limits;
use crate::base::message::{Error, Result, refuse};

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// An error names the file in this way.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "Standard input".into() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    static IS_INPUT_SPENT: AtomicBool = AtomicBool::new(false);
    let failed = |error: io::Error| Error::new(error.to_string()).at(name_of(path));
    let source: Box<dyn Read> = if !is_standard_input(path) {
        Box::new(File::open(path).map_err(failed)?)
    } else if IS_INPUT_SPENT.swap(true, Ordering::Relaxed) {
        refuse!("Standard input can stand for only one file, but - is given twice.");
    } else {
        Box::new(io::stdin())
    };
    let mut bytes = Vec::new();
    // One byte beyond the limit is enough for a reader to refuse the file.
    source.take(limits::PROBLEM_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// Lists a file, or all that are in a folder.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().map_err(|error| Error::new(error.to_string()).at(path.display()))?;
    let is_shown = |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).map_err(|error| Error::new(error.to_string()).at(path.display()))
}
