//! The crate's public surface. The types are opaque, so that further labs can go behind them.

use std::time::Instant;

use crate::balance::figures::Measure;
use crate::formats::options::Options;
use crate::formats::{self, Reading};
use crate::message::Error;
use crate::parameter::Given;
use crate::schedule::Slot;
use crate::{bag, catalog, fraction, lab};

/// A checked scheduling problem.
pub struct Problem {
    inner: lab::Problem,
    notices: Vec<String>,
}

/// An algorithm's finished schedule.
pub struct Run(lab::Run);

/// Where and when a task, or one piece of a hypercube job, runs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Placement<'a> {
    pub task: &'a str,
    /// Counted from 0. On a hypercube, the subcube's lowest processor.
    pub machine: usize,
    /// On a hypercube, an address pattern such as `10**`.
    pub subcube: Option<String>,
    pub start: f64,
    pub end: f64,
}

fn given(parameters: &[(&str, &str)]) -> Given {
    parameters.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

impl Problem {
    /// Reads a file in any format that the page opens.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let mut reading = Reading::default();
        let inner = formats::open(file, &Options::default(), &mut reading)?;
        Ok(Self { inner, notices: reading.notices.into_iter().map(|notice| notice.text).collect() })
    }

    /// As `schedlab generate`.
    pub fn generate(generator: &str, parameters: &[(&str, &str)], seed: u64) -> Result<Self, Error> {
        let document = catalog::generate(generator, &given(parameters), seed)?;
        Ok(Self { inner: lab::Problem::new(document)?, notices: Vec::new() })
    }

    /// What was guessed, skipped or rounded while reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The problem file.
    pub fn to_json(&self) -> String {
        formats::write_json(&self.inner.document())
    }

    /// Runs the algorithm with this id; `schedlab list` prints the ids.
    pub fn run(&self, algorithm: &str, parameters: &[(&str, &str)]) -> Result<Run, Error> {
        let started = Instant::now();
        self.inner.run(algorithm, &given(parameters), |_| started.elapsed().as_secs_f64()).map(Run)
    }
}

impl Run {
    /// When the last task ends; in a simulation, that of the first replication.
    pub fn makespan(&self) -> f64 {
        fraction::float(self.0.makespan())
    }

    /// The makespan without rounding, such as `"160"`, `"4.5"` or `"4/3"`.
    pub fn makespan_exact(&self) -> String {
        fraction::exact(self.0.makespan())
    }

    /// False where a deadline cannot be met. The schedule then holds the jobs that did fit.
    pub fn is_feasible(&self) -> bool {
        self.0.is_feasible()
    }

    /// A simulation's figure, by its key in `schedlab run --json`, such as `mean_response`.
    pub fn figure(&self, key: &str) -> Option<f64> {
        let lab::Run::Balance(run) = &self.0 else { return None };
        Measure::ALL
            .into_iter()
            .find(|measure| measure.about().key == key)
            .map(|measure| run.record.figure(measure).mean)
    }

    /// In the order decided. A simulation keeps none.
    pub fn placements(&self) -> Vec<Placement<'_>> {
        placements(&self.0)
    }
}

pub(crate) fn placements(run: &lab::Run) -> Vec<Placement<'_>> {
    match run {
        lab::Run::Search(run) => placements(&run.best),
        lab::Run::Bag(run) => on_machines(&run.problem, run.slots()),
        lab::Run::Graph(run) => on_machines(&run.problem.table, &run.slots),
        lab::Run::Balance(_) => Vec::new(),
        lab::Run::Cube(run) => {
            let schedule = &run.record.schedule;
            let placements = schedule.pieces.iter().map(|piece| Placement {
                task: run.problem.name(piece.job),
                machine: piece.subcube.base as usize,
                subcube: Some(piece.subcube.pattern(run.problem.dimension)),
                start: schedule.unit.float(piece.start),
                end: schedule.unit.float(piece.end),
            });
            placements.collect()
        }
    }
}

fn on_machines<'a>(table: &'a bag::problem::Problem, slots: &[Slot]) -> Vec<Placement<'a>> {
    let placements = slots.iter().map(|slot| Placement {
        task: table.task_name(slot.task),
        machine: slot.machine,
        subcube: None,
        start: table.scale.float(slot.start),
        end: table.scale.float(slot.end),
    });
    placements.collect()
}
