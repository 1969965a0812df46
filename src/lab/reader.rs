//! A format that a lab can open.

use std::sync::Arc;

use super::Content;
use crate::base::message::Result;
use crate::text::Reading;
use crate::text::layout::Layout;
use crate::text::options::Options;

pub struct Reader {
    /// For `--format`.
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub help: &'static str,
    /// Completes "Read as".
    pub name: &'static str,
    /// What [`Options::machines`] counts.
    pub counts: &'static str,
    pub sign: Sign,
    pub reads: Reads,
}

/// What a format is recognised by. Of several that fit a file, the one with the surest sign takes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Keyword,
    Syntax,
    Shape,
    Likeness,
    Nothing,
}

type Read = Result<Arc<dyn Content>>;

pub enum Reads {
    Text {
        fits: fn(&str) -> bool,
        read: fn(&str, &Options, &mut Reading) -> Read,
    },
    /// From a workbook, or from text that was split.
    Cells {
        fits: fn(&Layout, &Options) -> bool,
        read: fn(&Layout, &Options, &mut Reading) -> Read,
    },
}
