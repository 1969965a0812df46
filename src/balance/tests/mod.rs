mod decisions;
mod laws;
mod published;

use serde_json::{Value, json};

use super::figures::Measure;
use super::run::Run;
use super::setup::Setup;
use crate::{catalog, formats, lab};

fn example(id: &str) -> Value {
    serde_json::from_str(catalog::example(id).unwrap().file).unwrap()
}

/// Hosts with these queues at time 0, in groups of `group`.
fn with_queues(queues: &[usize], group: usize) -> Value {
    let host = |(index, queue)| json!({"name": format!("H{}", index + 1), "interarrival": 20, "service": 10, "queue": queue, "group": format!("G{}", index / group + 1)});
    json!({"kind": "balance", "hosts": queues.iter().enumerate().map(host).collect::<Vec<_>>()})
}

/// "window lower=5 upper=20"
fn setup(file: &Value, command: &str) -> Setup {
    let lab::Problem::Balance(problem) = formats::open_json(&file.to_string()).unwrap() else {
        panic!("no hosts")
    };
    let mut words = command.split(' ');
    let id = words.next().unwrap();
    let given =
        words.filter_map(|word| word.split_once('=')).map(|(name, value)| (name.into(), value.into()));
    catalog::setup(&problem, id, &given.collect()).unwrap()
}

fn run(file: &Value, command: &str) -> Run {
    Run::solve(setup(file, command), |_| {}).unwrap()
}

fn mean(run: &Run, measure: Measure) -> f64 {
    run.record.figure(measure).mean
}
