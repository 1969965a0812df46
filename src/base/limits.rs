//! The sizes above which input is refused at once.

use super::message::{Result, refuse};

pub const FILE_BYTES: usize = 100_000_000;
/// A problem file writes every cell out, so the largest table needs more.
pub const PROBLEM_FILE_BYTES: usize = 300_000_000;
const LINES: usize = 12_000_000;
pub const TASKS: usize = 200_000;
pub const MACHINES: usize = 1_024;
pub const CELLS: usize = 10_000_000;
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
        refuse!("{hosts} hosts are more than the limit of 1,024.");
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
        refuse!("{jobs} jobs are more than the limit of 200,000.");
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
    let count = |text: &str, signs: &[u8]| text.bytes().filter(|byte| signs.contains(byte)).count();
    if !is_json && count(text, b"\n").max(count(text, b"\r")) > LINES {
        refuse!("The file has more than the limit of 12 million lines.");
    }
    // A space may pad another separator, so spaces are counted apart.
    let is_crowded = |line: &str| {
        line.len() > CELLS && (count(line, b",;|\t") > CELLS + TASKS || count(line, b",;|\t ") > 2 * CELLS)
    };
    if if is_json { count(text, b",") > 2 * CELLS } else { text.lines().any(is_crowded) } {
        refuse!("The table has more than the limit of 10 million cells.");
    }
    Ok(())
}

pub fn check_table(tasks: usize, machines: usize) -> Result<()> {
    if tasks > TASKS {
        refuse!("{tasks} tasks are more than the limit of 200,000.");
    }
    if machines > MACHINES {
        refuse!("{machines} machines are more than the limit of 1,024.");
    }
    if tasks * machines > CELLS {
        refuse!("{tasks} tasks on {machines} machines make more than the limit of 10 million table cells.");
    }
    Ok(())
}
