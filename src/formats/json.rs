//! Reads the problem file.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::bag::document::{self as bag, Machine, Task, Work};
use crate::balance::document::{self as balance, Host};
use crate::cube::document::{self as cube, Job};
use crate::cube::problem::check_dimension;
use crate::front::Front;
use crate::lab::{Document, Kind};
use crate::message::{Error, Result, printable, quoted, refuse};
use crate::number::Number;
use crate::parameter::Given;
use crate::{catalog, limits};

/// Read first, so that a file from a later version is refused as such, and not for a key that is new in it.
#[derive(Deserialize)]
#[serde(expecting = "a problem: an object with a kind")]
struct Heading {
    kind: String,
    version: Option<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BagFile {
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
    clusters: Option<Vec<ClusterEntry>>,
    #[serde(default)]
    files: Vec<FileEntry>,
    #[serde(default)]
    planning: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a cluster: an object with a name and a bandwidth")]
struct ClusterEntry {
    name: String,
    bandwidth: Written,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a file: an object with a name and a size")]
struct FileEntry {
    name: String,
    size: Written,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a task: an object with a name, and times or a time")]
pub(super) struct TaskEntry {
    name: String,
    times: Option<Vec<Option<Written>>>,
    time: Option<Written>,
    #[serde(default)]
    files: Vec<String>,
    output: Option<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MachineFields {
    name: String,
    speed: Option<Written>,
    ready: Option<Written>,
    cluster: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CubeFile {
    #[serde(rename = "kind")]
    _kind: String,
    #[serde(rename = "version")]
    _version: Option<Written>,
    title: Option<String>,
    note: Option<String>,
    algorithm: Option<String>,
    #[serde(default)]
    parameters: BTreeMap<String, Value>,
    dimension: Dimension,
    jobs: Vec<JobEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a job: an object with a name, a dimension and a time")]
struct JobEntry {
    name: String,
    dimension: Dimension,
    time: Written,
    release: Option<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BalanceFile {
    #[serde(rename = "kind")]
    _kind: String,
    #[serde(rename = "version")]
    _version: Option<Written>,
    title: Option<String>,
    note: Option<String>,
    algorithm: Option<String>,
    #[serde(default)]
    parameters: BTreeMap<String, Value>,
    hosts: Vec<HostEntry>,
    costs: Option<Vec<Vec<Written>>>,
    #[serde(default)]
    model: BTreeMap<String, Value>,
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
}

#[derive(Deserialize)]
#[serde(try_from = "Written")]
struct Dimension(u32);

impl TryFrom<Written> for Dimension {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        check_dimension(written.0).map(Self)
    }
}

pub fn read(text: &str) -> Result<Document> {
    let Heading { kind, version } = parse(text)?;
    if let Some(version) = version.map(|version| version.0).filter(|&version| version != Number::ONE) {
        refuse!("The file is of version {version}, and this Schedlab reads version 1.");
    }
    match kind.as_str() {
        "bag" => {
            let BagFile {
                title,
                note,
                algorithm,
                parameters,
                machines,
                tasks,
                clusters,
                files,
                planning,
                ..
            } = parse(text)?;
            let front = front(Kind::Bag, title, note, algorithm, parameters)?;
            let table = table(machines, tasks)?;
            let clusters = match clusters {
                Some(listed) => listed
                    .into_iter()
                    .map(|each| bag::Cluster { name: each.name, bandwidth: each.bandwidth.0 })
                    .collect(),
                None if files.is_empty() => implied_clusters(&table.machines),
                None => Vec::new(),
            };
            let files =
                files.into_iter().map(|file| bag::File { name: file.name, size: file.size.0 }).collect();
            Ok(bag::Document {
                front,
                grid: bag::Grid { clusters, files, planning: given(planning) },
                ..table
            }
            .into())
        }
        "graph" => super::json_graph::read(text).map(Document::from),
        "cube" => {
            let CubeFile { title, note, algorithm, parameters, dimension, jobs, .. } = parse(text)?;
            let front = front(Kind::Cube, title, note, algorithm, parameters)?;
            let jobs = jobs.into_iter().map(|JobEntry { name, dimension, time, release }| Job {
                name,
                dimension: dimension.0,
                time: time.0,
                release: or(release, Number::ZERO),
            });
            Ok(cube::Document { front, dimension: dimension.0, jobs: jobs.collect() }.into())
        }
        "balance" => {
            let BalanceFile { title, note, algorithm, parameters, hosts, costs, model, .. } = parse(text)?;
            let front = front(Kind::Balance, title, note, algorithm, parameters)?;
            let (hosts, costs) = (hosts.into_iter().map(host).collect(), costs.map(matrix));
            Ok(balance::Document { front, hosts, costs, model: given(model) }.into())
        }
        _ => refuse!(
            "The file’s kind is {}, and this Schedlab opens “bag”, “graph”, “cube” and “balance”.",
            quoted(&kind)
        ),
    }
}

/// Without files a bandwidth plays no part, so clusters need not be listed.
fn implied_clusters(machines: &[Machine]) -> Vec<bag::Cluster> {
    let names: std::collections::BTreeSet<_> =
        machines.iter().filter_map(|machine| machine.cluster.clone()).collect();
    names.into_iter().map(|name| bag::Cluster { name, bandwidth: Number::ONE }).collect()
}

pub(super) fn front(
    kind: Kind,
    title: Option<String>,
    note: Option<String>,
    algorithm: Option<String>,
    parameters: BTreeMap<String, Value>,
) -> Result<Front> {
    let parameters = given(parameters);
    match &algorithm {
        Some(id) => catalog::check(kind, id, &parameters)?,
        None if parameters.is_empty() => {}
        None => refuse!("The file has parameters, but no algorithm to give them to."),
    }
    Ok(Front { title, note, algorithm, parameters })
}

fn as_typed(value: Value) -> String {
    if let Value::String(text) = value { text } else { value.to_string() }
}

fn given(values: BTreeMap<String, Value>) -> Given {
    values.into_iter().map(|(name, value)| (name, as_typed(value))).collect()
}

pub(super) fn or(number: Option<Written>, default: Number) -> Number {
    number.map_or(default, |number| number.0)
}

pub(super) fn matrix(rows: Vec<Vec<Written>>) -> Vec<Vec<Number>> {
    rows.into_iter().map(|row| row.into_iter().map(|number| number.0).collect()).collect()
}

fn host(entry: HostEntry) -> Host {
    Host {
        group: entry.group.map(as_typed).unwrap_or_default(),
        queue: or(entry.queue, Number::ZERO),
        burst: or(entry.burst, Number::ZERO),
        slowdown: or(entry.slowdown, Number::ONE),
        ..Host::new(entry.name, entry.interarrival.0, entry.service.0)
    }
}

pub(super) fn table(machines: Machines, tasks: Vec<TaskEntry>) -> Result<bag::Document> {
    Ok(bag::Document {
        machines: machines.0,
        tasks: tasks.into_iter().map(task).collect::<Result<_>>()?,
        ..bag::Document::default()
    })
}

fn task(TaskEntry { name, times, time, files, output }: TaskEntry) -> Result<Arc<Task>> {
    let work = match (times, time) {
        (Some(times), None) => Work::Times(times.into_iter().map(|time| time.map(|time| time.0)).collect()),
        (None, Some(time)) => Work::Length(time.0),
        _ => {
            refuse!("Task {} needs either “times”, one for each machine, or a single “time”.", quoted(&name))
        }
    };
    Ok(Arc::new(Task { name, work, files, output: or(output, Number::ZERO) }))
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let is_inside = error.inner().is_data() && error.path().iter().len() > 0;
        placed(error.inner(), &if is_inside { format!(", at {}", error.path()) } else { String::new() })
    })?;
    reader.end().map_err(|error| placed(&error, ""))?;
    Ok(value)
}

/// Puts serde's message in the order of ours: place, then cause.
fn placed(error: &serde_json::Error, path: &str) -> Error {
    let (line, column, text) = (error.line(), error.column(), error.to_string());
    let cause = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text);
    let cause = cause
        .replace("EOF", "the file ends")
        .replace(" field `", " key `")
        .replace("expected value", "this is not valid JSON");
    Error::new(printable(&format!("Line {line}, column {column}{path}: {}.", cause.trim_end_matches('.'))))
}

/// A JSON number, or a fraction in a string.
pub(super) struct Written(pub Number);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        let number = match Value::deserialize(reader)? {
            Value::Number(number) => Number::from_float(number.as_f64().unwrap_or(f64::INFINITY)),
            Value::String(text) => Number::parse(&text),
            other => Err(Error::new(format!("{} is not a number.", quoted(&other.to_string())))),
        };
        number.map(Self).map_err(de::Error::custom)
    }
}

/// A count, or a list. Visitors keep the place and cause of an error, which an untagged enum loses.
pub(super) struct Machines(Vec<Machine>);

impl<'de> Deserialize<'de> for Machines {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        struct CountOrList;
        impl<'de> Visitor<'de> for CountOrList {
            type Value = Vec<Machine>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a whole number of machines, or a list of them")
            }

            fn visit_u64<E: de::Error>(self, count: u64) -> std::result::Result<Self::Value, E> {
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                limits::check_table(0, count).map_err(E::custom)?;
                Ok(Machine::numbered(count))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> std::result::Result<Self::Value, A::Error> {
                let entries = Vec::<MachineEntry>::deserialize(SeqAccessDeserializer::new(list))?;
                Ok(entries.into_iter().map(|entry| entry.0).collect())
            }
        }
        reader.deserialize_any(CountOrList).map(Self)
    }
}

/// A name, or an object.
struct MachineEntry(Machine);

impl<'de> Deserialize<'de> for MachineEntry {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        struct NameOrObject;
        impl<'de> Visitor<'de> for NameOrObject {
            type Value = Machine;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a machine’s name, or an object with one")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> std::result::Result<Machine, E> {
                Ok(Machine::named(name.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<Machine, A::Error> {
                let MachineFields { name, speed, ready, cluster } =
                    MachineFields::deserialize(MapAccessDeserializer::new(map))?;

                Ok(Machine { name, speed: or(speed, Number::ONE), ready: or(ready, Number::ZERO), cluster })
            }
        }
        reader.deserialize_any(NameOrObject).map(Self)
    }
}
