//! The files that hold a task graph.

mod dax;
pub mod dot;
pub mod precedence;
mod stg;
mod wfcommons;
pub mod workflow;

use crate::lab::reader::{Reader, Reads, Sign};
use std::sync::Arc;

pub static ALL: [Reader; 5] = [
    Reader {
        id: "dot",
        aliases: &[],
        help: "A task graph in Graphviz's DOT",
        name: "a DOT graph",
        counts: "Machines",
        sign: Sign::Keyword,
        reads: Reads::Text {
            fits: dot::is_dot,
            read: |text, options, reading| Ok(Arc::new(dot::read(text, options, reading)?)),
        },
    },
    Reader {
        id: "stg",
        aliases: &[],
        help: "A file of the Standard Task Graph Set",
        name: "an STG graph",
        counts: "Machines",
        sign: Sign::Shape,
        reads: Reads::Text {
            fits: stg::is_stg,
            read: |text, options, reading| Ok(Arc::new(stg::read(text, options, reading)?)),
        },
    },
    Reader {
        id: "dax",
        aliases: &[],
        help: "A Pegasus workflow",
        name: "a DAX workflow",
        counts: "Machines",
        sign: Sign::Shape,
        reads: Reads::Text {
            fits: dax::is_dax,
            read: |text, options, reading| Ok(Arc::new(dax::read(text, options, reading)?)),
        },
    },
    Reader {
        id: "wfcommons",
        aliases: &[],
        help: "A WfCommons workflow",
        name: "WfCommons",
        counts: "Machines",
        sign: Sign::Keyword,
        reads: Reads::Text {
            fits: wfcommons::is_workflow,
            read: |text, options, reading| Ok(Arc::new(wfcommons::read(text, options, reading)?)),
        },
    },
    Reader {
        id: "precedence",
        aliases: &["butt"],
        help: "A task graph in Butt's notation",
        name: "Butt’s notation",
        counts: "Machines",
        sign: Sign::Likeness,
        reads: Reads::Text {
            fits: precedence::is_precedence,
            read: |text, options, reading| Ok(Arc::new(precedence::read(text, options, reading)?)),
        },
    },
];
