//! Writes the problem file, with a task a line so that it reads and diffs as a table.

use serde_json::Value;

use crate::bag::document::{Machine, Task, Work};
use crate::balance::document::{Field, Host};
use crate::cube::document::Job;
use crate::graph::document::{AS_WRITTEN, Network};
use crate::lab::Document;
use crate::number::Number;
use crate::parameter::Given;

pub fn write_json(document: &Document) -> String {
    let front = document.front();
    let mut entries =
        vec![entry("kind", serde_json::json!(document.kind()).to_string()), entry("version", "1")];
    for (key, text) in [("title", &front.title), ("note", &front.note), ("algorithm", &front.algorithm)] {
        entries.extend(text.as_deref().map(|text| entry(key, string(text))));
    }
    entries.extend(given("parameters", &front.parameters));
    match document {
        Document::Bag(bag) => {
            entries.push(machines(&bag.machines));
            let clusters =
                bag.grid.clusters.iter().map(|cluster| named(&cluster.name, "bandwidth", cluster.bandwidth));
            entries.extend(list("clusters", clusters));
            entries.extend(list(
                "files",
                bag.grid.files.iter().map(|file| named(&file.name, "size", file.size)),
            ));
            entries.extend(given("planning", &bag.grid.planning));
            with_rows(&entries, "tasks", &bag.tasks, |each| task(each))
        }
        Document::Graph(graph) => {
            entries.push(machines(&graph.table.machines));
            entries.push(entry(
                "network",
                match &graph.network {
                    Network::Shape(shape) => string(shape.name()),
                    Network::Hops(rows) => matrix(rows),
                },
            ));
            entries.extend(
                (graph.bandwidth != Number::ONE).then(|| entry("bandwidth", number(graph.bandwidth))),
            );
            entries.extend(
                (graph.communication != AS_WRITTEN)
                    .then(|| entry("communication", number(graph.communication))),
            );
            let tasks: Vec<_> =
                graph.table.tasks.iter().map(|each| format!("\n    {}", task(each))).collect();
            entries.push(entry("tasks", format!("[{}\n  ]", tasks.join(","))));
            with_rows(&entries, "edges", &graph.edges, |edge| {
                object(&[
                    entry("from", string(graph.name(edge.from))),
                    entry("to", string(graph.name(edge.to))),
                    entry("data", number(edge.data)),
                ])
            })
        }
        Document::Cube(cube) => {
            entries.push(entry("dimension", cube.dimension.to_string()));
            with_rows(&entries, "jobs", &cube.jobs, job)
        }
        Document::Balance(balance) => {
            entries.extend(given("model", &balance.model));
            entries.extend(balance.costs.as_deref().map(|costs| entry("costs", matrix(costs))));
            with_rows(&entries, "hosts", &balance.hosts, host)
        }
    }
}

fn with_rows<T>(entries: &[String], key: &str, rows: &[T], write: impl Fn(&T) -> String) -> String {
    let mut file = format!("{{\n  {},\n  {}", entries.join(",\n  "), entry(key, "["));
    // Sized from a sample: growing by doubling would, in wasm, hold on to twice the memory for good.
    file.reserve(rows.iter().step_by(64).map(|row| write(row).len() + 6).sum::<usize>() * rows.len().min(66));
    for (index, row) in rows.iter().enumerate() {
        file.push_str(if index == 0 { "\n    " } else { ",\n    " });
        file.push_str(&write(row));
    }
    file + "\n  ]\n}\n"
}

fn named(name: &str, key: &str, value: Number) -> String {
    object(&[entry("name", string(name)), entry(key, number(value))])
}

fn list(key: &str, rows: impl Iterator<Item = String>) -> Option<String> {
    let rows: Vec<_> = rows.map(|row| format!("\n    {row}")).collect();
    (!rows.is_empty()).then(|| entry(key, format!("[{}\n  ]", rows.join(","))))
}

fn given(key: &str, values: &Given) -> Option<String> {
    let value = |text: &str| Number::parse(text).map_or_else(|_| string(text), number);
    let entries: Vec<_> = values.iter().map(|(name, text)| entry(name, value(text))).collect();
    (!entries.is_empty()).then(|| entry(key, object(&entries)))
}

fn matrix(rows: &[Vec<Number>]) -> String {
    let row = |row: &Vec<Number>| {
        format!("\n    [{}]", row.iter().copied().map(number).collect::<Vec<_>>().join(", "))
    };
    format!("[{}\n  ]", rows.iter().map(row).collect::<Vec<_>>().join(","))
}

fn host(host: &Host) -> String {
    let mut entries = vec![entry("name", string(&host.name))];
    let said = Field::ALL.into_iter().filter(|field| field.default() != Some(field.of(host)));
    entries.extend(said.map(|field| entry(field.key(), number(field.of(host)))));
    entries.extend((!host.group.is_empty()).then(|| entry("group", string(&host.group))));
    object(&entries)
}

fn job(job: &Job) -> String {
    let mut entries = vec![
        entry("name", string(&job.name)),
        entry("dimension", job.dimension.to_string()),
        entry("time", number(job.time)),
    ];
    entries.extend((job.release != Number::ZERO).then(|| entry("release", number(job.release))));
    object(&entries)
}

fn machines(machines: &[Machine]) -> String {
    entry("machines", format!("[{}]", machines.iter().map(machine).collect::<Vec<_>>().join(", ")))
}

fn machine(machine: &Machine) -> String {
    let mut entries = vec![entry("name", string(&machine.name))];
    entries.extend((machine.speed != Number::ONE).then(|| entry("speed", number(machine.speed))));
    entries.extend((machine.ready != Number::ZERO).then(|| entry("ready", number(machine.ready))));
    entries.extend(machine.cluster.as_deref().map(|cluster| entry("cluster", string(cluster))));
    if entries.len() == 1 { string(&machine.name) } else { object(&entries) }
}

fn task(task: &Task) -> String {
    let work = match &task.work {
        Work::Length(length) => entry("time", number(*length)),
        Work::Times(times) => {
            let times: Vec<_> = times.iter().map(|time| time.map_or_else(|| "null".into(), number)).collect();
            entry("times", format!("[{}]", times.join(", ")))
        }
    };
    let mut entries = vec![entry("name", string(&task.name)), work];
    let files: Vec<_> = task.files.iter().map(|name| string(name)).collect();
    entries.extend((!files.is_empty()).then(|| entry("files", format!("[{}]", files.join(", ")))));
    entries.extend((task.output != Number::ZERO).then(|| entry("output", number(task.output))));
    object(&entries)
}

fn object(entries: &[String]) -> String {
    format!("{{{}}}", entries.join(", "))
}

fn entry(key: &str, value: impl AsRef<str>) -> String {
    format!("{}: {}", string(key), value.as_ref())
}

fn string(text: &str) -> String {
    Value::from(text).to_string()
}

fn number(number: Number) -> String {
    if number.is_decimal() { number.to_string() } else { format!("\"{number}\"") }
}
