//! TGFF's task graphs. A task or an arc has a type, which is a row in a table: of each core, or of the transfers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::repairs::Repair;
use super::workflow::{Units, Workflow};
use crate::base::decimal::typed;
use crate::base::limits;
use crate::base::message::{Error, Notice, Result, counted, quoted, refuse};
use crate::base::number::Number;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::labs::graph::document::GraphDocument;
use crate::machines::document::{Machine, Work};
use crate::text::Reading;
use crate::text::headings::Heading;
use crate::text::options::Options;
use crate::text::roles::listed;
use crate::text::split::lines_named;

pub const READER: Reader = Reader {
    id: "tgff",
    aliases: &[],
    help: "Task graphs made by TGFF",
    name: "a TGFF file",
    counts: "Machines",
    sign: Sign::Keyword,
    reads: Reads::Text {
        fits: is_tgff,
        read: |text, options, reading| Ok(Arc::new(read(text, options, reading)?)),
    },
};

const STATEMENTS: [&str; 6] = ["TASK", "ARC", "PERIOD", "APERIODIC", "HARD_DEADLINE", "SOFT_DEADLINE"];
/// The author names the blocks and columns. These are parts of the usual names, the surest first.
const TRANSFER_BLOCKS: [&str; 7] = ["comm", "trans", "link", "arc", "bus", "wir", "edge"];
const TIME_COLUMNS: [&str; 9] =
    ["exec", "task_time", "run", "wcet", "time", "duration", "cycles", "latency", "delay"];
const DATA_COLUMNS: [&str; 7] = ["quant", "data", "size", "volume", "bits", "time", "delay"];
/// A column with one of these holds neither a run time nor data, whatever else its name says.
const OTHER_COLUMNS: [&str; 9] =
    ["power", "energy", "price", "area", "preempt", "idle", "code", "mem", "valid"];

fn is_tgff(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).is_some_and(|line| line.starts_with('@'))
        && lines.any(|line| line.starts_with("TASK"))
}

type Line<'a> = (Vec<&'a str>, usize);

/// `@NAME 0 { … }`.
#[derive(Default)]
struct Block<'a> {
    name: String,
    /// From the comment that starts with `type`.
    columns: Vec<String>,
    lines: Vec<Line<'a>>,
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let mut all = Vec::new();
    let mut open = None::<Block>;
    let mut name = "";
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let (words, comment) = line.split_once('#').unwrap_or((line, ""));
        let columns: Vec<_> = comment.split_whitespace().map(str::to_lowercase).collect();
        match (&mut open, words.trim()) {
            (None, words) => {
                // The brace may stand on the line after the name.
                name = words.strip_prefix('@').unwrap_or(name);
                let name = name.trim_end_matches('{').trim().into();
                open = words.ends_with('{').then(|| Block { name, ..Block::default() });
            }
            (Some(_), "}") => all.extend(open.take()),
            (Some(_), words) if words.starts_with('@') => {
                refuse!("Line {number}: the block above needs its “}}”.")
            }
            // What came before belongs to the whole core, such as its price.
            (Some(block), "")
                if block.columns.is_empty() && columns.first().is_some_and(|first| first == "type") =>
            {
                (block.columns, block.lines) = (columns, Vec::new())
            }
            (Some(_), "") => {}
            (Some(block), words) => block.lines.push((words.split_whitespace().collect(), number)),
        }
    }
    open.map_or(Ok(all), |block| {
        Err(Error::new(format!("The file ends inside the block {}.", quoted(&block.name))))
    })
}

impl Block<'_> {
    fn starting(&self, word: &'static str) -> impl Iterator<Item = &Line<'_>> {
        self.lines.iter().filter(move |(words, _)| words[0].eq_ignore_ascii_case(word))
    }

    fn has_versions(&self) -> bool {
        self.columns.iter().any(|column| column == "version")
    }

    /// TGFF gives a version to the types of tasks, and none to those of arcs.
    /// Only a file that was made by hand, without any versions, leaves it to the names.
    fn is_of_transfers(&self, any_has_versions: bool) -> bool {
        let is_named_so = TRANSFER_BLOCKS.iter().any(|part| self.name.to_lowercase().starts_with(part));
        let is_time = |column: &String| {
            !column.contains("comm") && TIME_COLUMNS.iter().any(|part| column.contains(part))
        };
        is_named_so || if any_has_versions { !self.has_versions() } else { !self.columns.iter().any(is_time) }
    }

    /// The column of times or of data. There are several where each is a processor, and none if all hold other figures.
    fn columns_like(&self, usual: &[&str]) -> Result<Vec<usize>> {
        if self.columns.len() < 2 {
            return Ok(vec![1]);
        }
        let is_free = |at: &usize| {
            self.columns[*at] != "version"
                && !OTHER_COLUMNS.iter().any(|part| self.columns[*at].contains(part))
        };
        let free: Vec<_> = (1..self.columns.len()).filter(is_free).collect();
        let with = |part: &&str| {
            free.iter().copied().filter(|&at| self.columns[at].contains(part)).collect::<Vec<_>>()
        };
        let found = usual.iter().map(with).find(|found| !found.is_empty()).unwrap_or(free);
        let stem = |at: usize| Heading::new(&self.columns[at]).stem;
        if found.len() > 1 && !found.iter().all(|&at| stem(at).is_some() && stem(at) == stem(found[0])) {
            refuse!(
                "The block {} has the columns {}. Call only the one to use “{}”.",
                quoted(&self.name),
                quoted(&self.columns.join(" ")),
                usual[0]
            );
        }
        Ok(found)
    }

    /// By type. Of several versions, the first that is valid stands.
    fn values(&self, column: usize) -> Result<BTreeMap<&str, Option<Number>>> {
        let valid = self.columns.iter().position(|name| name == "valid");
        let mut values = BTreeMap::new();
        for (words, line) in &self.lines {
            let value = typed(words.get(column).unwrap_or(&""))
                .and_then(Number::not_negative)
                .map_err(|error| error.at(format!("Line {line}")))?;
            let first: &mut Option<Number> = values.entry(words[0]).or_default();
            *first = first.or(valid.is_none_or(|at| words.get(at) != Some(&"0")).then_some(value));
        }
        Ok(values)
    }
}

/// The word after a keyword, past the line's own two words.
fn after<'a>((words, line): &Line<'a>, keyword: &str) -> Result<&'a str> {
    let mut pairs = words.get(2..).unwrap_or_default().chunks_exact(2);
    pairs
        .find(|pair| pair[0].eq_ignore_ascii_case(keyword))
        .map(|pair| pair[1])
        .ok_or_else(|| Error::new(format!("Line {line}: {} needs “{keyword}”.", quoted(words[0]))))
}

/// A machine, with the table and the column that hold its times.
struct Core<'a> {
    name: String,
    table: &'a Block<'a>,
    column: usize,
}

fn cores<'a>(tables: &[&'a Block]) -> Result<Vec<Core<'a>>> {
    let mut cores = Vec::new();
    for &table in tables {
        let columns = table.columns_like(&TIME_COLUMNS)?;
        let name = |column: usize| match (columns.len(), tables.len()) {
            (1, _) => table.name.clone(),
            (_, 1) => table.columns[column].clone(),
            _ => format!("{} {}", table.name, table.columns[column]),
        };
        cores.extend(columns.iter().map(|&column| Core { name: name(column), table, column }));
        limits::check_at_least(0, cores.len())?;
    }
    if cores.is_empty() {
        refuse!(
            "The file has no table of run times: a block with a comment such as “# type version exec_time” over its rows."
        );
    }
    Ok(cores)
}

fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<GraphDocument> {
    let (graphs, others): (Vec<_>, Vec<_>) =
        blocks(text)?.into_iter().partition(|block| block.starting("TASK").next().is_some());
    let is_table = |block: &&Block| {
        !block.columns.is_empty()
            || (block.lines.len() > 1 || block.name.contains("QUANT"))
                && block.lines.iter().all(|(words, _)| words.len() == 2)
    };
    let any_has_versions = others.iter().any(Block::has_versions);
    let (transfers, of_tasks): (Vec<_>, Vec<_>) =
        others.iter().filter(is_table).partition(|block| block.is_of_transfers(any_has_versions));
    let cores = cores(&of_tasks)?;
    let times = cores.iter().map(|core| core.table.values(core.column)).collect::<Result<Vec<_>>>()?;
    let mut transfer = None;
    for table in transfers {
        if transfer.is_none() {
            transfer = table.columns_like(&DATA_COLUMNS)?.first().map(|&column| (table, column));
        }
    }
    let data = transfer.map(|(table, column)| table.values(column)).transpose()?.unwrap_or_default();
    let mut workflow = Workflow::default();
    workflow.machines = Some(cores.iter().map(|core| Machine::named(core.name.clone())).collect());
    for graph in &graphs {
        // Hand-made files use a name again in each graph.
        let is_taken = graph
            .starting("TASK")
            .any(|(words, _)| words.get(1).is_some_and(|name| workflow.position(name).is_some()));
        let name = |own: &str| if is_taken { format!("{own} ({})", graph.name) } else { own.into() };
        for line in graph.starting("TASK") {
            let kind = after(line, "TYPE")?;
            limits::check_at_least(workflow.tasks.len() + 1, cores.len())?;
            let work = Work::Times(times.iter().map(|core| core.get(kind).copied().flatten()).collect());
            workflow.add(&name(line.0[1]), work).map_err(|error| error.at(format!("Line {}", line.1)))?;
        }
        for line in graph.starting("ARC") {
            let end = |keyword| {
                workflow
                    .find(&name(after(line, keyword)?))
                    .map_err(|error| error.at(format!("Line {}", line.1)))
            };
            let from = end("FROM")?;
            let to = end("TO")?;
            let data =
                workflow.repairs.or_zero(data.get(after(line, "TYPE")?).copied().flatten(), Repair::NoData);
            workflow.join(from, to, data)?;
        }
    }
    let document = workflow.finish(Units::AsTheyStand, options, reading)?;
    let has_versions = cores.iter().zip(&times).any(|(core, types)| core.table.lines.len() > types.len());
    let used = || cores.iter().map(|core| core.table).chain(transfer.map(|(table, _)| table));
    let unused = others.iter().filter(|&block| !used().any(|table| std::ptr::eq(table, block)));
    let unused: Vec<_> = unused.map(|block| quoted(&block.name)).collect();
    let is_unknown =
        |(words, _): &&Line| !STATEMENTS.iter().any(|known| known.eq_ignore_ascii_case(words[0]));
    let unknown: Vec<_> =
        graphs.iter().flat_map(|graph| &graph.lines).filter(is_unknown).map(|line| line.1).collect();
    let notices = [
        (!unknown.is_empty())
            .then(|| format!("Skipped what is neither a task nor an arc, in {}.", lines_named(&unknown))),
        (graphs.len() > 1).then(|| format!("Joined the file’s {} into one.", counted(graphs.len(), "graph"))),
        (!unused.is_empty())
            .then(|| format!("Left out what the file says under {}.", listed(unused.into_iter(), "and"))),
        transfer.map(|(block, _)| format!("Took the edges’ data from the block {}.", quoted(&block.name))),
        has_versions.then(|| "Took the first version of each type of task.".into()),
        Some("Left out any periods and deadlines, and the cores’ other figures.".into()),
    ];
    reading.notices.extend(notices.into_iter().flatten().map(Notice::new));
    Ok(document)
}
