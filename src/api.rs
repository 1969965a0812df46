//! The crate's public surface. The types are opaque, so that further labs can go behind them.

use std::rc::Rc;
use std::time::Instant;

use crate::base::fraction;
use crate::base::message::Error;
use crate::base::parameter::Given;
use crate::lab::{self, Placement};
use crate::labs;
use crate::open::open;
use crate::open::problem_file::write_json;
use crate::text::Reading;
use crate::text::options::Options;

/// A checked scheduling problem.
pub struct Problem {
    inner: lab::Problem,
    notices: Vec<String>,
}

/// An algorithm's finished schedule.
pub struct Run(Rc<dyn lab::Run>);

fn given(parameters: &[(&str, &str)]) -> Given {
    parameters.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

impl Problem {
    /// Reads a file in any format that the page opens.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let mut reading = Reading::default();
        let inner = open(file, &Options::default(), &mut reading)?;
        Ok(Self { inner, notices: reading.notices.into_iter().map(|notice| notice.text).collect() })
    }

    /// As `schedlab generate`.
    pub fn generate(generator: &str, parameters: &[(&str, &str)], seed: u64) -> Result<Self, Error> {
        let document = labs::generate(generator, &given(parameters), seed)?;
        Ok(Self { inner: lab::Problem::new(document)?, notices: Vec::new() })
    }

    /// What was guessed, skipped or rounded while reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The problem file.
    pub fn to_json(&self) -> String {
        write_json(&self.inner.document)
    }

    /// Runs the algorithm with this id; `schedlab list` prints the ids.
    pub fn run(&self, algorithm: &str, parameters: &[(&str, &str)]) -> Result<Run, Error> {
        let started = Instant::now();
        self.inner.run(algorithm, &given(parameters), &mut |_| started.elapsed().as_secs_f64()).map(Run)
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
        self.0.ending().is_some()
    }

    /// A metric, by its key in `schedlab run --json`, such as `speed_up` or `mean_response`.
    pub fn figure(&self, key: &str) -> Option<f64> {
        self.0.metrics().into_iter().find(|metric| metric.key == key)?.value()
    }

    /// In the order decided. A simulation keeps none.
    pub fn placements(&self) -> Vec<Placement<'_>> {
        self.0.placements()
    }
}
