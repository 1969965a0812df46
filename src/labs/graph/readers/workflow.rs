//! What the readers of graph files share. A file that names no machines gets equal ones.

use std::cmp::max_by_key;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::repairs::{Repair, Repairs};
use super::untimed::Untimed;
use crate::base::message::{Error, Result, counted, quoted, refuse};
use crate::base::number::Number;
use crate::base::{limits, names};
use crate::labs::graph::document::{Edge, GraphDocument};
use crate::machines::document::{Machine, TableDocument, Task, Work};
use crate::text::Reading;
use crate::text::options::Options;

const MACHINES: usize = 4;

/// The speed and bandwidth that a format's numbers are meant for.
#[derive(Clone, Copy)]
pub enum Units {
    AsTheyStand,
    SecondsAndBytes,
    FlopAndBytes,
}

#[derive(Default)]
pub struct Workflow {
    pub tasks: Vec<Task>,
    pub edges: Vec<Edge>,
    pub repairs: Repairs,
    /// Where the file names them.
    pub machines: Option<Vec<Machine>>,
    pub untimed: Untimed,
    by_name: BTreeMap<String, usize>,
}

pub fn no_such_task(name: &str) -> Error {
    Error::new(format!("There is no task {}.", quoted(name)))
}

impl Workflow {
    pub fn add(&mut self, name: &str, work: Work) -> Result<usize> {
        limits::check_at_least(self.tasks.len() + 1, 1)?;
        if self.by_name.insert(name.into(), self.tasks.len()).is_some() {
            refuse!("Two tasks are named {}.", quoted(name));
        }
        self.tasks.push(Task::new(name.into(), work));
        Ok(self.tasks.len() - 1)
    }

    /// For a task with the time that a program recorded, if it did.
    pub fn add_recorded(&mut self, name: &str, time: Option<f64>) -> Result<usize> {
        let time = time.filter(|time| !time.is_nan());
        let length = time.map_or(Ok(Number::ZERO), |time| self.repairs.possible(time))?;
        let task = self.add(name, Work::Length(length))?;
        self.untimed.are_recorded = true;
        self.untimed.tasks.extend(time.is_none().then_some(task));
        Ok(task)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| no_such_task(name))
    }

    pub fn join(&mut self, from: usize, to: usize, data: Number) -> Result<()> {
        self.edges.push(Edge { from, to, data });
        limits::check_edges(self.edges.len())
    }

    pub fn label(&mut self, task: usize, label: &str) {
        let task = &mut self.tasks[task];
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        task.label = Some(label).filter(|label| !label.is_empty() && *label != task.name);
    }

    /// If that leaves no two tasks with one name.
    pub fn name_by_labels(&mut self) {
        if names::check("task", self.tasks.iter().map(|task| task.label.as_deref().unwrap_or(&task.name)))
            .is_ok()
        {
            for task in &mut self.tasks {
                task.name = task.label.take().unwrap_or_else(|| task.name.clone());
            }
        }
    }

    /// Not the sum of their data: daggen writes one transfer twice.
    fn merge_repeated_edges(&mut self) {
        let edges = &mut self.edges;
        let mut order: Vec<usize> = (0..edges.len()).collect();
        order.sort_unstable_by_key(|&edge| (edges[edge].from, edges[edge].to, edge));
        let mut is_kept = vec![true; edges.len()];
        let mut first = None::<usize>;
        for edge in order {
            match first
                .filter(|&first| (edges[first].from, edges[first].to) == (edges[edge].from, edges[edge].to))
            {
                Some(first) => {
                    edges[first].data =
                        max_by_key(edges[first].data, edges[edge].data, |data| data.to_fraction());
                    is_kept[edge] = false;
                    self.repairs.count(Repair::RepeatedEdge);
                }
                None => first = Some(edge),
            }
        }
        let mut is_kept = is_kept.into_iter();
        edges.retain(|_| is_kept.next() == Some(true));
    }

    pub fn finish(mut self, units: Units, options: &Options, reading: &mut Reading) -> Result<GraphDocument> {
        self.merge_repeated_edges();
        let listed = self
            .tasks
            .iter()
            .find_map(|task| if let Work::Times(times) = &task.work { Some(times.len()) } else { None });
        let listed = self.machines.as_ref().map(Vec::len).or(listed);
        let count = listed.or(options.machines).unwrap_or(MACHINES);
        limits::check_table(self.tasks.len(), count)?;
        reading.understood.machines = listed.is_none().then_some(count);
        let (speed, bandwidth, how) = match units {
            Units::AsTheyStand => (1, 1, ""),
            Units::SecondsAndBytes => (1, 125_000_000, ", in seconds and bytes at 1 Gbit/s"),
            Units::FlopAndBytes => {
                (1_000_000_000, 125_000_000, ", in flop at 1 Gflop/s and bytes at 1 Gbit/s")
            }
        };
        let [tasks, edges] = [(self.tasks.len(), "task"), (self.edges.len(), "edge")]
            .map(|(count, noun)| counted(count, noun));
        let machines = counted(count, if listed.is_some() { "machine" } else { "equal machine" });
        let given_times = self.untimed.settle(&mut self.tasks, speed, options, reading)?;
        reading.note(format!("Read as {tasks} and {edges} on {machines}{how}."), "--machines");
        reading.notices.extend(given_times.into_iter().chain(self.repairs.notices()));
        let machines = Machine::numbered(count)
            .into_iter()
            .map(|machine| Machine { speed: Number::whole(speed), ..machine });
        let table = TableDocument {
            machines: self.machines.unwrap_or_else(|| machines.collect()),
            tasks: self.tasks.into_iter().map(Arc::new).collect(),
            ..TableDocument::default()
        };
        Ok(GraphDocument { bandwidth: Number::whole(bandwidth), ..GraphDocument::new(table, self.edges) })
    }
}
