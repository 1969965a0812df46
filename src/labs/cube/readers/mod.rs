//! Tables and logs of jobs.

mod jobs;
mod swf;

use crate::lab::reader::{Reader, Reads, Sign};
use std::sync::Arc;

pub static ALL: [Reader; 2] = [
    Reader {
        id: "jobs",
        aliases: &[],
        help: "A row per hypercube job, with its dimension and time",
        name: "hypercube jobs",
        counts: "Processors",
        sign: Sign::Shape,
        reads: Reads::Cells {
            fits: jobs::fits,
            read: |layout, options, reading| Ok(Arc::new(jobs::read(layout, options, reading)?)),
        },
    },
    Reader {
        id: "swf",
        aliases: &[],
        help: "A job log in the Standard Workload Format",
        name: "a job log (SWF)",
        counts: "Processors",
        sign: Sign::Shape,
        reads: Reads::Text {
            fits: swf::is_log,
            read: |text, options, reading| Ok(Arc::new(swf::read(text, options, reading)?)),
        },
    },
];
