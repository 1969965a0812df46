//! Graphs from formats for drawing, where a time is just one more attribute, or part of a label.

use std::collections::BTreeSet;

use super::repairs::Repair;
use super::workflow::{Units, Workflow};
use crate::base::decimal::{is_number, typed};
use crate::base::limits;
use crate::base::message::{Error, Notice, Result, refuse};
use crate::base::number::{LEAST, Number};
use crate::labs::graph::document::{Document, Edge};
use crate::machines::document::Work;
use crate::text::Reading;
use crate::text::options::Options;

/// The attributes that can hold a time or data. Of several in one file, the first stands.
const KEYS: [&str; 19] = [
    "weight",
    "time",
    "runtime",
    "run_time",
    "duration",
    "exec_time",
    "execution_time",
    "wcet",
    "cost",
    "computation",
    "comp",
    "work",
    "data",
    "data_size",
    "communication",
    "comm",
    "volume",
    "value",
    "size",
];
/// What may follow a number in a label.
const UNITS: [&str; 17] =
    ["", "ms", "s", "sec", "m", "min", "h", "d", "day", "days", "w", "weeks", "b", "bytes", "kb", "mb", "gb"];
const WEIGHT: u8 = 0;
const SIZE: u8 = KEYS.len() as u8 - 1;

pub fn undirected() -> Error {
    Error::new("This graph’s edges have no direction, so they do not say which task comes first.")
}

/// The numbers on a task or an edge.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// With its place in [`KEYS`].
    stated: Option<(u8, Number)>,
    /// With its place in [`UNITS`].
    in_label: Option<(u8, Number)>,
}

impl Marks {
    /// Takes in an attribute. A later one overrides an earlier one of its name.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let value = value.trim();
        if key.eq_ignore_ascii_case("label") {
            self.in_label = split_label(value).1;
        }
        let Some(rank) = (0..=SIZE).find(|&rank| KEYS[usize::from(rank)].eq_ignore_ascii_case(key)) else {
            return Ok(());
        };
        // The other attributes may as well hold words.
        let is_amount = [WEIGHT, SIZE].contains(&rank) || is_number(value);
        if is_amount && self.stated.is_none_or(|(known, _)| rank <= known) {
            self.stated = amount(value)?.map(|number| (rank, number));
        }
        Ok(())
    }
}

/// SimGrid writes −1 for "none".
fn amount(text: &str) -> Result<Option<Number>> {
    match text.parse::<f64>() {
        Ok(-1.0) => Ok(None),
        Ok(tiny) if tiny > 0.0 && tiny < LEAST => Number::from_float(LEAST).map(Some),
        _ if text.is_empty() => Ok(None),
        _ => typed(text)?.not_negative().map(Some),
    }
}

/// The name and the number in `fetch (2)`, `fetch: 2`, `2`, or a name with `2` or `w = 2` on a last line.
/// A number after a mere space belongs to the name: `Task 2`.
fn split_label(label: &str) -> (&str, Option<(u8, Number)>) {
    let inner = label.trim().trim_start_matches('{').trim_end_matches([')', ']', '}', '\n', ' ']);
    let (name, last) = inner
        .rsplit_once(['\n', '(', '[', '|'])
        .or_else(|| inner.rsplit_once([':', '=']))
        .or_else(|| inner.rsplit_once(", "))
        .unwrap_or(("", inner));
    let text = last.rsplit([':', '=']).next().unwrap_or(last).trim();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = UNITS.iter().position(|unit| unit.eq_ignore_ascii_case(&text[digits.len()..]));
    let number = unit.map(|at| at as u8).zip(typed(digits).and_then(Number::not_negative).ok());
    (if number.is_some() { name.trim() } else { label.trim() }, number)
}

/// Where the tasks' numbers, or the edges', come from. It is one place for all.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Attribute(u8),
    Labels,
    Nowhere,
}

impl Origin {
    fn of<'a>(all: impl Iterator<Item = &'a Marks> + Clone, takes_labels: bool) -> Result<Self> {
        let units: BTreeSet<_> = all
            .clone()
            .filter_map(|marks| marks.in_label)
            .map(|(unit, _)| UNITS[usize::from(unit)].replace("days", "day"))
            .collect();
        Ok(match all.filter_map(|marks| marks.stated).map(|(rank, _)| rank).min() {
            Some(rank) => Self::Attribute(rank),
            None if !takes_labels || units.is_empty() => Self::Nowhere,
            None => match &units.into_iter().filter(|unit| !unit.is_empty()).collect::<Vec<_>>()[..] {
                [first, second, ..] => {
                    refuse!("The labels mix the units “{first}” and “{second}”. Use one throughout.")
                }
                _ => Self::Labels,
            },
        })
    }

    fn number(self, marks: Marks) -> Option<Number> {
        match self {
            Self::Attribute(wanted) => {
                marks.stated.filter(|&(rank, _)| rank == wanted).map(|(_, number)| number)
            }
            Self::Labels => marks.in_label.map(|(_, number)| number),
            Self::Nowhere => None,
        }
    }

    fn notice(self, what: &str, is_usual: impl Fn(u8) -> bool) -> Option<Notice> {
        match self {
            Self::Attribute(rank) if !is_usual(rank) => Some(Notice::new(format!(
                "Took the {what} from the attribute “{}”.",
                KEYS[usize::from(rank)]
            ))),
            Self::Labels => Some(Notice::new(format!("Took the {what} from the numbers in their labels."))),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Node {
    marks: Marks,
    label: String,
}

impl Node {
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if key.eq_ignore_ascii_case("label") || (key.eq_ignore_ascii_case("name") && self.label.is_empty()) {
            self.label = value.into();
        }
        self.marks.set(key, value)
    }
}

#[derive(Default)]
pub struct Drawn {
    pub workflow: Workflow,
    pub nodes: Vec<Node>,
    pub edges: Vec<(usize, usize, Marks)>,
    /// As in SimGrid's and daggen's DOT.
    pub size_is_flop: bool,
    /// The ids are only handles, so a label is the name if no other task has it.
    pub labels_are_names: bool,
}

impl Drawn {
    pub fn add(&mut self, id: &str, node: Node) -> Result<usize> {
        self.nodes.push(node);
        self.workflow.add(id, Work::Length(Number::ZERO))
    }

    pub fn find_or_add(&mut self, id: &str, usual: &Node) -> Result<usize> {
        self.workflow.position(id).map_or_else(|| self.add(id, usual.clone()), Ok)
    }

    pub fn join(&mut self, from: usize, to: usize, marks: Marks) -> Result<()> {
        self.edges.push((from, to, marks));
        limits::check_edges(self.edges.len())
    }

    /// Labels that repeat the ids, or count 1, 2, 3, are no times.
    fn is_numbered(&self) -> bool {
        let counts_from =
            |first: usize| self.nodes.iter().zip(first..).all(|(node, at)| node.label == at.to_string());
        (self.nodes.len() > 1 && (counts_from(0) || counts_from(1)))
            || self
                .nodes
                .iter()
                .zip(&self.workflow.tasks)
                .all(|(node, task)| node.label.is_empty() || node.label == task.name)
    }

    fn units(&self) -> Result<Units> {
        let all = self.nodes.iter().map(|node| &node.marks).chain(self.edges.iter().map(|edge| &edge.2));
        let uses = |wanted| all.clone().any(|marks| marks.stated.is_some_and(|(rank, _)| rank == wanted));
        if !self.size_is_flop || !uses(SIZE) {
            return Ok(Units::AsTheyStand);
        }
        if (0..SIZE).any(uses) {
            refuse!(
                "The file gives both a time, such as “Weight”, and “size”, in flop or bytes. Use one of them throughout."
            );
        }
        Ok(Units::FlopAndBytes)
    }

    pub fn finish(self, options: &Options, reading: &mut Reading) -> Result<Document> {
        let units = self.units()?;
        let is_plain = matches!(units, Units::AsTheyStand);
        let times = Origin::of(self.nodes.iter().map(|node| &node.marks), is_plain && !self.is_numbered())?;
        let has_labelled_edges = self.edges.iter().any(|edge| edge.2.in_label.is_some());
        let data = match Origin::of(self.edges.iter().map(|edge| &edge.2), is_plain)? {
            // Where the times are in labels, an edge's weight is a hint for the layout.
            Origin::Attribute(WEIGHT) if times == Origin::Labels && has_labelled_edges => Origin::Labels,
            origin => origin,
        };
        let mut workflow = self.workflow;
        for (task, node) in self.nodes.iter().enumerate() {
            workflow.tasks[task].work =
                Work::Length(workflow.repairs.or_zero(times.number(node.marks), Repair::NoTime));
            workflow
                .label(task, if times == Origin::Labels { split_label(&node.label).0 } else { &node.label });
        }
        if self.labels_are_names {
            workflow.name_by_labels();
        }
        let edges = self.edges.into_iter().map(|(from, to, marks)| Edge {
            from,
            to,
            data: workflow.repairs.or_zero(data.number(marks), Repair::NoData),
        });
        workflow.edges = edges.collect();
        let document = workflow.finish(units, options, reading)?;
        let is_usual = |rank| rank == WEIGHT || !is_plain;
        reading.notices.extend(
            times.notice("tasks’ times", is_usual).into_iter().chain(data.notice("edges’ data", is_usual)),
        );
        if times == Origin::Nowhere && !self.nodes.is_empty() {
            reading.notices.push(Notice::new(
                "A time is an attribute such as “weight”, or ends a label, as in “fetch (2)”.",
            ));
        }
        Ok(document)
    }
}

/// A label in HTML as plain lines: a break or a cell starts a new one.
pub fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let (tag, after) = part.split_once('>').unwrap_or(("", part));
        if ["br", "td"].iter().any(|name| tag.to_lowercase().starts_with(name)) {
            text.push('\n');
        }
        text += after;
    }
    html_escape::decode_html_entities(&text).trim().into()
}
