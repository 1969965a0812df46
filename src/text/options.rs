//! The guesses that a reader makes, each of which the user can override.

use serde::{Deserialize, Serialize};

use super::separator::Separator;
use super::units::Unit;
use crate::base::decimal::DecimalMark;

/// `None` leaves the matter to the reader.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Options {
    /// The id of the file's reader, where the guess is wrong
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    pub format: Option<String>,
    /// For a file that does not say
    #[cfg_attr(feature = "web", tsify(optional, type = "number | null"))]
    pub machines: Option<usize>,
    /// The file has a row per machine
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub transpose: Option<bool>,
    /// Whether the table's first row holds names
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub header: Option<bool>,
    /// Whether the table's first column holds names
    #[cfg_attr(feature = "web", tsify(optional, type = "boolean | null"))]
    pub labels: Option<bool>,
    /// The decimal mark
    #[cfg_attr(feature = "web", tsify(optional, type = "DecimalMark | null"))]
    pub decimal: Option<DecimalMark>,
    #[cfg_attr(feature = "web", tsify(optional, type = "Separator | null"))]
    pub separator: Option<Separator>,
    /// Each column's role
    #[cfg_attr(feature = "web", tsify(optional, type = "string[] | null"))]
    pub columns: Option<Vec<String>>,
    /// The unit that times are converted to, where the headings name units
    #[cfg_attr(feature = "web", tsify(optional, type = "Unit | null"))]
    pub unit: Option<Unit>,
    /// The time of each task that a graph file gives none
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    #[serde(rename = "missingTime")]
    pub missing_time: Option<String>,
    /// An algorithm that goes by due dates was asked for, so the table should have them
    #[cfg_attr(feature = "web", tsify(optional))]
    #[serde(default, rename = "wantsDue")]
    pub wants_due: bool,
    /// The workbook's sheet (default: the first with numbers)
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    pub sheet: Option<String>,
    /// The kind of the lab on screen, which settles what a log or a table without a header is
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    pub lab: Option<String>,
    /// The processors of the problem on screen, which pasted jobs keep if they have sizes
    #[cfg_attr(feature = "web", tsify(optional, type = "number | null"))]
    pub processors: Option<u32>,
    /// The kind of the lab that the problem must be moved to, if it is another's
    #[cfg_attr(feature = "web", tsify(optional, type = "string | null"))]
    pub into: Option<String>,
}

impl Options {
    pub fn names(&self, format: &str) -> bool {
        self.format.as_deref() == Some(format)
    }

    pub fn is_in(&self, kind: &str) -> bool {
        self.lab.as_deref() == Some(kind)
    }

    /// The flags of the options that were given but played no part in the reading.
    pub fn unused(&self, understood: &Self) -> impl Iterator<Item = &'static str> + use<> {
        [
            ("--machines", self.machines.is_some() && understood.machines.is_none()),
            ("--transpose", self.transpose.is_some() && understood.transpose.is_none()),
            ("--header", self.header.is_some() && understood.header.is_none()),
            ("--labels", self.labels.is_some() && understood.labels.is_none()),
            ("--separator", self.separator.is_some() && understood.separator.is_none()),
            ("--columns", self.columns.is_some() && understood.columns.is_none()),
            ("--unit", self.unit.is_some() && understood.unit.is_none()),
            ("--missing-time", self.missing_time.is_some() && understood.missing_time.is_none()),
            ("--sheet", self.sheet.is_some() && understood.sheet.is_none()),
        ]
        .into_iter()
        .filter_map(|(flag, unused)| unused.then_some(flag))
    }
}
