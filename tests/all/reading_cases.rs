//! Small files of the kinds that people really have, through the command.
//!
//! Each folder's `expected.json` gives a file's commands and its right results, of which any one may hold.
//! "refused" and "notice" list words, of which the message must have one. "kind", "tasks", "machines", "edges" and
//! "edge_list" are facts of the problem, and any other key is a figure of `run --json`.

use std::process::{Command, Output};

use serde_json::{Map, Value, json};

fn call(folder: &str, arguments: &Value) -> Output {
    let arguments = arguments.as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
    Command::new(env!("CARGO_BIN_EXE_schedlab")).current_dir(folder).args(arguments).output().unwrap()
}

fn observe(folder: &str, name: &str, case: &Value) -> Value {
    let converted = call(folder, &case["convert"]);
    let said = String::from_utf8_lossy(&converted.stderr).replace(name, "");
    let Ok(problem) = serde_json::from_slice::<Value>(&converted.stdout) else {
        return json!({"refused": said});
    };
    let ran = case.get("run").and_then(|run| serde_json::from_slice(&call(folder, run).stdout).ok());
    let mut facts: Value = ran.unwrap_or(json!({}));
    let first_of = |keys: &[&str]| keys.iter().find_map(|&key| problem.get(key)).cloned().unwrap_or_default();
    let count = |value: Value| value.as_array().map_or(value.clone(), |list| list.len().into());
    let edges = problem["edges"].as_array().into_iter().flatten();
    let mut edges: Vec<_> = edges.map(|edge| ["from", "to"].map(|end| edge[end].as_str().unwrap())).collect();
    edges.sort();
    facts["notice"] = said.into();
    facts["kind"] = problem["kind"].clone();
    facts["tasks"] = count(first_of(&["tasks", "jobs", "hosts"]));
    facts["machines"] = count(first_of(&["machines", "processors"]));
    facts["edges"] = edges.len().into();
    facts["edge_list"] = json!(edges);
    facts
}

fn agrees(key: &str, wanted: &Value, found: &Value) -> bool {
    if ["refused", "notice"].contains(&key) {
        let said = found.as_str().unwrap_or("").to_lowercase();
        return wanted
            .as_array()
            .unwrap()
            .iter()
            .any(|word| said.contains(&word.as_str().unwrap().to_lowercase()));
    }
    match wanted.as_f64().zip(found.as_f64()) {
        Some((wanted, found)) => (found - wanted).abs() <= 1e-6 * wanted.abs(),
        None => wanted == found,
    }
}

fn assert_all_right(folder: &str) {
    let expected = std::fs::read(format!("{folder}/expected.json")).unwrap();
    let cases: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(cases.len() + 1, std::fs::read_dir(folder).unwrap().count(), "every file has its line");
    let fault = |(name, case): (&String, &Value)| {
        let facts = observe(folder, name, case);
        let holds = |right: &Value| {
            right.as_object().unwrap().iter().all(|(key, wanted)| agrees(key, wanted, &facts[key]))
        };
        (!case["right"].as_array().unwrap().iter().any(holds)).then(|| format!("{name}: {facts}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn files_written_after_published_ones_are_read_or_asked_about() {
    assert_all_right("tests/files/faults");
}

#[test]
fn the_files_of_students_and_cluster_users_are_read_or_asked_about() {
    assert_all_right("tests/files/everyday");
}
