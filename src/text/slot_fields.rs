//! What the columns or keys of another program's schedule mean. A time is never passed over.

use crate::base::message::{Result, quoted, refuse};

const TASK: &[&str] = &["task", "job", "name", "taskid", "jobid", "id"];
const SEAT: &[&str] = &[
    "machine",
    "subcube",
    "processor",
    "host",
    "machineid",
    "vm",
    "node",
    "processors",
    "allocatedresources",
];
/// In each list, the names for what did happen come before those for what could have.
const START: &[&str] =
    &["start", "starttime", "startingtime", "begin", "begintime", "started", "ast", "st", "est"];
const END: &[&str] = &[
    "end",
    "endtime",
    "finish",
    "finishtime",
    "completion",
    "completiontime",
    "ended",
    "finished",
    "stop",
    "aft",
    "ft",
    "ct",
    "eft",
];
const DURATION: &[&str] = &["duration", "runtime", "executiontime", "exectime", "processingtime", "elapsed"];

/// Where each part of a slot stands among some headings.
pub struct Fields {
    pub task: usize,
    pub seat: usize,
    /// The start, the end and the duration.
    pub times: [Option<usize>; 3],
}

/// "Start time (s)" and `start_time` are both `starttime`.
fn bare(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Fields {
    /// `None` unless the headings name a task and a place for it.
    pub fn among(headings: &[&str]) -> Option<Self> {
        let names: Vec<_> = headings.iter().map(|heading| bare(heading)).collect();
        let find = |words: &[&str]| words.iter().find_map(|word| names.iter().position(|name| name == word));
        Some(Self { task: find(TASK)?, seat: find(SEAT)?, times: [START, END, DURATION].map(find) })
    }

    /// Where the start or the end would have to be worked out, other numbers might be the program's own times.
    /// Working them out would then repair a schedule that is wrong.
    pub fn check_no_time_is_lost(&self, headings: &[&str], has_digits: impl Fn(usize) -> bool) -> Result<()> {
        if self.times.iter().flatten().count() >= 2 {
            return Ok(());
        }
        let is_read = |at| at == self.task || at == self.seat || self.times.contains(&Some(at));
        // A first column without a heading counts the rows, as pandas writes it.
        let is_index = |at: usize| at == 0 && headings[at].is_empty();
        let is_a_name = |at: usize| TASK.contains(&bare(headings[at]).as_str());
        let is_unread = |&at: &usize| !is_read(at) && !is_index(at) && !is_a_name(at) && has_digits(at);
        match (0..headings.len()).find(is_unread).map(|at| headings[at]) {
            Some("") => {
                refuse!("A column of numbers has no heading. Call it start, end or duration, or remove it.")
            }
            Some(heading) => refuse!(
                "It is not clear what {} means. If it is a time, call it start, end or duration. If it is not, remove it.",
                quoted(heading)
            ),
            None => Ok(()),
        }
    }
}
