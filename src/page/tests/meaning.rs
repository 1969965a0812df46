//! An edit changes only what the user meant.

use super::editing::{cell, editor, sheet};
use crate::lab::gesture::{Gesture, Item};
use crate::lab::pasting::Pasted;
use crate::lab::sheet::Edit;
use crate::labs;
use crate::open::problem_file::{open_json, write_json};
use crate::page::editor::Editor;
use crate::page::source::Source;

const TASKS: usize = 1;
const EDGES: usize = 2;
const TEXT: usize = 3;
const DUE_DATES: usize = 4;

fn set(editor: &mut Editor, name: &str, value: &str) -> bool {
    editor.edit(&Edit::Set { name: name.into(), value: value.into() }, false).unwrap()
}

fn tab(editor: &mut Editor, tab: usize) -> String {
    editor.show_tab(tab);
    sheet(editor)
}

fn text(editor: &mut Editor) -> String {
    editor.show_tab(TEXT);
    editor.table().about.text.unwrap()
}

fn workflow() -> Editor {
    let file = r#"{"kind": "graph", "machines": 2,
        "tasks": [{"name": "A", "label": "fetch", "time": 1}, {"name": "B", "label": "fetch", "time": 2},
                  {"name": "C", "label": "merge", "time": 3}, {"name": "D", "time": 4}],
        "edges": [{"from": "C", "to": "D", "data": 5}, {"from": "A", "to": "C", "data": 6}]}"#;
    let source = Source::File { name: "workflow.json".into(), options: Default::default() };
    Editor::new(open_json(file).unwrap().document, source).unwrap()
}

#[test]
fn a_new_line_in_the_text_of_a_graph_changes_nothing() {
    let examples = labs::of_kind("graph").unwrap().examples.iter().map(|example| editor(example.id));
    for mut editor in examples.chain([workflow()]) {
        let typed = text(&mut editor) + "\n";
        assert!(!set(&mut editor, "text", &typed), "{typed}");
    }
}

#[test]
fn a_task_keeps_its_label_when_its_line_is_changed() {
    let mut editor = workflow();
    let typed = text(&mut editor).replace("B (2)", "Bee (2)").replace("C (3)", "C (9)");
    assert!(set(&mut editor, "text", &typed));
    let saved: serde_json::Value = serde_json::from_str(&write_json(&editor.problem().document)).unwrap();
    assert_eq!([0, 1, 2].map(|task| saved["tasks"][task]["label"].clone()), ["fetch", "fetch", "merge"]);
}

#[test]
fn an_arrow_in_the_text_leads_from_the_parent_to_the_child() {
    for (line, edges, tasks) in [
        ("A -> B : 2", "A B 2", 4),
        ("A->B", "A B 0", 4),
        ("A --> B : 2, D : 3", "A B 2 | A D 3", 4),
        ("D -> E : 1", "D E 1", 5),
        ("E (7) -> A", "E A 0", 5),
    ] {
        let mut editor = workflow();
        let typed = text(&mut editor) + line;
        set(&mut editor, "text", &typed);
        assert_eq!(tab(&mut editor, EDGES), format!("From To Data | C D 5 | A C 6 | {edges}"));
        assert_eq!(editor.outline().tasks, tasks, "{line}");
    }
}

#[test]
fn a_comma_parts_the_times_of_a_task_if_that_gives_one_for_each_machine() {
    for (typed, times) in [("4,6", "4 6"), ("100,200", "100 200"), ("0,5", "0.5 0.5"), ("4,5 6", "4.5 6")] {
        let mut editor = workflow();
        let gesture = Gesture::Weigh { item: Item::Task(0), text: typed.into() };
        editor.edit(&Edit::Draw { gesture }, false).unwrap();
        let table = tab(&mut editor, TASKS);
        assert!(table.contains(&format!(" {times} | B")), "{typed}: {table}");
    }
}

#[test]
fn a_length_in_short_keeps_its_name_and_its_due_date() {
    for (typed, lengths, dues) in [
        ("4 2 3 5", "B 4 | C 2 | D 3 | E 5", "B 9 1 | C 12 2 | D 10 4 | E 19 1"),
        ("4 2 3", "B 4 | C 2 | D 3", "B 9 1 | C 12 2 | D 10 4"),
        (
            "6 7 4 2 3 5",
            "A 6 | T6 7 | B 4 | C 2 | D 3 | E 5",
            "A 8 3 | T6  1 | B 9 1 | C 12 2 | D 10 4 | E 19 1",
        ),
        ("4 4 2 3 5", "A 4 | B 4 | C 2 | D 3 | E 5", "A 8 3 | B 9 1 | C 12 2 | D 10 4 | E 19 1"),
        ("1 5", "A 1 | B 5", "A 8 3 | B 9 1"),
    ] {
        let mut editor = editor("due-dates");
        set(&mut editor, "lengths", &format!("{typed} on 1"));
        assert_eq!(sheet(&editor), format!("Task Length | {lengths} | Machines 1"));
        assert_eq!(tab(&mut editor, DUE_DATES), format!("Task Due Weight | {dues}"));
    }
}

#[test]
fn pasted_rows_go_to_their_names_and_a_new_name_is_a_new_task() {
    for (block, pasted) in [
        (None, "Task\tDue\nC\t1\nNew\t2\nA\t3"),
        (Some(cell(1, 0)), "Task, Due\nC, 1\nNew, 2\nA, 3"),
        (Some(cell(1, 0)), "C\t1\nNew\t2\nA\t3"),
        (Some(cell(2, 1)), "Week 3\nTask\tWeight\tDue\nC\t2\t1\nNew\t1\t2\nA\t3\t3\nTotal\t6\t6"),
    ] {
        let mut editor = editor("due-dates");
        editor.show_tab(DUE_DATES);
        assert!(matches!(editor.paste(block, pasted), Ok(Pasted::Cells { .. })), "{pasted}");
        assert_eq!(sheet(&editor), "Task Due Weight | A 3 3 | B 9 1 | C 1 2 | D 10 4 | E 19 1 | New 2 1");
        assert_eq!(tab(&mut editor, 0), "Task Length | A 6 | B 4 | C 2 | D 3 | E 5 | New 5 | Machines 1");
    }
}

#[test]
fn pasted_times_go_to_the_named_tasks_of_a_graph_and_leave_its_edges_alone() {
    let mut editor = editor("heft-paper");
    let edges = tab(&mut editor, EDGES);
    editor.show_tab(TASKS);
    editor.paste(Some(cell(1, 0)), "T2\t1\t2\t3\nT1\t4\t5\t6").unwrap();
    assert!(sheet(&editor).contains("| T1 4 5 6 | T2 1 2 3 | T3"));
    assert_eq!(tab(&mut editor, EDGES), edges);
}

#[test]
fn a_paste_that_names_a_task_twice_or_has_a_cell_under_no_heading_is_refused() {
    for (pasted, cause) in [
        ("Task\tDue\nA\t1\nA\t2", "Two tasks are named “A”"),
        ("Task\tDue\nA\t1\nB\t2\t7\nC\t3", "“7” stands under no heading"),
    ] {
        let mut editor = editor("due-dates");
        editor.show_tab(DUE_DATES);
        let error = editor.paste(None, pasted).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_title_or_a_total_in_a_paste_is_left_out_and_named() {
    for (column, pasted, line) in [
        (0, "T1\t1\t2\nT2\t3\t4\nT3\t5\t6\nTotal\t9\t12", "line 4"),
        (0, "Run times\t\t\nT1\t1\t2\nT2\t3\t4\nT3\t5\t6", "line 1"),
        (1, "Run times\r\n\r\n1\t2\r\n3\t4\r\n5\t6\r\n", "line 1"),
        (0, "Week 3\nTask\tM1\tM2\nT1\t1\t2\nT2\t3\t4\nT3\t5\t6\n\nTotal\t9\t12", "lines 1 and 7"),
    ] {
        let mut editor = editor("lecture");
        let outcome = editor.paste(Some(cell(1, column)), pasted);
        let is_named =
            matches!(&outcome, Ok(Pasted::Cells { remark: Some(remark) }) if remark.contains(line));
        assert!(is_named, "{pasted}: {outcome:?}");
        assert_eq!(sheet(&editor), "Task M1 M2 | T1 1 2 | T2 3 4 | T3 5 6 | Ready at 0 0");
    }
}

#[test]
fn a_pasted_column_has_no_line_taken_for_a_title_where_names_go() {
    for (block, pasted, rows) in [
        (cell(0, 2), "GPU\n1\n2\n3", "Task M1 GPU | T1 140 1 | T2 20 2 | T3 60 3"),
        (cell(1, 2), "Time\n1\n2\n3", "Task M1 M2 | T1 140 1 | T2 20 2 | T3 60 3"),
        (cell(1, 0), "Setup\nJob 1\nTotal 2", "Task M1 M2 | Setup 140 100 | Job 1 20 100 | Total 2 60 70"),
    ] {
        let mut editor = editor("lecture");
        editor.paste(Some(block), pasted).unwrap();
        assert_eq!(sheet(&editor), format!("{rows} | Ready at 0 0"));
    }
}

#[test]
fn a_numbered_header_makes_a_paste_a_table_and_is_no_task() {
    for pasted in ["Task\t1\t2\na\t5\t6\nb\t7\t8", "\t1\t2\na\t5\t6\nb\t7\t8"] {
        let mut editor = editor("lecture");
        assert_eq!(editor.paste(Some(cell(1, 0)), pasted), Ok(Pasted::Problem));
        assert!(!editor.outline().can_undo);
    }
}

#[test]
fn with_no_cell_chosen_a_number_is_refused_and_a_bare_list_is_asked_about() {
    let mut editor = editor("lecture");
    assert!(editor.paste(None, "42").unwrap_err().to_string().contains("Choose a cell for “42”"));
    for pasted in ["4 2", "4\n2", "4\t2"] {
        assert_eq!(editor.paste(None, pasted), Ok(Pasted::DoubtfulProblem), "{pasted}");
    }
}

#[test]
fn a_long_paste_is_taken_as_a_short_one_is() {
    let rows: String = (1..=300).map(|task| format!("J{task}\t{}\t7\n", task % 9 + 1)).collect();
    let mut editor = editor("lecture");
    assert_eq!(editor.paste(Some(cell(1, 0)), &format!("Task\tA\tB\n{rows}")), Ok(Pasted::Problem));
    for pasted in [rows.clone(), format!("Task\tM1\tM2\n{rows}")] {
        assert_eq!(editor.paste(Some(cell(1, 0)), &pasted), Ok(Pasted::Cells { remark: None }));
        assert_eq!(editor.outline().tasks, 300);
    }
}
