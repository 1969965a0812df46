//! What `run` says of a finished run, whatever its lab.

use std::io::{self, Write};

use super::schedule_report::ScheduleReport;
use crate::lab::Run;

pub trait Report {
    /// A table, with its header.
    fn rows(&self) -> Vec<Vec<String>>;
    fn summary(&self) -> String;
    fn write_json(&self, out: &mut dyn Write, seconds: f64) -> io::Result<()>;
    fn svg(&self) -> String;
}

pub fn on(run: &Run) -> Box<dyn Report + '_> {
    match run {
        Run::Balance(inner) => Box::new(&**inner),
        _ => Box::new(ScheduleReport::of(run)),
    }
}

pub fn notices(run: &Run) -> Option<String> {
    match run {
        Run::Balance(run) => crate::balance::theory::overload(&run.setup.problem),
        Run::Cube(run) if run.ignores_arrivals() => Some(crate::cube::run::IGNORES_ARRIVALS.into()),
        _ => None,
    }
}
