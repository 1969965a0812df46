//! The tasks that a graph file gives no time. A time of 0 would make the answer wrong, and call it optimal.

use crate::base::decimal::typed;
use crate::base::message::{Error, Notice, Result, counted, quoted};
use crate::base::number::Number;
use crate::machines::document::{Task, Work};
use crate::text::Reading;
use crate::text::options::Options;
use crate::text::roles::listed;

const FLAG: &str = "--missing-time";
/// The names of tasks that only mark where a graph begins or ends.
const MARKERS: [&str; 11] =
    ["start", "begin", "entry", "root", "source", "end", "exit", "finish", "sink", "stop", "done"];

#[derive(Default)]
pub struct Untimed {
    pub tasks: Vec<usize>,
    /// A sentence on something in the file that may be a time, in a form that was not read.
    pub doubt: Option<String>,
    /// The file is a program's record of a run, in which a few steps were too slight to be timed.
    pub are_recorded: bool,
}

impl Untimed {
    /// Gives them the time that the user chose, or the one that the file implies, or else asks.
    /// `speed` is that of the machines, so that the time is in their unit.
    pub fn settle(
        &self,
        all: &mut [Task],
        speed: i64,
        options: &Options,
        reading: &mut Reading,
    ) -> Result<Option<Notice>> {
        if self.tasks.is_empty() {
            return Ok(None);
        }
        let is_marker = |&task: &usize| {
            let name = all[task].label.as_ref().unwrap_or(&all[task].name);
            MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(name))
        };
        let are_few = self.are_recorded && 2 * self.tasks.len() < all.len();
        let names = listed(self.tasks.iter().map(|&task| quoted(&all[task].name)), "and");
        let count = counted(self.tasks.len(), "task");
        reading.understood.missing_time = Some(options.missing_time.clone().unwrap_or_default());
        let (time, text) = match (&options.missing_time, &self.doubt) {
            (Some(given), _) => {
                let time =
                    typed(given).and_then(Number::not_negative).map_err(|error| error.settled_by(FLAG))?;
                (time, format!("Gave {count} a time of {time}, as the file has none."))
            }
            (None, None) if self.tasks.len() == all.len() => {
                let how = "A time is an attribute such as “weight”, or ends a label, as in “fetch (2)”.";
                (Number::ONE, format!("The file gives no times, so each task takes 1. {how}"))
            }
            (None, None) if are_few || self.tasks.iter().all(is_marker) => {
                (Number::ZERO, format!("Gave {count} a time of 0, as the file has none: {names}."))
            }
            (None, doubt) => {
                let doubt = doubt.as_ref().map_or(String::new(), |doubt| format!(" {doubt}"));
                let text = format!(
                    "No time was found for {names}.{doubt} Write the times in the file, or choose one for all that lack it."
                );
                return Err(Error::new(text).settled_by(FLAG));
            }
        };
        reading.understood.missing_time = Some(time.to_string());
        let length = time.divided_by(Number::ratio(1, speed))?;
        self.tasks.iter().for_each(|&task| all[task].work = Work::Length(length));
        Ok(Some(Notice::new(text).changed_by(FLAG)))
    }
}
