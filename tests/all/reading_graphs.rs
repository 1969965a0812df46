//! Task graphs in each of their formats.

use schedlab::Problem;
use serde_json::{Value, json};

/// The problem file, or the error as a string.
fn read(file: &str) -> Value {
    match Problem::read(file.as_bytes()) {
        Ok(problem) => serde_json::from_str(&problem.to_json()).unwrap(),
        Err(error) => error.to_string().into(),
    }
}

#[test]
fn every_format_gives_the_same_graph() {
    let forms = [
        "digraph g {\n T1 [Weight=2]; T2 [Weight=3];\n T1 -> T2 [Weight=5];\n}",
        "// mine\r\ndigraph {\r\n node [weight=2]\r\n edge [weight=\"5\"]\r\n T1 -> \"T2\"\r\n T2 [WEIGHT=3]\r\n}",
        "\u{feff}T1 (2)\n\nT2 (3) > T1 : 5\n",
        r#"<adag><job id="T1" runtime="2"><uses file="a" link="output" size="1"/><uses file="b" link="output" size="4"/></job>
           <job id="T2" runtime="3"><uses file="a" link="input" size="9"/><uses file="b" link="input" size="9"/></job></adag>"#,
        r#"{"schemaVersion": "1.2", "workflow": {"jobs": [
           {"name": "T1", "runtime": 2, "files": [{"link": "output", "name": "a", "size": 5}]},
           {"name": "T2", "runtime": 3, "parents": ["T1"], "files": [{"link": "input", "name": "a", "size": 5}]}]}}"#,
        r#"{"schemaVersion": "1.4", "workflow": {"tasks": [
           {"name": "T1", "runtimeInSeconds": 2, "files": [{"link": "output", "name": "a", "sizeInBytes": 5}]},
           {"name": "T2", "runtimeInSeconds": 3, "files": [{"link": "input", "name": "a", "sizeInBytes": 5}]}]}}"#,
    ];
    let expected = json!([
        [{"name": "T1", "time": 2}, {"name": "T2", "time": 3}],
        [{"from": "T1", "to": "T2", "data": 5}],
    ]);
    for form in forms {
        let problem = read(form);
        assert_eq!(json!([problem["tasks"], problem["edges"]]), expected, "{form}: {problem}");
        assert_eq!(read(&problem.to_string()), problem);
    }
}

#[test]
fn an_stg_file_loses_its_dummies() {
    for count in [2, 4] {
        let problem = read(&format!("{count}\n0 0 0\n2 3 1 1\n1 2 1 0\n3 0 1 2\n# a comment"));
        assert_eq!(problem["tasks"].as_array().unwrap().len(), 2);
        assert_eq!(problem["edges"], json!([{"from": "T1", "to": "T2", "data": 0}]));
    }
}

#[test]
fn a_fault_names_its_place_and_cause() {
    let file = |rest: &str| {
        format!(
            r#"{{"kind": "graph", "machines": 2, "tasks": [{{"name": "A", "time": 1}}, {{"name": "B", "time": 1}}], {rest}}}"#
        )
    };
    let cases = [
        (file(r#""edges": [{"from": "X", "to": "B"}]"#), "At edges[0]: There is no task “X”"),
        (file(r#""edges": [{"from": "A", "to": "B"}, {"from": "B", "to": "A"}]"#), "in a cycle: A → B → A"),
        (
            file(r#""edges": [{"from": "A", "to": "B"}, {"from": "A", "to": "B"}]"#),
            "two edges from “A” to “B”",
        ),
        (file(r#""edges": [{"from": "A", "to": "B", "data": -1}]"#), "The edge from “A” to “B”: "),
        (file(r#""network": "torus""#), "not “torus”"),
        (file(r#""network": [[0, 1]]"#), "needs 2 rows of 2 numbers"),
        (file(r#""bandwidth": 0"#), "The bandwidth must be more than 0"),
        ("A\nB > X : 1".into(), "Line 2: There is no task “X”"),
        ("digraph {\n a -> \n}".into(), "Line 3"),
        ("graph { a -- b }".into(), "no direction"),
        ("1\n0 0 0\n1 5 2 0\n2 0 1 1".into(), "Line 3: the count of parents is “2”, but the line lists 1"),
    ];
    for (file, message) in cases {
        assert!(read(&file).as_str().is_some_and(|error| error.contains(message)), "{file}: {}", read(&file));
    }
}

#[test]
fn generated_graphs_have_their_textbook_sizes() {
    let cases = [
        ("fft", ("stages", "2"), 15, 22),
        ("gauss", ("size", "5"), 14, 19),
        ("fork-join", ("width", "3"), 9, 12),
        ("tree", ("direction", "in"), 15, 14),
    ];
    for (id, parameter, tasks, edges) in cases {
        let problem = read(&Problem::generate(id, &[parameter], 1).unwrap().to_json());
        assert_eq!(
            ["tasks", "edges"].map(|key| problem[key].as_array().unwrap().len()),
            [tasks, edges],
            "{id}"
        );
    }
}
