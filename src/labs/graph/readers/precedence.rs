//! Butt's notation, a task a line: `T6 > T3 : 36, T4 : 46`. We add its times in brackets: `T6 (20) > …`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::workflow::{Units, Workflow};
use crate::base::decimal::DecimalMark;
use crate::base::message::{Error, Notice, Result, counted, quoted, refuse};
use crate::base::number::Number;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::labs::graph::document::{Document, check_data};
use crate::machines::document::Work;
use crate::text::Reading;
use crate::text::options::Options;

pub const READER: Reader = Reader {
    id: "precedence",
    aliases: &["butt"],
    help: "A task graph in Butt's notation",
    name: "Butt’s notation",
    counts: "Machines",
    sign: Sign::Likeness,
    reads: Reads::Text {
        fits: is_precedence,
        read: |text, options, reading| Ok(Arc::new(read(text, options, reading)?)),
    },
};

const UNSAID_TIME: Number = Number::whole(10);
/// A name with any of these is written in quotes.
const SIGNS: [char; 8] = ['>', ':', ',', '(', ')', '"', ';', '\t'];

struct Line<'a> {
    name: String,
    times: Option<&'a str>,
    parents: Option<&'a str>,
}

fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"))
}

/// A name, and what follows it.
fn name(text: &str) -> Result<(String, &str)> {
    let text = text.trim_start();
    let (name, length) = if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        (strings.next().and_then(|name| name.ok()).unwrap_or_default(), strings.byte_offset())
    } else {
        let length = text.find(SIGNS).unwrap_or(text.len());
        (text[..length].trim_end().into(), length)
    };
    if name.is_empty() {
        refuse!("A task’s name is missing at {}.", quoted(text));
    }
    Ok((name, text[length..].trim_start()))
}

fn line(text: &str) -> Result<Line<'_>> {
    let (name, rest) = name(text)?;
    let (times, rest) = rest
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(')'))
        .map_or((None, rest), |(times, rest)| (Some(times), rest.trim_start()));
    if !rest.is_empty() && !rest.starts_with('>') {
        refuse!("{} is out of place. A line looks like: T6 (20) > T3 : 36, T4 : 46", quoted(rest));
    }
    Ok(Line { name, times, parents: rest.strip_prefix('>') })
}

fn is_precedence(text: &str) -> bool {
    let first = lines(text).next().is_some_and(|(first, _)| !first.contains('<') && line(first).is_ok());
    first
        && lines(text)
            .any(|(each, _)| each.contains('>') && line(each).is_ok_and(|line| line.parents.is_some()))
}

/// One time for all machines, or one for each.
pub fn read_work(text: &str) -> Result<Work> {
    let times = text
        .split([',', ';', ' ', '\t'])
        .filter(|time| !time.is_empty())
        .map(|time| DecimalMark::Point.time(time));
    match times.collect::<Result<Vec<_>>>()? {
        times if times.len() > 1 => Ok(Work::Times(times)),
        times => times
            .first()
            .copied()
            .flatten()
            .map(Work::Length)
            .ok_or_else(|| Error::new("A task needs a time.")),
    }
}

pub fn write_work(work: &Work) -> String {
    match work {
        Work::Length(length) => length.to_string(),
        Work::Times(times) => times
            .iter()
            .map(|time| time.map_or("-".into(), |time| time.to_string()))
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn join_parents(workflow: &mut Workflow, task: usize, mut rest: &str) -> Result<()> {
    while !rest.trim().is_empty() {
        let (parent, after) = name(rest)?;
        let (data, others) = after.split_once(',').unwrap_or((after, ""));
        let data = match data.strip_prefix(':') {
            Some(data) => check_data(Number::parse(data.trim())?)?,
            None if data.trim().is_empty() => Number::ZERO,
            None => refuse!("{} is out of place. A parent looks like: T3 : 36", quoted(data)),
        };
        workflow.join(workflow.find(&parent)?, task, data)?;
        rest = others;
    }
    Ok(())
}

/// `unsaid` gives the work of a task whose line has no times.
fn workflow(text: &str, mut unsaid: impl FnMut(&str) -> Work) -> Result<Workflow> {
    let (mut workflow, mut all_parents) = (Workflow::default(), Vec::new());
    for (each, number) in lines(text) {
        let added = line(each).and_then(|Line { name, times, parents }| {
            all_parents.push((parents.unwrap_or(""), number));
            workflow.add(&name, times.map_or_else(|| Ok(unsaid(&name)), read_work)?)
        });
        added.map_err(|error| error.at(format!("Line {number}")))?;
    }
    for (task, (parents, number)) in all_parents.into_iter().enumerate() {
        join_parents(&mut workflow, task, parents).map_err(|error| error.at(format!("Line {number}")))?;
    }
    Ok(workflow)
}

fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let mut untimed = 0;
    let workflow = workflow(text, |_| {
        untimed += 1;
        Work::Length(UNSAID_TIME)
    })?;
    let document = workflow.finish(Units::AsTheyStand, options, reading)?;
    if untimed > 0 {
        reading.notices.push(Notice::new(format!(
            "Gave {} a time of {UNSAID_TIME}, as the file has none.",
            counted(untimed, "task")
        )));
    }
    Ok(document)
}

/// Replaces the tasks and edges. A task keeps its times unless its line gives others.
pub fn revise(document: &mut Document, text: &str) -> Result<()> {
    let known: BTreeMap<_, _> =
        document.table.tasks.iter().map(|task| (task.name.as_str(), &task.work)).collect();
    let Workflow { tasks, edges, .. } =
        workflow(text, |name| known.get(name).map_or(Work::Length(UNSAID_TIME), |&work| work.clone()))?;
    Arc::make_mut(&mut document.table).tasks = tasks.into_iter().map(Arc::new).collect();
    document.edges = Arc::new(edges);
    Ok(())
}

pub fn write(document: &Document) -> String {
    let name = |task: usize| match document.name(task) {
        name if name.contains(SIGNS)
            || name.contains(char::is_control)
            || name.starts_with(['#', '/'])
            || name.trim() != name =>
        {
            serde_json::Value::from(name).to_string()
        }
        name => name.into(),
    };
    let mut parents = vec![Vec::new(); document.table.tasks.len()];
    document
        .edges
        .iter()
        .for_each(|edge| parents[edge.to].push(format!("{} : {}", name(edge.from), edge.data)));
    let lines = parents.into_iter().enumerate().map(|(task, parents)| {
        let sign = if parents.is_empty() { "" } else { " > " };
        format!(
            "{} ({}){sign}{}\n",
            name(task),
            write_work(&document.table.tasks[task].work),
            parents.join(", ")
        )
    });
    lines.collect()
}
