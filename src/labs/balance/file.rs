//! The keys that a problem file has for load balancing.

use serde::Deserialize;

use serde_json::Value;

use super::document::{Document, Field, Host};
use crate::base::message::Result;
use crate::base::number::Number;
use crate::lab;
use crate::lab::file::problem_file;
use crate::text::json::{Values, Written, as_typed, given, matrix, or, parse};
use crate::text::json_writer::{entry, number, object, string, values, with_rows, write_matrix};

problem_file! {
    struct BalanceFile {
        hosts: Vec<HostEntry>,
        costs: Option<Vec<Vec<Written>>>,
        #[serde(default)]
        model: Values,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a host: an object with a name, an interarrival and a service")]
struct HostEntry {
    name: String,
    interarrival: Written,
    service: Written,
    group: Option<Value>,
    queue: Option<Written>,
    burst: Option<Written>,
    slowdown: Option<Written>,
    weight: Option<Written>,
}

pub fn read(text: &str) -> Result<lab::Document> {
    let mut file: BalanceFile = parse(text)?;
    let (front, hosts) = (file.front(), file.hosts.into_iter().map(host).collect());
    Ok(lab::Document::new(front, Document { hosts, costs: file.costs.map(matrix), model: given(file.model) }))
}

fn host(entry: HostEntry) -> Host {
    Host {
        group: entry.group.map(as_typed).unwrap_or_default(),
        queue: or(entry.queue, Number::ZERO),
        burst: or(entry.burst, Number::ZERO),
        slowdown: or(entry.slowdown, Number::ONE),
        weight: or(entry.weight, Number::ONE),
        ..Host::new(entry.name, entry.interarrival.0, entry.service.0)
    }
}

pub fn write(document: &Document, mut entries: Vec<String>) -> String {
    entries.extend(values("model", &document.model));
    entries.extend(document.costs.as_deref().map(|costs| entry("costs", write_matrix(costs))));
    with_rows(&entries, "hosts", &document.hosts, write_host)
}

fn write_host(host: &Host) -> String {
    let mut entries = vec![entry("name", string(&host.name))];
    let said = Field::ALL.into_iter().filter(|field| field.default() != Some(field.of(host)));
    entries.extend(said.map(|field| entry(field.key(), number(field.of(host)))));
    entries.extend((!host.group.is_empty()).then(|| entry("group", string(&host.group))));
    object(&entries)
}
