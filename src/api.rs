//! The crate's public surface. The types are opaque, so that further labs can go behind them.

use std::sync::Arc;

use crate::formats::options::Options;
use crate::formats::{self, Reading};
use crate::message::Error;
use crate::parameter::Given;
use crate::{bag, catalog};

/// A checked scheduling problem.
pub struct Problem {
    inner: Arc<bag::problem::Problem>,
    notices: Vec<String>,
}

/// An algorithm's finished schedule.
pub struct Run(bag::run::Run);

/// Where and when a task runs.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Placement<'a> {
    pub task: &'a str,
    /// Counted from 0.
    pub machine: usize,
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
        let inner = Arc::new(formats::open(file, &Options::default(), &mut reading)?);
        Ok(Self { inner, notices: reading.notices.into_iter().map(|notice| notice.text).collect() })
    }

    /// As `schedlab generate`.
    pub fn generate(generator: &str, parameters: &[(&str, &str)], seed: u64) -> Result<Self, Error> {
        let document = Arc::new(catalog::generate(generator, &given(parameters), seed)?);
        Ok(Self { inner: Arc::new(bag::problem::Problem::new(document)?), notices: Vec::new() })
    }

    /// What was guessed, skipped or rounded while reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The problem file.
    pub fn to_json(&self) -> String {
        formats::write_json(&self.inner.document)
    }

    /// Runs the algorithm with this id; `schedlab list` prints the ids.
    pub fn run(&self, algorithm: &str, parameters: &[(&str, &str)]) -> Result<Run, Error> {
        let (heuristic, settings) = catalog::heuristic_with(algorithm, &given(parameters))?;
        Ok(Run(bag::run::Run::solve(self.inner.clone(), heuristic, settings, |_| {})))
    }
}

impl Run {
    /// When the last task ends.
    pub fn makespan(&self) -> f64 {
        self.0.problem.scale.float(self.0.makespan())
    }

    /// The makespan without rounding, such as `"160"`, `"4.5"` or `"4/3"`.
    pub fn makespan_exact(&self) -> String {
        self.0.problem.scale.exact(self.0.makespan())
    }

    /// In the order decided.
    pub fn placements(&self) -> Vec<Placement<'_>> {
        placements(&self.0)
    }
}

pub(crate) fn placements(run: &bag::run::Run) -> Vec<Placement<'_>> {
    let problem = &run.problem;
    let placements = run.slots().iter().map(|slot| Placement {
        task: problem.task_name(slot.task),
        machine: slot.machine,
        start: problem.scale.float(slot.start),
        end: problem.scale.float(slot.end),
    });
    placements.collect()
}
