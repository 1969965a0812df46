mod gallery;
mod language;
mod safety;

use std::sync::Arc;

use crate::base::message::Result;
use crate::lab::{Problem, Run};
use crate::testing::{given, read};
use crate::text::options::Options;

fn problem(file: &str) -> Problem {
    read(file.as_bytes(), &Options::default())
}

fn run(problem: &Problem, text: &str) -> Result<Arc<dyn Run>> {
    problem.solve("rule", &given(&[("text", text)]))
}

/// "T2 M1, T3 M2".
fn order(run: &dyn Run) -> String {
    run.placements()
        .iter()
        .map(|at| format!("{} M{}", at.task, at.machine + 1))
        .collect::<Vec<_>>()
        .join(", ")
}
