mod decisions;
mod dispatchers;
mod laws;
mod published;

use serde_json::{Value, json};

use super::figures::Measure;
use super::run::Run;
use super::setup::Setup;
use crate::base::message::Result;
use crate::open::problem_file::open_json;
use crate::{lab, labs, testing};
use std::rc::Rc;

fn example(id: &str) -> Value {
    serde_json::from_str(labs::example(id).unwrap().file).unwrap()
}

/// Hosts with these queues at time 0, in groups of `group`.
fn with_queues(queues: &[usize], group: usize) -> Value {
    let host = |(index, queue)| json!({"name": format!("H{}", index + 1), "interarrival": 20, "service": 10, "queue": queue, "group": format!("G{}", index / group + 1)});
    json!({"kind": "balance", "hosts": queues.iter().enumerate().map(host).collect::<Vec<_>>()})
}

/// "window lower=5 upper=20"
fn setup(file: &Value, command: &str) -> Setup {
    let ((id, given), problem) = (testing::command(command), open_json(&file.to_string()).unwrap());
    let policy = super::policies::ALL.iter().find(|policy| policy.about.id == id).unwrap();
    Setup::new(problem.own().unwrap(), policy, super::LAB.choose(id, &given).unwrap().1).unwrap()
}

fn run(file: &Value, command: &str) -> Run {
    testing::own(try_run(file, command))
}

fn try_run(file: &Value, command: &str) -> Result<Rc<dyn lab::Run>> {
    let (id, given) = testing::command(command);
    open_json(&file.to_string())?.solve(id, &given)
}

fn mean(run: &Run, measure: Measure) -> f64 {
    run.record.figure(measure).mean
}
