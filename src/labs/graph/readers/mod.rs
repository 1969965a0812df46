//! The files that hold a task graph.

mod dax;
mod dot;
mod dot_tokens;
mod drawn;
mod flows;
mod graphml;
mod labels;
mod mermaid;
mod node_link;
pub mod precedence;
mod repairs;
mod saga;
mod stg;
mod table;
mod tgff;
mod untimed;
mod wfcommons;
pub mod workflow;
mod xml;

use crate::lab::reader::Reader;

pub static ALL: [Reader; 11] = [
    table::READER,
    dot::READER,
    mermaid::READER,
    graphml::READER,
    stg::READER,
    tgff::READER,
    dax::READER,
    wfcommons::READER,
    saga::READER,
    // After the others in JSON, which may also have nodes.
    node_link::READER,
    precedence::READER,
];
