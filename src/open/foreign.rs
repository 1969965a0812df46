//! Files that are not ours to read. Each is refused by its name, rather than misread or given a table's error.

use crate::base::decimal::{is_value, roughly};
use crate::base::message::{Error, Result};
use crate::text::cells::{Row, SAMPLE};
use crate::text::headings::Meaning;
use crate::text::json::is_foreign_with;
use crate::text::table::Table;
use crate::text::{python, split};

/// By their first bytes.
const BINARY: [(&[u8], &str); 13] = [
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"BZh9", "a bzip2 archive"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"PAR1", "a Parquet file"),
    (b"\x89HDF", "an HDF5 file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"MATLAB ", "a MATLAB file"),
    (b"SQLite format", "an SQLite database"),
];

/// By how one of their first lines begins, without its spaces and in lower case.
const TEXT: [(&str, &str); 16] = [
    ("<!doctypehtml", "a web page"),
    ("<html", "a web page"),
    ("<table", "an HTML table"),
    ("<svg", "a picture"),
    ("<gexf", "a GEXF graph"),
    ("<platform", "a SimGrid platform"),
    ("<project", "a Microsoft Project file"),
    ("{\\rtf", "an RTF document"),
    ("graph[", "a GML graph"),
    ("*vertices", "a Pajek network"),
    ("%%matrixmarket", "a Matrix Market file"),
    ("filewithbasedata", "a PSPLIB project"),
    ("@startuml", "a PlantUML diagram"),
    ("cwlversion:", "a CWL workflow"),
    ("pegasus:", "a Pegasus workflow in YAML"),
    ("@relation", "an ARFF table"),
];

fn refusal(what: &str) -> Error {
    Error::new(format!(
        "This is {what}, which Schedlab does not read. It reads tables (CSV, xlsx, ods), task graphs such as DOT, and job logs such as SWF."
    ))
}

fn edge_list() -> Error {
    Error::new(
        "This looks like a list of edges, which gives no run times. List the tasks with a Predecessors column, or use DOT.",
    )
}

/// For text that is no table, since it has no number.
pub fn named_edges(text: &str) -> Option<Error> {
    let cells = split::split(&text.split_inclusive('\n').take(SAMPLE).collect::<String>()).ok()?;
    let rows = cells.rows();
    (!rows.iter().any(|row| row.has_number()) && is_edge_list(&rows)).then(edge_list)
}

pub fn check_bytes(bytes: &[u8]) -> Result<()> {
    BINARY.iter().find(|(start, _)| bytes.starts_with(start)).map_or(Ok(()), |(_, what)| Err(refusal(what)))
}

pub fn check_text(text: &str) -> Result<()> {
    let squeezed =
        |line: &str| line.chars().take(200).filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase();
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(12).map(squeezed).collect();
    let is_key = |line: &&String| {
        line.ends_with(':') || (line.starts_with('-') && line.contains(':') && !line.contains([',', ';']))
    };
    match TEXT.iter().find(|(start, _)| lines.iter().any(|line| line.starts_with(start))) {
        Some((_, what)) => Err(refusal(what)),
        None if lines.windows(2).any(|pair| pair.concat() == "graph[") => Err(refusal("a GML graph")),
        None if lines.first().is_some_and(|line| line.starts_with('<') && line.contains('>')) => {
            Err(refusal("XML of another kind than DAX or GraphML"))
        }
        None if lines.first().is_some_and(|line| line.starts_with("[{") || line == "[")
            && !python::is_list(text) =>
        {
            Err(refusal("a JSON list of objects"))
        }
        None if lines.iter().any(|line| line.contains("={") || line.contains("=[{")) => {
            Err(refusal("a Python dictionary"))
        }
        None if lines.iter().filter(is_key).count() > 1 && lines.iter().any(|line| line.starts_with('-')) => {
            Err(refusal("YAML"))
        }
        None => Ok(()),
    }
}

pub fn check_json(text: &str) -> Result<()> {
    if is_foreign_with(text, &["paragraphs"]) {
        return Err(Error::new(
            "This is a lesson, and not a problem. In the page, choose Help and then Open a lesson.",
        ));
    }
    match is_foreign_with(text, &["homework", "answers"]) {
        true => Err(Error::new(
            "This is a student’s hand-in. Mark it under Share, Homework, or with `schedlab mark`.",
        )),
        false => check_other_json(text),
    }
}

/// A problem file that lacks its `kind`, or is damaged, still has one of our keys, and gets its own error.
fn check_other_json(text: &str) -> Result<()> {
    let keys = ["kind", "version", "machines", "tasks", "jobs", "hosts"];
    if keys.iter().any(|key| text.contains(&format!("\"{key}\""))) {
        return Ok(());
    }
    match serde_json::from_str::<serde::de::IgnoredAny>(text) {
        Ok(_) => Err(refusal("JSON of another kind than a problem file")),
        Err(_) if text.contains("':") => Err(refusal("a Python dictionary")),
        Err(_) => Ok(()),
    }
}

/// Tables that have the shape of run times, and are something else.
pub fn check_table(table: &Table) -> Result<()> {
    let meanings: Vec<_> = table.columns.iter().map(|column| column.meaning()).collect();
    let count = |wanted: &[Meaning]| meanings.iter().filter(|meaning| wanted.contains(meaning)).count();
    let error = if (count(&[Meaning::Target]) > 0 && count(&[Meaning::Source, Meaning::Predecessors]) > 0)
        || (table.header().is_none() && is_edge_list(&table.sample()))
    {
        edge_list()
    } else if is_on_arrows(table) {
        Error::new(
            "The tasks are named like arrows between events, such as 1-2, and would lose their order. List them with a Predecessors column.",
        )
    } else if is_adjacency_matrix(table) {
        Error::new(
            "This looks like an adjacency matrix, which gives no run times. List the tasks with a Predecessors column, or use DOT.",
        )
    } else {
        return Ok(());
    };
    Err(error.settled_by("--columns"))
}

/// Names that recur in two columns; or numbers that lead upwards, in order and without a gap.
fn is_edge_list(rows: &[Row]) -> bool {
    let [from, to] = [0, 1].map(|column| rows.iter().map(|row| row.cell(column).text).collect::<Vec<_>>());
    if rows.iter().any(|row| row.width() > 3) || from.iter().all(|name| !to.contains(name)) {
        return false;
    }
    let Some(ends) = from.iter().chain(&to).map(|end| end.parse::<usize>().ok()).collect::<Option<Vec<_>>>()
    else {
        return from.iter().chain(&to).all(|name| !is_value(name) && !name.is_empty());
    };
    let pairs: Vec<_> = ends.iter().zip(&ends[rows.len()..]).collect();
    let is_gapless = ends.iter().all(|&end| end <= 1 || ends.contains(&(end - 1)));
    rows.len() > 3
        && is_gapless
        && pairs.iter().all(|(from, to)| from < to)
        && pairs.windows(2).all(|two| two[0] < two[1])
        && pairs.windows(2).any(|two| two[0].0 == two[1].0)
}

/// A project whose activities lead from one numbered event to a later one, with no column that says so.
fn is_on_arrows(table: &Table) -> bool {
    let Some(names) = table.names.filter(|_| !table.has(&[Meaning::Predecessors, Meaning::Successors]))
    else {
        return false;
    };
    let ends = |row: &Row| {
        let (from, to) = row.cell(names).text.split_once(['-', '–', '→'])?;
        from.trim().parse::<u32>().ok().zip(to.trim().parse::<u32>().ok()).filter(|(from, to)| from < to)
    };
    let arrows = table.sample().iter().map(ends).collect::<Option<Vec<_>>>().unwrap_or_default();
    arrows.iter().any(|(_, to)| arrows.iter().any(|(from, _)| from == to))
}

/// Square, with nothing on its diagonal, and in some further way like a graph.
fn is_adjacency_matrix(table: &Table) -> bool {
    let size = table.rows().len();
    let rows = table.sample();
    let Some(first) = table.width.checked_sub(size).filter(|&names| names <= 1 && size > 2) else {
        return false;
    };
    let value = |row: usize, column: usize| roughly(rows[row].cell(first + column).text).unwrap_or(0.0);
    let places = || (0..rows.len()).flat_map(|row| (0..rows.len()).map(move |column| (row, column)));
    let has_same_names =
        first == 1 && rows.iter().zip(1..).all(|(row, at)| row.cell(0).text == table.title(at));
    let is_like_graph = has_same_names
        || places().any(|(row, column)| value(row, column) == -1.0)
        || places().all(|(row, column)| value(row, column) <= 1.0 && value(row, column).fract() == 0.0)
        || places().all(|(row, column)| row < column || value(row, column) == 0.0);
    is_like_graph
        && (0..rows.len()).all(|at| value(at, at) <= 0.0)
        && places().any(|(row, column)| value(row, column) > 0.0)
}
