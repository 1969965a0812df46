mod checker;
mod examples;
mod grids;
mod laws;
mod pictures;
#[path = "../../../tests/plain/mod.rs"]
mod plain;
mod searches;
mod words;

use std::sync::Arc;

use super::problem::Problem;
use super::run::Run;
use crate::catalog;
use crate::formats::{self, Reading, options::Options};
use crate::parameter::Given;

fn problem(file: &str) -> Arc<Problem> {
    match formats::open(file.as_bytes(), &Options::default(), &mut Reading::default()).unwrap() {
        crate::lab::Problem::Bag(problem) => problem,
        _ => panic!("not a problem of independent tasks"),
    }
}

fn example(id: &str) -> Arc<Problem> {
    problem(catalog::example(id).unwrap().file)
}

fn run_with(problem: &Arc<Problem>, id: &str, k: usize) -> Run {
    let given = if id == "kpb" { Given::from([("k".into(), k.to_string())]) } else { Given::new() };
    let (heuristic, settings) = catalog::heuristic_with(id, &given).unwrap();
    Run::solve(problem.clone(), heuristic, settings, |_| {}).unwrap()
}

fn run(problem: &Arc<Problem>, id: &str) -> Run {
    run_with(problem, id, 20)
}

/// The whole-number times of a problem, for the plain transcriptions.
fn table_of(problem: &Problem) -> plain::Table {
    let time = |&time: &i64| if super::problem::possible(time) { time } else { plain::CANNOT };
    let etc = (0..problem.tasks()).map(|task| problem.times(task).iter().map(time).collect()).collect();
    plain::Table { etc, ready: problem.ready.clone() }
}
