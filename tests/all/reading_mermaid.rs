//! Mermaid, with its own parser as the judge. That is the page's development dependency, and Node runs it.

use assert_cmd::Command;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::{graph, seeded};

/// Turns a list of charts into a list of their models, with `null` for one that Mermaid refuses.
const JUDGE: &str = r#"
    import { readFileSync } from "node:fs";
    import mermaid from "mermaid";
    const models = [];
    for (const chart of JSON.parse(readFileSync(0, "utf8"))) {
        models.push(await mermaid.prepare(chart).then(({ parse }) => parse.model, () => null));
    }
    console.log(JSON.stringify(models));
"#;

/// Arrows lead from one tier to the next, so that there is no cycle.
const TIERS: [&[&str]; 3] = [
    &["a", "src/a.c", "direction", "1", "é_1", "p&q"],
    &["b", "b-2", "ending", "classy", "o1", "k:v"],
    &["c", "bin/app", "styled", "x", "subgraphs", "c#"],
];
/// `#` stands for a label.
const SHAPES: [&str; 17] = [
    "[#]",
    "[\"#\"]",
    "(#)",
    "((#))",
    "(((#)))",
    "([\"#\"])",
    "[[#]]",
    "[(#)]",
    "{#}",
    "{{#}}",
    ">#]",
    "[/#/]",
    "[\\#/]",
    "[\"`#`\"]",
    "@{ shape: rounded, label: \"#\" }",
    "@{ label: '#' }",
    "[#]:::hot",
];
/// `#` stands for the data.
const ARROWS: [&str; 14] = [
    "-->",
    " --> ",
    " ---> ",
    " -.-> ",
    " ==> ",
    " --o ",
    " --x ",
    "-->|#|",
    " -->|\"#\"| ",
    " -- # --> ",
    " -. # .-> ",
    " == # ==> ",
    "\n  --> ",
    " ~~~ ",
];
const LOOKS: [&str; 9] = [
    "%% a --> c",
    "classDef hot fill:#f96,stroke:#333",
    "class a hot",
    "accTitle: a --> b",
    "accDescr {\n b --> c\n}",
    "subgraph s1[\"First; second\"]\n direction LR\n a\nend\ns1:::hot",
    "b@{ shape: rounded }",
    "click a \"page;1\"",
    "a e1@--> b\ne1@{ animate: true }",
];

fn boxes(tier: usize) -> impl Strategy<Value = String> {
    let one = (select(TIERS[tier]), prop::option::weighted(0.3, (select(&SHAPES[..]), 1..50u32)));
    let text = |(id, label): (&str, Option<(&str, u32)>)| {
        id.to_string()
            + &label.map_or(String::new(), |(shape, time)| shape.replace('#', &format!("step: {time}")))
    };
    prop::collection::vec(one.prop_map(text), 1..3).prop_map(|all| all.join(" & "))
}

fn arrow() -> impl Strategy<Value = String> {
    (select(&ARROWS[..]), 1..50u32).prop_map(|(arrow, data)| arrow.replace('#', &data.to_string()))
}

fn chart() -> impl Strategy<Value = String> {
    let statement = prop_oneof![
        (boxes(0), arrow(), boxes(1)).prop_map(|(from, arrow, to)| from + &arrow + &to),
        (boxes(0), arrow(), boxes(1), arrow(), boxes(2))
            .prop_map(|parts| <[String; 5]>::from(parts).concat()),
        boxes(2),
        select(&LOOKS[..]).prop_map(String::from),
    ];
    let heading = select(
        &["flowchart TD\n", "graph\n", "graph LR;\n", "flowchart\n", "---\ntitle: Plan\n---\ngraph >\n"][..],
    );
    let statements = prop::collection::vec((statement, select(&["\n", "\r\n", "\n\n  "][..])), 1..6);
    (heading, statements).prop_map(|(heading, statements)| {
        // Every box is given a time first, which a later label may replace.
        let timed: String = TIERS.concat().iter().map(|id| format!("{id}[step: 7]\n")).collect();
        heading.to_string()
            + &timed
            + &statements.into_iter().map(|(text, end)| text + end).collect::<String>()
    })
}

/// As [`graph`] writes it. The labels are all alike, so the ids are the names.
fn as_graph(model: &Value) -> String {
    let text = |value: &Value, key: &str| value[key].as_str().unwrap().to_string();
    let all = |key: &str| model[key].as_array().unwrap().iter();
    let is_box = |vertex: &&Value| all("subgraphs").all(|subgraph| subgraph["id"] != vertex["id"]);
    let task = |vertex| format!("{} {}", text(vertex, "id"), text(vertex, "text").replace("step: ", ""));
    let mut data = std::collections::BTreeMap::<_, u32>::new();
    for edge in all("edges").filter(|edge| edge["stroke"] != "invisible") {
        let most = data.entry(format!("{}>{}", text(edge, "start"), text(edge, "end"))).or_default();
        *most = text(edge, "text").parse().unwrap_or(0).max(*most);
    }
    let mut edges: Vec<_> = data.iter().map(|(ends, data)| format!("{ends} {data}")).collect();
    edges.sort();
    format!(
        "{} | {}",
        all("vertices").filter(is_box).map(task).collect::<Vec<_>>().join(", "),
        edges.join(", ")
    )
}

#[test]
fn a_flowchart_has_the_boxes_and_arrows_that_mermaid_finds() {
    let mut runner = TestRunner::new(seeded(0));
    let charts: Vec<_> = (0..400).map(|_| chart().new_tree(&mut runner).unwrap().current()).collect();
    let judged = Command::new("node")
        .current_dir("www")
        .args(["--input-type=module", "--eval", JUDGE])
        .write_stdin(serde_json::to_string(&charts).unwrap())
        .unwrap();
    let models: Vec<Value> = serde_json::from_slice(&judged.stdout).unwrap();
    let valid: Vec<_> = charts.iter().zip(&models).filter(|(_, model)| !model.is_null()).collect();
    assert!(valid.len() > 300, "Mermaid takes only {} of the charts", valid.len());
    for (chart, model) in valid {
        assert_eq!(graph(chart), as_graph(model), "{chart}");
    }
}
