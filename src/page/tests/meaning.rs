//! An edit changes only what the user meant.

use super::editing::{editor, sheet};
use crate::lab::gesture::{Gesture, Item};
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
