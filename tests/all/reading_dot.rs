//! DOT, with Graphviz as the judge.

use std::collections::BTreeMap;

use assert_cmd::Command;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::{graph, notices, saved, seeded};

#[test]
fn repeated_edges_are_merged_and_labels_kept() {
    let edges = "{ node [Weight=1] a -> b [Weight=7] a -> b [Weight=3] }";
    assert_eq!(graph(format!("digraph {edges}")), "a 1, b 1 | a>b 7");
    assert_eq!(graph(format!("strict digraph {edges}")), "a 1, b 1 | a>b 3");
    assert!(notices(format!("digraph {edges}")).contains("Merged 1 repeated edge"));
    let labelled = saved("digraph { n [label=<<b>R&amp;D</b> 2>, Weight=\"1,5\"] }");
    assert_eq!(labelled["tasks"], json!([{"name": "n", "label": "R&D 2", "time": 1.5}]));
    assert_eq!(graph("digraph { a [label=1] b [label=2] c [label=3] }"), "a 1, b 1, c 1 | ");
    let drawn = r#"digraph { a [label="a (5)"] b [label="b (3)"] a -> b [label=4, weight=10, dir=back] }"#;
    assert_eq!(graph(drawn), "a 5, b 3 | a>b 4");
    assert!(notices(drawn).contains("drawn invisible or reversed"));
    assert!(notices("digraph { a [size=1e9] b [size=1e9] a -> b [size=\"1e-30\"] }").contains("rounded"));
}

#[test]
fn a_fault_has_its_line_and_column() {
    let cases = [
        ("digraph {\n a -> b [Weight=soon]\n}", "Line 2, column 2: “Weight”: “soon” is not a number."),
        ("digraph {\n a -- b\n}", "Line 2, column 4: An edge needs a direction."),
        ("digraph { 2nd }", "Line 1, column 11: Put quotes around “2nd”"),
        ("digraph { \"a }", "Line 1, column 11: This “\"” is never closed."),
        ("digraph { a", "Line 1, column 12: The file ends"),
        ("digraph { a }\ndigraph { b }", "Line 2, column 1: The graph has ended"),
        (
            "digraph { a [Weight=\"1,000\"] }",
            "Line 1, column 11: “Weight”: “1,000” could mean 1000 or 1.000.",
        ),
    ];
    for (file, message) in cases {
        assert!(
            saved(file).as_str().is_some_and(|error| error.starts_with(message)),
            "{file}: {}",
            saved(file)
        );
    }
}

/// Edges lead from one tier to the next, so that there is no cycle.
const TIERS: [&[&str]; 3] = [
    &["a", "\"a\"", "01", "é_1", "\"x y\""],
    &["b", "<b>", "-.5", "\"no\" + \"de\"", "\"q\\\"r\""],
    &["c", "1", "\"c\\\n2\"", "Nodes"],
];

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> + Clone {
    prop::sample::select(texts)
}

fn weights() -> impl Strategy<Value = String> + Clone {
    let forms = one_of(&[
        "",
        "",
        "[Weight=#]",
        "[color=red; \"Weight\" = \"#\"]",
        "[Weight=1][label=<<i>x</i>>,Weight=#]",
        "[Weight=\"\"]",
    ]);
    (forms, 1..50u32).prop_map(|(form, weight)| form.replace('#', &weight.to_string()))
}

fn defaults() -> impl Strategy<Value = String> + Clone {
    (one_of(&["node", "NODE", "edge", "Edge", "graph"]), 1..50u32)
        .prop_map(|(word, weight)| format!("{word} [Weight={weight}]"))
}

fn stop(tier: usize) -> BoxedStrategy<String> {
    let task =
        (one_of(TIERS[tier]), one_of(&["", "", ":n", ":p:sw"])).prop_map(|(id, port)| format!("{id}{port}"));
    let list = prop::collection::vec(task, 1..3).prop_map(|tasks| tasks.join(", "));
    let group = list.prop_recursive(2, 6, 3, move |inner| {
        let statement =
            prop_oneof![defaults(), (inner, weights()).prop_map(|(stop, weights)| stop + &weights)];
        (one_of(&["", "subgraph", "subgraph s#", "SubGraph t#"]), prop::collection::vec(statement, 0..3))
            .prop_map(move |(head, all)| {
                format!("{} {{ rank=same {} }}", head.replace('#', &tier.to_string()), all.join(" "))
            })
    });
    group.boxed()
}

fn any_graph() -> impl Strategy<Value = String> {
    let chain = prop_oneof![
        (0..3usize).prop_flat_map(stop),
        (0..2usize)
            .prop_flat_map(|tier| (stop(tier), stop(tier + 1)))
            .prop_map(|(from, to)| format!("{from}->{to}")),
        (stop(0), stop(1), stop(2))
            .prop_map(|(first, second, third)| format!("{first} -> {second} -> {third}")),
    ];
    let statement =
        prop_oneof![1 => defaults(), 3 => (chain, weights()).prop_map(|(chain, weights)| chain + &weights)];
    let ended = (statement, one_of(&[";", "\n", " /* a -> z */ ", " // }\n", "\n# 1\n"]))
        .prop_map(|(statement, end)| statement + end);
    (one_of(&["digraph", "/* hi */ strict DiGraph \"g 1\""]), prop::collection::vec(ended, 1..8))
        .prop_map(|(head, all)| format!("{head} {{ {} }}\n", all.concat()))
}

type Weighed = (Vec<(String, u64)>, BTreeMap<(String, String), u64>);

fn graphviz_says(json: &Value) -> Weighed {
    let weight = |item: &Value| item["Weight"].as_str().and_then(|text| text.parse().ok()).unwrap_or(0);
    let all = |key: &str| json[key].as_array().cloned().unwrap_or_default();
    let (objects, mut edges) = (all("objects"), BTreeMap::new());
    let name = |at: &Value| objects[at.as_u64().unwrap() as usize]["name"].as_str().unwrap().to_string();
    for edge in all("edges") {
        let data = edges.entry((name(&edge["tail"]), name(&edge["head"]))).or_default();
        *data = weight(&edge).max(*data);
    }
    let nodes = &objects[json["_subgraph_cnt"].as_u64().unwrap() as usize..];
    (nodes.iter().map(|node| (name(&node["_gvid"]), weight(node))).collect(), edges)
}

fn we_say(problem: &Value) -> Weighed {
    let (text, all) = (
        |value: &Value| value.as_str().unwrap().to_string(),
        |key: &str| problem[key].as_array().expect(key),
    );
    (
        all("tasks").iter().map(|task| (text(&task["name"]), task["time"].as_u64().unwrap())).collect(),
        all("edges")
            .iter()
            .map(|edge| ((text(&edge["from"]), text(&edge["to"])), edge["data"].as_u64().unwrap()))
            .collect(),
    )
}

/// Graphviz leaves a missing weight empty, where we would ask for it.
fn with_missing_times_as_zero(text: &str) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_schedlab"));
    serde_json::from_slice(&command.args(["convert", "--missing-time", "0"]).arg(file.path()).unwrap().stdout)
        .unwrap()
}

#[test]
fn generated_graphs_are_read_as_graphviz_reads_them() {
    let Some(dot) = std::env::var_os("DOT") else {
        return eprintln!("Skipped: DOT does not name Graphviz's dot.");
    };
    let mut runner = TestRunner::new(seeded(0));
    for _ in 0..300 {
        let file = any_graph().new_tree(&mut runner).unwrap().current();
        // This engine lays out nothing that could fail.
        let output = Command::new(&dot).args(["-Kosage", "-Tjson"]).write_stdin(file.clone()).unwrap().stdout;
        assert_eq!(
            we_say(&with_missing_times_as_zero(&file)),
            graphviz_says(&serde_json::from_slice(&output).unwrap()),
            "{file}"
        );
    }
}
