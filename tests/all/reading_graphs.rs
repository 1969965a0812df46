//! Task graphs in each of their formats.

use proptest::prelude::*;
use schedlab::Problem;
use serde_json::json;

use crate::support::{graph, notices, saved as read, seeded};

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
        assert_eq!(read(problem.to_string()), problem);
    }
}

#[test]
fn an_stg_file_loses_its_dummies() {
    for count in [2, 4] {
        let problem = read(format!("{count}\n0 0 0\n2 3 1 1\n1 2 1 0\n3 0 1 2\n# a comment"));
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
        let problem = read(Problem::generate(id, &[parameter], 1).unwrap().to_json());
        assert_eq!(
            ["tasks", "edges"].map(|key| problem[key].as_array().unwrap().len()),
            [tasks, edges],
            "{id}"
        );
    }
}

const VEE: &str = "a 5, b 6, c 7 | a>b 8, a>c 9";

#[test]
fn the_graphs_that_people_have_are_read() {
    let forms = [
        "flowchart LR\n%% a note\nx[a: 5 s] -- 8 --> y([\"b (6s)\"]); x e@==>|9| z{{c<br>7}}:::hot\ne@{ animate: true }\nclassDef hot fill:#f00",
        "Our plan\n```mermaid\ngraph TD;\nsubgraph one\na(5)\nend\na -. 8 .-> b[(6)]\na-->|\"9\"|c@{ shape: rect, label: \"7\" }\nb ~~~ c\n```\nMore words.",
        r#"<graphml><key id="k" for="node" attr.name="Duration"><default>5</default></key><key id="s" attr.name="size"/>
           <graph edgedefault="directed"><edge source="a" target="b"><data key="s">8</data></edge><node id="a"><data key="s">99</data></node>
           <node id="group"><graph><node id="b"><data key="k">6</data></node></graph></node><node id="c"><data key="k">7</data></node>
           <edge source="a" target="c"><data key="s">9</data></edge></graph></graphml>"#,
        r#"{"nodes": [{"id": "a", "cost": 5}, {"id": "b", "cost": 6}, {"id": "c", "cost": "7"}],
            "links": [{"source": "a", "target": "b", "weight": 8}, {"source": "a", "target": "c", "weight": 9}]}"#,
        r#"{"nodes": [{"name": "a", "weight": 5}, {"name": "b", "weight": 6}, {"name": "c", "weight": 7}],
            "links": [{"source": 0, "target": 1, "value": 8}, {"source": 0, "target": 2, "value": 9}]}"#,
        "@G 0 {\nTASK a TYPE 2\nTASK b TYPE 0\nTASK c TYPE 1\nARC x FROM a to b TYPE 0\nARC y FROM a TO c TYPE 1\n}\n\
         @COMMUN 0 {\n# type quantity\n0 8\n1 9\n}\n@PE 0 {\n# price\n70\n#---\n# type version power runtime\n0 0 1 6\n1 0 1 7\n2 0 1 5\n}",
        r#"digraph { a [label="a\n5"] b [label=<b<br/>6>] c [label="{c|7}"] a -> b [label=8] a -> c [label=" 9"] }"#,
    ];
    for form in forms {
        assert_eq!(graph(form), VEE, "{form}");
    }
    assert_eq!(
        graph("3\n0 0 0\n1 5 1\n 0 0\n2 6 1\n 1 8\n3 7 1\n 1 9\n4 0 2\n 2 0\n 3 0"),
        "T1 5, T2 6, T3 7 | T1>T2 8, T1>T3 9"
    );
    assert_eq!(graph("```\nTask,Time,After\n1,5,\n2,6,1.0\n```"), "1 5, 2 6 | 1>2 0");
    assert_eq!(graph("```dot\ndigraph { a }\n```"), "a 1 | ");
    for form in [
        "Job;Dauer;Vorgänger\na;5;\nb;6;a\nc;7;a, b",
        "a,5,-\nb,6,a\nc,7,a,b",
        "Task,Time,Successors\na,5,b c\nb,6,c\nc,7,",
    ] {
        assert_eq!(graph(form), "a 5, b 6, c 7 | a>b 0, a>c 0, b>c 0", "{form}");
    }
}

#[test]
fn sagas_links_may_differ_in_speed() {
    let problem = read(
        r#"{"task_graph": {"tasks": [{"name": "a", "cost": 8}], "dependencies": []},
            "network": {"nodes": [{"name": "x", "speed": 4}, {"name": "y", "speed": 1}, {"name": "z", "speed": 1}],
            "edges": [{"source": "x", "target": "x", "speed": Infinity}, {"source": "x", "target": "y", "speed": 6},
                      {"source": "z", "target": "x", "speed": 4}, {"source": "y", "target": "z", "speed": 2}]}}"#,
    );
    assert_eq!(problem["machines"], json!([{"name": "x", "speed": 4}, "y", "z"]));
    assert_eq!(
        (&problem["bandwidth"], &problem["network"]),
        (&json!(6), &json!([[0, 1, 1.5], [1, 0, 3], [1.5, 3, 0]]))
    );
}

#[test]
fn a_workflow_has_no_edge_that_it_does_not_state_and_no_record_blocks_it() {
    let job = |id: &str, time: &str, link: &str, size: i32| {
        format!(
            r#"<job id="{id}" name="step"><profile key="runtime">{time}</profile><uses name="f" link="{link}" size="{size}"/></job>"#
        )
    };
    let jobs = [
        job("a", "5", "output", 8),
        job("b", "-1", "inout", -3),
        job("c", "", "input", 1),
        job("d", "2", "input", 1),
    ]
    .concat();
    let file = format!(
        r#"<adag>{jobs}<child ref="b"><parent ref="a"/><parent ref="gone"/></child><child ref="c"><parent ref="b"/></child></adag>"#
    );
    assert_eq!(graph(&file), "a 5, b 0, c 0, d 2 | a>b 8, b>c 0");
    assert_eq!(read(read(&file).to_string())["tasks"][0], json!({"name": "a", "label": "step", "time": 5}));
    for told in
        ["2 negative numbers", "1 task a time of 0", "Left out 1 edge", "1 file that several tasks write"]
    {
        assert!(notices(&file).contains(told), "{told}");
    }
}

#[test]
fn a_graph_that_cannot_be_read_says_why() {
    let cases = [
        ("flowchart TD\na --> b\nb --- c", "Line 3: “---” does not say which task comes first"),
        ("flowchart TD\na[one --> b", "Line 2: “[one --> b” is out of place"),
        ("flowchart TD\nsubgraph s\na\nend\ns --> b", "“s” is a subgraph"),
        (r#"{"directed": false, "nodes": [], "edges": []}"#, "no direction"),
        (
            r#"{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 2}]}"#,
            "At edges[0]: There is no task “2”",
        ),
        (
            "<graphml><graph edgedefault=\"undirected\">\n<edge/></graph></graphml>",
            "Line 2: This graph’s edges have no direction",
        ),
        (
            "@G 0 {\nTASK a TYPE 0\n}\n@P 0 {\n# type version x y\n0 0 1 2\n}",
            "has the columns “type version x y”",
        ),
        ("flowchart TD\na[2 s] --> b[3 ms]", "mix the units “ms” and “s”"),
        ("graph [\n node [ id 1 ]\n]", "a GML graph"),
        ("<gexf></gexf>", "a GEXF graph"),
    ];
    for (file, message) in cases {
        assert!(read(file).as_str().is_some_and(|error| error.contains(message)), "{file}: {}", read(file));
    }
}

type Edge = ((usize, usize), u32);

/// Times, and edges with their data, each from a task to a later one.
fn small_graph() -> impl Strategy<Value = (Vec<u32>, Vec<Edge>)> {
    (2..8usize).prop_flat_map(|count| {
        let pair = (1..count).prop_flat_map(|to| (0..to, Just(to)));
        (
            prop::collection::vec(1..99u32, count),
            prop::collection::btree_map(pair, 0..99u32, 1..9).prop_map(Vec::from_iter),
        )
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_graph_written_in_any_format_is_read_back((times, edges) in small_graph(), style in 0..60usize) {
        let tasks = |write: &dyn Fn(usize, u32) -> String| times.iter().zip(1..).map(|(&time, at)| write(at, time)).collect::<String>();
        let arrows = |write: &dyn Fn(usize, usize, u32) -> String| edges.iter().map(|&((from, to), data)| write(from + 1, to + 1, data)).collect::<String>();
        let (open, close) = [("[", "]"), ("((", "))"), (">", "]"), ("[/", "/]"), ("{", "}")][style % 5];
        let (before, after) = [("-->|", "|"), (" -- ", " --> "), ("-. ", " .->"), (" ===> |", "| ")][style % 4];
        let end = ["\n", ";", " %% so\r\n"][style % 3];
        let parents = |task| edges.iter().filter(move |edge| edge.0.1 + 1 == task);
        let forms = [
            format!("graph BT\n{}{}", tasks(&|at, time| format!("n{at}{open}\"T{at} ({time})\"{close}{end}")), arrows(&|from, to, data| format!("n{from}{before}{data}{after}n{to}{end}"))),
            format!("{}\n0 0 0\n{}{} 0 0", times.len(), tasks(&|at, time| format!("{at} {time} {}\n{}", parents(at).count(), parents(at).map(|edge| format!("{} {}\n", edge.0.0 + 1, edge.1)).collect::<String>())), times.len() + 1),
            format!("@G 0 {{\n{}{}}}\n@ARCS 0 {{\n# type size\n{}}}\n@P 0 {{\n# type version t\n{}}}", tasks(&|at, _| format!("TASK T{at} TYPE {at}\n")), arrows(&|from, to, _| format!("ARC a FROM T{from} TO T{to} TYPE {from}{to}\n")), arrows(&|from, to, data| format!("{from}{to} {data}\n")), tasks(&|at, time| format!("{at} 0 {time}\n"))),
            format!("<graphml><graph>{}{}</graph></graphml>", tasks(&|at, time| format!("<node id='T{at}'><data key='time'>{time}</data></node>")), arrows(&|from, to, data| format!("<edge source='T{from}' target='T{to}'><data key='data'>{data}</data></edge>"))),
        ];
        let expected = format!("{} | {}", tasks(&|at, time| format!(", T{at} {time}")).split_off(2), arrows(&|from, to, data| format!(", T{from}>T{to} {data}")).split_off(2));
        for form in forms {
            prop_assert_eq!(&graph(&form), &expected, "{}", form);
        }
    }
}
