//! WfCommons' JSON, versions 1.2 to 1.5.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::workflow::{Flows, Units, Workflow, note_missing};
use crate::base::message::{Result, quoted, refuse};
use crate::base::number::Number;
use crate::labs::graph::document::Document;
use crate::machines::document::Work;
use crate::text::Reading;
use crate::text::json::{is_json, parse};
use crate::text::options::Options;

pub fn is_workflow(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        kind: Option<IgnoredAny>,
        workflow: Option<IgnoredAny>,
    }
    is_json(text)
        && text.contains("\"workflow\"")
        && serde_json::from_str(text).is_ok_and(|keys: Keys| keys.kind.is_none() && keys.workflow.is_some())
}

#[derive(Deserialize)]
struct File {
    workflow: Parts,
}

/// Version 1.5 splits what the earlier ones keep in one list.
#[derive(Deserialize)]
struct Parts {
    #[serde(alias = "jobs")]
    tasks: Option<Vec<Task>>,
    specification: Option<List>,
    execution: Option<List>,
}

#[derive(Deserialize, Default)]
struct List {
    tasks: Vec<Task>,
    #[serde(default)]
    files: Vec<Use>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Task {
    name: String,
    id: String,
    #[serde(alias = "runtimeInSeconds")]
    runtime: Option<f64>,
    parents: Vec<String>,
    children: Vec<String>,
    files: Vec<Use>,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Use {
    name: String,
    id: String,
    link: String,
    #[serde(alias = "sizeInBytes")]
    size: Option<f64>,
}

pub fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let Parts { tasks, specification, execution } = parse::<File>(text)?.workflow;
    let (list, key): (_, fn(&Task) -> &str) = match (specification, tasks) {
        (Some(list), _) => (list, |task| &task.id),
        (None, Some(tasks)) => (List { tasks, files: Vec::new() }, |task| &task.name),
        _ => refuse!("“workflow” needs “specification”, “tasks” or “jobs”."),
    };
    let runs = execution.unwrap_or_default().tasks;
    let times: BTreeMap<_, _> = runs.iter().map(|run| (&run.id, run.runtime)).collect();
    let sizes: BTreeMap<_, _> = list.files.iter().map(|file| (&file.id, file.size)).collect();
    let (mut workflow, mut flows, mut untimed, mut unsized_files) =
        (Workflow::default(), Flows::default(), 0, 0);
    for task in &list.tasks {
        let time = task.runtime.or_else(|| *times.get(&task.id)?);
        untimed += usize::from(time.is_none());
        let time = Number::from_float(time.unwrap_or(0.0))
            .map_err(|error| error.at(format!("Task {}", quoted(key(task)))))?;
        let index = workflow.add(key(task), Work::Length(time))?;
        let own =
            |link: &'static str| task.files.iter().filter(move |file| file.link.eq_ignore_ascii_case(link));
        flows.readers.extend(
            own("input").map(|file| &file.name).chain(&task.input_files).map(|file| (file.as_str(), index)),
        );
        let listed = task.output_files.iter().map(|file| (file, sizes.get(file).copied().flatten()));
        for (file, size) in own("output").map(|file| (&file.name, file.size)).chain(listed) {
            unsized_files += usize::from(size.is_none());
            flows.writers.entry(file).or_default().push((index, size.unwrap_or(0.0)));
        }
    }
    for (index, task) in list.tasks.iter().enumerate() {
        let find = |name: &String| {
            workflow.find(name).map_err(|error| error.at(format!("Task {}", quoted(key(task)))))
        };
        for pair in task
            .parents
            .iter()
            .map(|name| Ok((find(name)?, index)))
            .chain(task.children.iter().map(|name| Ok((index, find(name)?))))
        {
            let pair: Result<_> = pair;
            flows.declared.push(pair?);
        }
    }
    flows.add_to(&mut workflow)?;
    let document = workflow.finish(Units::SecondsAndBytes, options, reading)?;
    note_missing(reading, untimed, "task", "a time of 0");
    note_missing(reading, unsized_files, "output", "a size of 0");
    Ok(document)
}
