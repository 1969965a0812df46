//! Files past a limit are refused for that, before their reader builds anything of them.
//! Their entries are unsound too, so a reader that came to them would give another error.

use crate::support::saved;

fn assert_refused(file: String, limit: &str) {
    let error = saved(&file).to_string();
    assert!(error.contains(limit), "{}: {error:.200}", &file[..60]);
}

fn zeros(count: usize) -> String {
    format!("[{}0]", "0,".repeat(count - 1))
}

#[test]
fn every_json_format_counts_its_tasks_first() {
    let tasks = "200001 tasks are more than the limit of 200,000.";
    let jobs = "There are more jobs than the limit of 200,000.";
    let files = [
        (r#"{"nodes": LIST, "links": []}"#, tasks),
        (r#"{"workflow": {"specification": {"tasks": LIST}}}"#, tasks),
        (r#"{"workflow": {"jobs": LIST}}"#, jobs),
        (r#"{"task_graph": {"tasks": LIST}, "network": {}}"#, tasks),
        (r#"{"nb_res": 4, "jobs": LIST}"#, jobs),
        (r#"{"kind": "bag", "title": "a \" and a [", "tasks": LIST}"#, tasks),
        (r#"{"kind": "cube", "jobs": LIST}"#, jobs),
    ];
    for (file, refusal) in files {
        assert_refused(file.replace("LIST", &zeros(200_001)), refusal);
        assert!(!saved(file.replace("LIST", &zeros(200_000))).to_string().contains("limit"), "{file}");
    }
}

#[test]
fn other_lists_of_json_have_limits_too() {
    let list = zeros(2_000_001);
    assert_refused(format!(r#"{{"nodes": [], "links": {list}}}"#), "limit of 2 million edges");
    assert_refused(
        format!(r#"{{"workflow": {{"tasks": [{{"parents": {list}}}]}}}}"#),
        "limit of 2 million entries",
    );
}

#[test]
fn every_xml_format_counts_its_elements_first() {
    for (root, task) in [("graphml", "<node/>"), ("adag", "<job/>")] {
        assert_refused(
            format!("<{root}>{}</{root}>", task.repeat(200_001)),
            "200001 tasks are more than the limit",
        );
        assert_refused(format!("<{root}>{}", "<a>".repeat(100_000)), "limit of 128 levels");
    }
}

#[test]
fn one_line_of_too_many_cells_is_refused() {
    assert_refused("1,".repeat(10_300_000), "limit of 10 million cells");
}

#[test]
fn long_lines_are_counted_together_whatever_separates_their_values() {
    let limit = "limit of 10 million cells or values";
    assert_refused("1 ".repeat(12_100_000), limit);
    assert_refused(format!("{}\n", "1,".repeat(6_100_000)).repeat(2), limit);
}

#[test]
fn a_reader_that_stops_early_quotes_no_count() {
    let nodes: String = (0..200_050).map(|node| format!("n{node} [size=1];\n")).collect();
    for file in ["3,7,4\n".repeat(200_050), format!("digraph {{\n{nodes}}}")] {
        assert_refused(file, "There are more tasks than the limit of 200,000.");
    }
}
