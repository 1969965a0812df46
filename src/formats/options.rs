//! The guesses that a reader makes, each of which the user can override.

use serde::{Deserialize, Serialize};

use super::decimal::DecimalMark;
use crate::lab::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A problem file
    Json,
    /// A row per task and a column per machine
    #[cfg_attr(feature = "cli", value(aliases = ["csv", "tsv", "xlsx", "ods"]))]
    Table,
    /// A number per task, for equal machines
    Lengths,
    /// Braun's list: each task's times in turn, with no header
    Braun,
    /// The same after a header of tasks and machines
    #[cfg_attr(feature = "cli", value(alias = "etc"))]
    Nesmachnow,
    /// A row per hypercube job, with its dimension and time
    Jobs,
    /// A row per host, with its time between arrivals and its service time
    Hosts,
    /// A job log in the Standard Workload Format
    Swf,
    /// A task graph in Graphviz's DOT
    Dot,
    /// A file of the Standard Task Graph Set
    Stg,
    /// A Pegasus workflow
    Dax,
    /// A WfCommons workflow
    Wfcommons,
    /// A task graph in Butt's notation
    #[cfg_attr(feature = "cli", value(alias = "butt"))]
    Precedence,
}

/// `None` leaves the matter to the reader.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "How to read FILE"))]
pub struct Options {
    /// The file's format, where the guess is wrong
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", ignore_case = true))]
    #[cfg_attr(feature = "web", tsify(optional, type = "Format | null"))]
    pub format: Option<Format>,
    /// The number of machines for a list of task lengths or a graph file (default 4) or Braun's list (default 16), or a cube's processors
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "web", tsify(optional, type = "number | null"))]
    pub machines: Option<usize>,
    /// The file has a row per machine
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub transpose: Option<bool>,
    /// Whether the table's first row holds names
    #[cfg_attr(feature = "cli", arg(long, value_name = "yes|no", value_parser = yes_or_no()))]
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub header: Option<bool>,
    /// Whether the table's first column holds names
    #[cfg_attr(feature = "cli", arg(long, value_name = "yes|no", value_parser = yes_or_no()))]
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub labels: Option<bool>,
    /// The decimal mark
    #[cfg_attr(feature = "cli", arg(long, value_name = "MARK", ignore_case = true))]
    #[cfg_attr(feature = "web", tsify(optional, type = "DecimalMark | null"))]
    pub decimal: Option<DecimalMark>,
    /// The workbook's sheet (default: the first with numbers)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    pub sheet: Option<String>,
    /// The lab on screen, which settles what a table without a header is
    #[cfg_attr(feature = "cli", arg(skip))]
    #[cfg_attr(feature = "web", tsify(optional, type = "Kind | null"))]
    pub lab: Option<Kind>,
}

#[cfg(feature = "cli")]
fn yes_or_no() -> clap::builder::BoolishValueParser {
    clap::builder::BoolishValueParser::new()
}

impl Options {
    /// The flags of the options that were given but played no part in the reading.
    pub fn unused(&self, understood: &Self) -> impl Iterator<Item = &'static str> + use<> {
        [
            ("--machines", self.machines.is_some() && understood.machines.is_none()),
            ("--transpose", self.transpose.is_some() && understood.transpose.is_none()),
            ("--header", self.header.is_some() && understood.header.is_none()),
            ("--labels", self.labels.is_some() && understood.labels.is_none()),
            ("--sheet", self.sheet.is_some() && understood.sheet.is_none()),
        ]
        .into_iter()
        .filter_map(|(flag, unused)| unused.then_some(flag))
    }
}
