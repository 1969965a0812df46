mod laws;
mod plain;
mod searches;
mod words;
mod worked;

use std::sync::Arc;

use serde_json::{Value, json};

use super::problem::Problem;
use super::run::Run;
use crate::catalog;
use crate::formats::{self, Reading, options::Options};

fn read(file: &str, machines: Option<usize>) -> Arc<Problem> {
    let options = Options { machines, ..Options::default() };
    match formats::open(file.as_bytes(), &options, &mut Reading::default()).unwrap() {
        crate::lab::Problem::Graph(problem) => problem,
        _ => panic!("not a task graph"),
    }
}

/// In Butt's notation, on two machines unless it lists times for more.
fn graph(text: &str) -> Arc<Problem> {
    read(&text.replace(';', "\n"), Some(2))
}

fn example_on(id: &str, network: Option<&str>) -> Arc<Problem> {
    let mut file: Value = serde_json::from_str(catalog::example(id).unwrap().file).unwrap();
    if let Some(network) = network {
        file["network"] = json!(network);
    }
    read(&file.to_string(), None)
}

fn example(id: &str) -> Arc<Problem> {
    example_on(id, None)
}

fn run_with(problem: &Arc<Problem>, id: &str, given: &[(&str, &str)]) -> Run {
    let given = given.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let (method, settings) = catalog::graph_method_with(id, &given).unwrap();
    Run::solve(problem.clone(), method, &settings, |_| {})
}

fn run(problem: &Arc<Problem>, id: &str) -> Run {
    run_with(problem, id, &[])
}

fn makespan(run: &Run) -> String {
    run.problem.show(run.makespan())
}

fn slots(run: &Run) -> String {
    let problem = &run.problem;
    let slots = run.slots.iter().map(|slot| {
        let [start, end] = [slot.start, slot.end].map(|time| problem.show(time));
        format!("{} {} {start}–{end}", problem.name(slot.task), problem.machine_name(slot.machine))
    });
    slots.collect::<Vec<_>>().join(", ")
}
