//! The flags that say how to read a file.

use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::decimal::DecimalMark;
use crate::labs;
use crate::open::PROBLEM_FILE;
use crate::text::options::Options;
use crate::text::separator::Separator;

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
    /// Each column's role, such as name,machine,machine,ignored; also length, predecessors and successors
    #[arg(long, value_name = "ROLE,ROLE...", value_delimiter = ',')]
    columns: Option<Vec<String>>,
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

impl ReadingFlags {
    /// A log is read for the lab that has the `algorithms`, unless a flag says otherwise.
    pub fn options(&self, algorithms: Option<&str>) -> Options {
        let into = self.lab.as_ref().map(|kind| kind.to_lowercase());
        let lab = into.clone().or(algorithms.and_then(labs::for_log).map(|lab| lab.kind.into()));
        let Self { machines, transpose, header, labels, decimal, separator, .. } = *self;
        let (format, columns, sheet) = (self.format.clone(), self.columns.clone(), self.sheet.clone());
        Options {
            format,
            machines,
            transpose,
            header,
            labels,
            decimal,
            separator,
            columns,
            sheet,
            lab,
            processors: None,
            into,
        }
    }
}
