//! What the tests of the readers share.

use proptest::test_runner::{Config, RngSeed};
use schedlab::Problem;
use serde_json::Value;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The problem file, or the error as a string.
pub fn saved(file: impl AsRef<[u8]>) -> Value {
    match Problem::read(file.as_ref()) {
        Ok(problem) => serde_json::from_str(&problem.to_json()).unwrap(),
        Err(error) => error.to_string().into(),
    }
}

fn words(value: &Value) -> String {
    value.to_string().replace(['[', ']', '"'], "").replace(',', " ")
}

fn tasks(problem: &Value) -> impl Iterator<Item = String> {
    let task = |task: &Value| {
        format!("{} {}", words(&task["name"]), words(task.get("times").unwrap_or(&task["time"])))
    };
    problem["tasks"].as_array().into_iter().flatten().map(task)
}

/// "M1 M2 | T1 140 100 | …", or the error.
pub fn table(file: impl AsRef<[u8]>) -> String {
    match saved(file) {
        Value::String(error) => error,
        problem => {
            [words(&problem["machines"])].into_iter().chain(tasks(&problem)).collect::<Vec<_>>().join(" | ")
        }
    }
}

/// "a 2, b 3 | a>b 1" with the edges in order of their text, or the error.
pub fn graph(file: impl AsRef<[u8]>) -> String {
    let problem = saved(file);
    let Some(edges) = problem["edges"].as_array() else { return words(&problem) };
    let mut edges: Vec<_> = edges
        .iter()
        .map(|edge| format!("{}>{} {}", words(&edge["from"]), words(&edge["to"]), edge["data"]))
        .collect();
    edges.sort();
    format!("{} | {}", tasks(&problem).collect::<Vec<_>>().join(", "), edges.join(", "))
}

pub fn notices(file: impl AsRef<[u8]>) -> String {
    Problem::read(file.as_ref()).unwrap().notices().join(" ")
}
