//! The keys that a problem file has for a task graph.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::json::{Machines, TaskEntry, Written, front, matrix, or, parse, table};
use super::workflow::no_such_task;
use crate::graph::document::{AS_WRITTEN, Document, Edge, Network};
use crate::lab::Kind;
use crate::message::{Error, Result, quoted, refuse};
use crate::network::{NAMES, Shape};
use crate::number::Number;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GraphFile {
    #[serde(rename = "kind")]
    _kind: String,
    #[serde(rename = "version")]
    _version: Option<Written>,
    title: Option<String>,
    note: Option<String>,
    algorithm: Option<String>,
    #[serde(default)]
    parameters: BTreeMap<String, Value>,
    machines: Machines,
    tasks: Vec<TaskEntry>,
    #[serde(default)]
    edges: Vec<EdgeEntry>,
    network: Option<Value>,
    bandwidth: Option<Written>,
    communication: Option<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an edge: an object with a from and a to")]
struct EdgeEntry {
    from: String,
    to: String,
    data: Option<Written>,
}

fn network(value: Option<Value>) -> Result<Network> {
    let refusal = |found: String| {
        Error::new(format!(
            "“network” must be one of {}, or rows of hops: {found}.",
            NAMES[..NAMES.len() - 1].join(", ")
        ))
    };
    match value {
        None => Ok(Network::Shape(Shape::Full)),
        Some(Value::String(name)) => {
            Shape::named(&name).map(Network::Shape).ok_or_else(|| refusal(format!("not {}", quoted(&name))))
        }
        Some(rows) => Ok(Network::Hops(matrix(
            serde_json::from_value(rows)
                .map_err(|error| refusal(crate::message::printable(&error.to_string())))?,
        ))),
    }
}

pub fn read(text: &str) -> Result<Document> {
    let file: GraphFile = parse(text)?;
    let table = table(file.machines, file.tasks)?;
    let is_of_grid = |task: &std::sync::Arc<crate::bag::document::Task>| {
        !task.files.is_empty() || task.output != Number::ZERO
    };
    if table.machines.iter().any(|machine| machine.cluster.is_some()) || table.tasks.iter().any(is_of_grid) {
        refuse!(
            "“cluster”, “files” and “output” are keys of independent tasks. A graph has “network” and “edges”."
        );
    }
    let by_name: BTreeMap<_, _> =
        table.tasks.iter().enumerate().map(|(index, task)| (task.name.as_str(), index)).collect();
    let edges = file.edges.into_iter().enumerate().map(|(index, EdgeEntry { from, to, data })| {
        let find = |name: &str| {
            by_name.get(name).copied().ok_or_else(|| no_such_task(name).at(format!("At edges[{index}]")))
        };
        Ok(Edge { from: find(&from)?, to: find(&to)?, data: or(data, Number::ZERO) })
    });
    let edges = edges.collect::<Result<_>>()?;
    Ok(Document {
        front: front(Kind::Graph, file.title, file.note, file.algorithm, file.parameters)?,
        network: network(file.network)?,
        bandwidth: or(file.bandwidth, Number::ONE),
        communication: or(file.communication, AS_WRITTEN),
        ..Document::new(table, edges)
    })
}
