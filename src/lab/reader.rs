//! A format that a lab can open.

use std::sync::Arc;

use super::LabDocument;
use crate::base::message::Result;
use crate::text::Reading;
use crate::text::log::Log;
use crate::text::options::Options;
use crate::text::table::Table;

pub struct Reader {
    /// The flag `--format` takes this.
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub help: &'static str,
    /// This completes "Read as".
    pub name: &'static str,
    /// This says what [`Options::machines`] counts.
    pub counts: &'static str,
    pub sign: Sign,
    pub reads: Reads,
}

impl Reader {
    /// Each lab that takes logs reads this format in its own way.
    pub const fn swf(reads: Reads) -> Self {
        let help = "A job log in the Standard Workload Format";
        let name = "a job log (SWF)";
        Self { id: "swf", aliases: &[], help, name, counts: "Processors", sign: Sign::Shape, reads }
    }
}

/// It says how a lab takes a log of jobs, and so the problem of another lab that does.
pub struct Logs {
    pub take: fn(Log, &Options, &mut Reading) -> Read,
    /// This says whether it loses the jobs' exact sizes, and their estimates.
    pub rounds: bool,
    /// This is the id of its algorithm that is first come, first served.
    pub first_come: &'static str,
}

/// It says what a format is recognised by. Of several that fit a file, the one with the surest sign takes it,
/// and of those, the one of the lab on screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Keyword,
    Syntax,
    Shape,
    Likeness,
    Nothing,
}

type Read = Result<Arc<dyn LabDocument>>;

pub enum Reads {
    Text {
        fits: fn(&str) -> bool,
        read: fn(&str, &Options, &mut Reading) -> Read,
    },
    /// It reads cells, from a workbook, or from text that was split.
    Table {
        fits: fn(&Table, &Options) -> bool,
        read: fn(&Table, &Options, &mut Reading) -> Read,
    },
}
