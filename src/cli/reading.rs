//! The flags that say how to read a file.

use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::decimal::DecimalMark;
use crate::lab::entrant::Entrant;
use crate::labs;
use crate::open::PROBLEM_FILE;
use crate::text::options::Options;
use crate::text::separator::Separator;
use crate::text::units::Unit;

#[derive(Args)]
#[command(next_help_heading = "How to read FILE")]
pub struct ReadingFlags {
    /// The file's format, where the guess is wrong
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = formats())]
    format: Option<String>,
    /// The lab to read it for. Jobs that arrive over time are moved there if need be
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = labs::ALL.map(|lab| lab.kind))]
    lab: Option<String>,
    /// The number of machines for a list of task lengths or a graph file (default 4) or Braun's list (default 16), or the processors of a cube or a cluster
    #[arg(long, value_name = "N")]
    machines: Option<usize>,
    /// The file has a row per machine
    #[arg(long, num_args = 0, default_missing_value = "true")]
    transpose: Option<bool>,
    /// Whether the table's first row holds names
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    header: Option<bool>,
    /// Whether the table's first column holds names
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    labels: Option<bool>,
    /// The decimal mark
    #[arg(long, value_name = "MARK", ignore_case = true)]
    decimal: Option<DecimalMark>,
    /// What parts the cells
    #[arg(long, value_name = "NAME", ignore_case = true)]
    separator: Option<Separator>,
    /// Each column's role, such as name,machine,machine,ignored; also length, predecessors, due, arrival and others
    #[arg(long, value_name = "ROLE,ROLE...", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// The unit to convert times to, where the headings name different ones
    #[arg(long, value_name = "UNIT", ignore_case = true)]
    unit: Option<Unit>,
    /// The time of each task that a graph file gives none
    #[arg(long, value_name = "TIME")]
    missing_time: Option<String>,
    /// The workbook's sheet (default: the first with numbers)
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

/// Gives the format's id, for any of its names.
fn formats() -> impl TypedValueParser<Value = String> {
    let own = labs::formats()
        .into_iter()
        .map(|reader| PossibleValue::new(reader.id).aliases(reader.aliases).help(reader.help));
    let all: Vec<_> =
        [PossibleValue::new(PROBLEM_FILE).help("A problem file")].into_iter().chain(own).collect();
    PossibleValuesParser::new(all.clone()).map(move |name| {
        all.iter()
            .find(|format| format.matches(&name, true))
            .map_or(name.clone(), |format| format.get_name().into())
    })
}

fn go_by_due_dates(algorithms: &str) -> bool {
    let mut entrants = labs::ALL.into_iter().filter_map(|lab| Entrant::list(lab, algorithms).ok()).flatten();
    entrants.any(|entrant| entrant.about.can.needs_due_dates)
}

impl ReadingFlags {
    /// A log is read for the lab that has the `algorithms`, unless a flag says otherwise.
    pub fn options(&self, algorithms: Option<&str>) -> Options {
        let into = self.lab.as_ref().map(|kind| kind.to_lowercase());
        let lab = into.clone().or(algorithms.and_then(labs::for_log).map(|lab| lab.kind.into()));
        let Self { machines, transpose, header, labels, decimal, separator, unit, .. } = *self;
        let format = self.format.clone();
        let columns = self.columns.clone();
        let sheet = self.sheet.clone();
        Options {
            format,
            machines,
            transpose,
            header,
            labels,
            decimal,
            separator,
            columns,
            unit,
            missing_time: self.missing_time.clone(),
            wants_due: algorithms.is_some_and(go_by_due_dates),
            sheet,
            lab,
            processors: None,
            into,
        }
    }
}
