//! What `run` says of a finished run, whatever its lab.

use std::io::{self, Write};

use super::schedule_report::ScheduleReport;
use crate::lab::Run;

pub trait Report {
    fn notices(&self) -> Vec<String>;
    /// A table, with its header.
    fn rows(&self) -> Vec<Vec<String>>;
    fn summary(&self) -> String;
    fn write_json(&self, out: &mut dyn Write, seconds: f64) -> io::Result<()>;
    fn svg(&self) -> String;
}

pub fn on(run: &Run) -> Box<dyn Report + '_> {
    match run {
        Run::Bag(inner) => Box::new(ScheduleReport::of_bag(run, inner)),
        Run::Graph(inner) => Box::new(ScheduleReport::of_graph(run, inner)),
        Run::Cube(inner) => Box::new(ScheduleReport::of_cube(run, inner)),
        Run::Balance(inner) => Box::new(&**inner),
    }
}
