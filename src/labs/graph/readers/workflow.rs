//! What the readers of graph files share. Such a file names no machines, so it gets equal ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::limits;
use crate::base::message::{Error, Notice, Result, counted, quoted, refuse};
use crate::base::number::Number;
use crate::labs::graph::document::{Document, Edge};
use crate::machines::document::{self as machines, Machine, Task, Work};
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
    by_name: BTreeMap<String, usize>,
}

pub fn no_such_task(name: &str) -> Error {
    Error::new(format!("There is no task {}.", quoted(name)))
}

impl Workflow {
    pub fn add(&mut self, name: &str, work: Work) -> Result<usize> {
        limits::check_table(self.tasks.len() + 1, 1)?;
        if self.by_name.insert(name.into(), self.tasks.len()).is_some() {
            refuse!("Two tasks are named {}.", quoted(name));
        }
        self.tasks.push(Task::new(name.into(), work));
        Ok(self.tasks.len() - 1)
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.by_name.get(name).copied().ok_or_else(|| no_such_task(name))
    }

    pub fn join(&mut self, from: usize, to: usize, data: Number) -> Result<()> {
        self.edges.push(Edge { from, to, data });
        limits::check_edges(self.edges.len())
    }

    pub fn finish(self, units: Units, options: &Options, reading: &mut Reading) -> Result<Document> {
        let listed = self
            .tasks
            .iter()
            .find_map(|task| if let Work::Times(times) = &task.work { Some(times.len()) } else { None });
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
        reading.note(format!("Read as {tasks} and {edges} on {machines}{how}."), "--machines");
        let machines = Machine::numbered(count)
            .into_iter()
            .map(|machine| Machine { speed: Number::whole(speed), ..machine });
        let table = machines::Document {
            machines: machines.collect(),
            tasks: self.tasks.into_iter().map(Arc::new).collect(),
            ..machines::Document::default()
        };
        Ok(Document { bandwidth: Number::whole(bandwidth), ..Document::new(table, self.edges) })
    }
}

/// Says how many values the file left out, and what was put in their place.
pub fn note_missing(reading: &mut Reading, count: usize, noun: &str, assumed: &str) {
    reading.notices.extend(
        (count > 0)
            .then(|| Notice::new(format!("Gave {} {assumed}, as the file has none.", counted(count, noun)))),
    );
}

/// The edges of a workflow whose tasks pass files: those that it declares, and those that its files imply.
#[derive(Default)]
pub struct Flows<'a> {
    pub declared: Vec<(usize, usize)>,
    /// By file: who writes it, at what size.
    pub writers: BTreeMap<&'a str, Vec<(usize, f64)>>,
    pub readers: Vec<(&'a str, usize)>,
}

impl Flows<'_> {
    pub fn add_to(mut self, workflow: &mut Workflow) -> Result<()> {
        let mut data: BTreeMap<_, _> = self.declared.into_iter().map(|pair| (pair, 0.0)).collect();
        self.readers.sort_unstable();
        self.readers.dedup();
        for (file, reader) in self.readers {
            for &(writer, size) in
                self.writers.get(file).into_iter().flatten().filter(|(writer, _)| *writer != reader)
            {
                *data.entry((writer, reader)).or_default() += size;
            }
            limits::check_edges(data.len())?;
        }
        data.into_iter().try_for_each(|((from, to), size)| workflow.join(from, to, Number::from_float(size)?))
    }
}
