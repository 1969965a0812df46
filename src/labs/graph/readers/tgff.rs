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
use crate::labs::graph::document::Document;
use crate::machines::document::{Machine, Work};
use crate::text::Reading;
use crate::text::options::Options;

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

/// The author names the blocks and columns. These are parts of the usual names.
const TRANSFER_BLOCKS: [&str; 7] = ["comm", "trans", "link", "arc", "bus", "wir", "edge"];
const TIME_COLUMNS: [&str; 7] = ["exec", "task_time", "time", "wcet", "cycles", "latency", "delay"];
const DATA_COLUMNS: [&str; 6] = ["quant", "data", "size", "volume", "bits", "time"];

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
    let (mut all, mut open) = (Vec::new(), None::<Block>);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let (words, comment) = line.split_once('#').unwrap_or((line, ""));
        let columns: Vec<_> = comment.split_whitespace().map(str::to_lowercase).collect();
        match (&mut open, words.trim()) {
            (None, words) => {
                open = words
                    .strip_prefix('@')
                    .and_then(|words| words.strip_suffix('{'))
                    .map(|name| Block { name: name.trim().into(), ..Block::default() })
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

    fn is_of_transfers(&self) -> bool {
        let has = |part: &str| self.columns.iter().any(|column| column.contains(part));
        TRANSFER_BLOCKS.iter().any(|part| self.name.to_lowercase().starts_with(part))
            || !(has("version") || has("time"))
    }

    /// By type. Of several versions, the first that is valid stands.
    fn values(&self, usual: &[&str]) -> Result<BTreeMap<&str, Option<Number>>> {
        let free: Vec<_> = (1..self.columns.len())
            .filter(|&at| !["version", "valid"].contains(&self.columns[at].as_str()))
            .collect();
        let named = usual.iter().find_map(|part| free.iter().find(|&&at| self.columns[at].contains(part)));
        let column = match (named, &free[..]) {
            (Some(&at), _) | (None, &[at]) => at,
            (None, []) => 1,
            _ => refuse!(
                "The block {} has the columns {}. Call the one to use “{}”.",
                quoted(&self.name),
                quoted(&self.columns.join(" ")),
                usual[0]
            ),
        };
        let (valid, mut values) = (self.columns.iter().position(|name| name == "valid"), BTreeMap::new());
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

fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let (graphs, mut tables): (Vec<_>, Vec<_>) =
        blocks(text)?.into_iter().partition(|block| block.starting("TASK").next().is_some());
    tables.retain(|block| {
        !block.columns.is_empty()
            || (block.lines.len() > 1 || block.name.contains("QUANT"))
                && block.lines.iter().all(|(words, _)| words.len() == 2)
    });
    let (transfers, cores): (Vec<_>, Vec<_>) = tables.iter().partition(|block| block.is_of_transfers());
    if cores.is_empty() {
        refuse!(
            "The file has no table of run times: a block with a comment such as “# type version exec_time” over its rows."
        );
    }
    let times = cores.iter().map(|core| core.values(&TIME_COLUMNS)).collect::<Result<Vec<_>>>()?;
    let data = transfers.first().map(|block| block.values(&DATA_COLUMNS)).transpose()?.unwrap_or_default();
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
            limits::check_table(workflow.tasks.len() + 1, cores.len())?;
            let work = Work::Times(times.iter().map(|core| core.get(kind).copied().flatten()).collect());
            workflow.add(&name(line.0[1]), work).map_err(|error| error.at(format!("Line {}", line.1)))?;
        }
        for line in graph.starting("ARC") {
            let end = |keyword| {
                workflow
                    .find(&name(after(line, keyword)?))
                    .map_err(|error| error.at(format!("Line {}", line.1)))
            };
            let (from, to) = (end("FROM")?, end("TO")?);
            let data =
                workflow.repairs.or_zero(data.get(after(line, "TYPE")?).copied().flatten(), Repair::NoData);
            workflow.join(from, to, data)?;
        }
    }
    let document = workflow.finish(Units::AsTheyStand, options, reading)?;
    let has_versions = cores.iter().zip(&times).any(|(core, types)| core.lines.len() > types.len());
    let notices = [
        (graphs.len() > 1).then(|| format!("Joined the file’s {} into one.", counted(graphs.len(), "graph"))),
        transfers
            .first()
            .map(|block| format!("Took the edges’ data from the block {}.", quoted(&block.name))),
        has_versions.then(|| "Took the first version of each type of task.".into()),
        Some("Left out any periods and deadlines, and the cores’ other figures.".into()),
    ];
    reading.notices.extend(notices.into_iter().flatten().map(Notice::new));
    Ok(document)
}
