//! The sizes above which input is refused at once.

use super::message::{Result, refuse};

pub const FILE_BYTES: usize = 100_000_000;
/// A problem file writes every cell out, so the largest table needs more.
pub const PROBLEM_FILE_BYTES: usize = 300_000_000;
const LINES: usize = 12_000_000;
pub const TASKS: usize = 200_000;
pub const MACHINES: usize = 1_024;
pub const CELLS: usize = 10_000_000;
/// The long lines of a text may hold so many words, which leaves room for names beside the cells.
const WORDS: usize = CELLS + CELLS / 5;
pub const EDGES: usize = 2_000_000;
/// This limits JSON's objects and XML's elements. It leaves room for an element of data in each edge and each task.
const RECORDS: usize = 5_000_000;
pub const DIMENSION: u32 = 20;
pub const PROCESSORS: usize = 1 << DIMENSION;
/// A preemptive schedule may have so many pieces.
pub const PIECES: usize = 1_000_000;

/// One replication may simulate so many tasks.
pub const SIMULATED: usize = 100_000_000;
/// All the replications of a run may simulate so many tasks, which is some minutes' work.
pub const SIMULATED_IN_ALL: usize = 1_000_000_000;
/// So many tasks may wait at one instant of a simulation.
pub const WAITING: usize = 200_000;

pub fn check_hosts(hosts: usize) -> Result<()> {
    if hosts > MACHINES {
        refuse!("There are more hosts than the limit of 1,024.");
    }
    Ok(())
}

pub fn check_edges(edges: usize) -> Result<()> {
    if edges > EDGES {
        refuse!("The graph has more than the limit of 2 million edges.");
    }
    Ok(())
}

pub fn check_records(records: usize) -> Result<()> {
    if records > RECORDS {
        refuse!("The file has more than the limit of 5 million objects or elements.");
    }
    Ok(())
}

pub fn check_jobs(jobs: usize) -> Result<()> {
    if jobs > TASKS {
        refuse!("There are more jobs than the limit of 200,000.");
    }
    Ok(())
}

pub fn check_file(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES as u64 {
        refuse!("The file holds more than the limit of 100 MB.");
    }
    Ok(())
}

pub fn check_problem_file(bytes: usize) -> Result<()> {
    if bytes > PROBLEM_FILE_BYTES {
        refuse!("The problem file holds more than the limit of 300 MB.");
    }
    Ok(())
}

/// Counts in one pass, so that no reader spends minutes and gigabytes on what cannot be within the limits.
pub fn check_text(text: &str, is_json: bool) -> Result<()> {
    if text.len() <= LINES {
        return Ok(());
    }
    if !is_json && count(text, b"\n").max(count(text, b"\r")) > LINES {
        refuse!("The file has more than the limit of 12 million lines.");
    }
    let is_crowded = if is_json { count(text, b",") > 2 * CELLS } else { has_crowded_lines(text) };
    if is_crowded {
        refuse!("The file has more than the limit of 10 million cells or values.");
    }
    Ok(())
}

fn count(text: &str, signs: &[u8]) -> usize {
    text.bytes().filter(|byte| signs.contains(byte)).count()
}

/// A line is split whole before its cells can be counted, so it is the long ones that cost memory.
fn has_crowded_lines(text: &str) -> bool {
    let mut words = 0;
    text.lines().filter(|line| line.len() > TASKS).any(|line| {
        let parts = line.as_bytes().split(|byte| b",;|\t ".contains(byte));
        words += parts.filter(|part| !part.is_empty()).count();
        // A space may pad another separator, so spaces are counted apart.
        words > WORDS || count(line, b",;|\t") > CELLS + TASKS || count(line, b",;|\t ") > 2 * CELLS
    })
}

/// What a table has too many of.
enum Excess {
    Tasks,
    Machines,
    Cells,
}

fn excess(tasks: usize, machines: usize) -> Option<Excess> {
    if tasks > TASKS {
        Some(Excess::Tasks)
    } else if machines > MACHINES {
        Some(Excess::Machines)
    } else {
        (tasks * machines > CELLS).then_some(Excess::Cells)
    }
}

/// This is for a reader that knows only that there are at least so many, and so must not quote its counts.
pub fn check_at_least(tasks: usize, machines: usize) -> Result<()> {
    match excess(tasks, machines) {
        None => Ok(()),
        Some(Excess::Tasks) => refuse!("There are more tasks than the limit of 200,000."),
        Some(Excess::Machines) => refuse!("There are more machines than the limit of 1,024."),
        Some(Excess::Cells) => {
            refuse!("The tasks and machines make more than the limit of 10 million table cells.")
        }
    }
}

pub fn check_table(tasks: usize, machines: usize) -> Result<()> {
    match excess(tasks, machines) {
        None => Ok(()),
        Some(Excess::Tasks) => refuse!("{tasks} tasks are more than the limit of 200,000."),
        Some(Excess::Machines) => refuse!("{machines} machines are more than the limit of 1,024."),
        Some(Excess::Cells) => {
            refuse!(
                "{tasks} tasks on {machines} machines make more than the limit of 10 million table cells."
            )
        }
    }
}
