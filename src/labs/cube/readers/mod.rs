//! Tables and logs of jobs.

mod jobs;
pub mod log;

use crate::lab::reader::{Reader, Reads, Sign};
use crate::text::swf;
use std::sync::Arc;

pub static ALL: [Reader; 2] = [
    Reader {
        id: "jobs",
        aliases: &[],
        help: "A row per hypercube job, with its dimension and time",
        name: "hypercube jobs",
        counts: "Processors",
        sign: Sign::Shape,
        reads: Reads::Table {
            fits: jobs::fits,
            read: |table, options, reading| Ok(Arc::new(jobs::read(table, options, reading)?)),
        },
    },
    Reader::swf(Reads::Text {
        fits: swf::is_log,
        read: |text, options, reading| Ok(Arc::new(log::from_log(swf::read(text)?, options, reading)?)),
    }),
];
