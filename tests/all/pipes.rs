//! The command, as another program drives it through pipes.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const TABLE: &str = "Task,M1,M2\nT1,140,100\nT2,20,100\nT3,60,70";

/// Returns what it prints on standard output and on standard error.
fn piped(command: &str, input: &str) -> [String; 2] {
    let output = cargo_bin_cmd!("schedlab").args(command.split(' ')).write_stdin(input).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn json_of(command: &str, input: &str) -> Value {
    let [out, errors] = piped(command, input);
    serde_json::from_str(&out).unwrap_or_else(|_| panic!("{command}: {errors}"))
}

#[test]
fn every_command_that_takes_a_file_takes_standard_input() {
    assert_eq!(json_of("run - -a min-min --json", TABLE)["makespan"], 160.0);
    assert_eq!(json_of("compare - -a min-min,max-min --json", TABLE)[1]["makespan"], 100.0);
    assert_eq!(json_of("convert -", TABLE)["tasks"][1]["times"], json!([20, 100]));
    let schedule = "task,machine\nT1,M2\nT2,M1\nT3,M1";
    assert_eq!(json_of("check examples/lecture.json - --json", schedule)["makespan"], 100.0);
    let rule = std::fs::read_to_string("rules/max-min.rule").unwrap();
    assert_eq!(json_of("run examples/lecture.json --rule - --json", &rule)["makespan"], 100.0);
    assert!(json_of("study custom --files - --set algorithms=mct,met --json", TABLE)["notices"].is_array());
    assert!(piped("check - -", TABLE)[1].contains("given twice"));
    assert!(piped("run - -a mct", "Task,M1\nT1,-4")[1].starts_with("error: Standard input: "));
}

#[test]
fn json_has_the_notices_that_standard_error_has() {
    for command in ["run - -a mct --json", "compare - -a mct --json", "check - examples/lecture.json --json"]
    {
        let [_, errors] = piped(command, "5\n3.5");
        let printed: Vec<_> = errors.lines().filter_map(|line| line.strip_prefix("notice: ")).collect();
        let json = json_of(command, "5\n3.5");
        assert!(!printed.is_empty(), "{command}");
        assert_eq!(json.get(0).unwrap_or(&json)["notices"], json!(printed), "{command}");
    }
}

#[test]
fn json_has_the_steps_and_the_curve_when_they_are_asked_for() {
    let run = json_of("run - -a min-min --json --explain --curve", TABLE);
    let second = &run["steps"][1];
    assert!(second["text"].as_str().unwrap().contains("0 + 70 = 70"));
    assert_eq!(second["candidates"]["rows"][1]["name"], "T3");
    assert_eq!(second["candidates"]["rows"][1]["cells"][0]["value"], "80");
    assert_eq!(run["imbalance_curve"][3][1].as_f64().unwrap().round(), 90.0);
    let plain = json_of("run - -a min-min --json", TABLE);
    assert!(plain.get("steps").is_none() && plain.get("imbalance_curve").is_none());
    let simulation = json_of("run examples/butt-4-hosts.json --set tasks=200 --json --curve", "");
    let times: Vec<_> =
        simulation["imbalance_curve"].as_array().unwrap().iter().map(|at| at[0].as_f64()).collect();
    assert!(times.len() > 10 && times.is_sorted());
}

#[test]
fn a_link_names_the_algorithm_and_is_refused_where_the_page_would_refuse_it() {
    let [link, _] = piped("link - -a kpb --set k=50", TABLE);
    assert!(link.starts_with("index.html#algorithm=kpb&kpb.k=50&problem=1."), "{link}");
    assert!(piped("link - -a kpb --set k=0", TABLE)[1].contains("k must be"));
    assert!(piped("link - --set k=50", TABLE)[1].contains("Choose an algorithm"));
}

#[test]
fn compare_leaves_out_a_slow_rule_and_says_so() {
    let [problem, _] = piped("generate workload --set jobs=20000 --set load=150", "");
    let [table, errors] = piped("compare -", &problem);
    assert!(errors.contains("Conservative is left out"), "{errors}");
    assert!(table.contains("EASY") && !table.contains("Conservative"));
}
