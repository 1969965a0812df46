//! Work and view are apart.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::editing::{ALL, cell, document, editor, edits, fill, sheet};
use super::{choice, finish};
use crate::lab::pasting::Pasted;
use crate::lab::sheet::{Edit, copy};
use crate::labs;
use crate::open::problem_file::{open_json, write_json};
use crate::page::editor::Editor;
use crate::page::runner::Runner;
use crate::page::source::Source;
use crate::testing::seeded;

fn open(editor: &mut Editor, id: &str) {
    let source = Source::Example { id: id.into() };
    editor.open(document(&source), source).unwrap();
}

fn saved(editor: &Editor) -> String {
    write_json(&editor.problem().document)
}

#[test]
fn each_problem_has_its_own_undo() {
    let mut editor = editor("lecture");
    let lecture = editor.outline().opening;
    editor.edit(&fill(1, 1, "77"), false).unwrap();
    open(&mut editor, "heft-paper");
    open(&mut editor, "lpt-fails");
    assert!(!editor.outline().can_undo);
    editor.show(lecture).unwrap();
    assert!(sheet(&editor).contains("T1 77"));
    editor.undo().unwrap();
    assert!(sheet(&editor).contains("T1 140"));
}

#[test]
fn an_edit_takes_away_the_note_of_an_example_that_was_saved_but_not_a_note_of_the_user() {
    let example = saved(&editor("heuristics-disagree"));
    for (file, stays) in [(example.clone(), false), (example.replace("ends at 32", "is best"), true)] {
        let source = Source::File { name: "saved.json".into(), options: Default::default() };
        let mut editor = Editor::new(open_json(&file).unwrap().document, source).unwrap();
        editor.edit(&fill(1, 1, "77"), false).unwrap();
        assert_eq!(editor.outline().front.note.is_some(), stays);
    }
}

#[test]
fn an_edit_that_is_given_up_leaves_redo_as_it_was() {
    let mut editor = editor("lecture");
    editor.edit(&fill(2, 1, "88"), false).unwrap();
    editor.undo().unwrap();
    editor.edit(&fill(3, 1, "5"), false).unwrap();
    editor.edit(&fill(3, 1, "55"), true).unwrap();
    editor.retract().unwrap();
    editor.redo().unwrap();
    assert!(sheet(&editor).contains("T2 88 100 | T3 60"));
}

#[test]
fn a_table_with_its_own_header_changes_only_its_own_tab() {
    for block in [None, Some(cell(1, 0))] {
        let mut editor = editor("shared-file");
        let times = sheet(&editor);
        editor.show_tab(2);
        assert_eq!(editor.paste(block, "File\tSize\nmap\t30\nlog\t6"), Ok(Pasted::Cells { remark: None }));
        assert_eq!(sheet(&editor), "File Size | map 30 | log 6");
        assert_eq!(editor.paste(block, "file\tsize\nlog\t7"), Ok(Pasted::Cells { remark: None }));
        assert_eq!(sheet(&editor), "File Size | map 30 | log 7");
        assert_eq!(editor.paste(block, "Task\tA\tB\nx\t1\t2"), Ok(Pasted::DoubtfulProblem));
        editor.show_tab(0);
        assert_eq!(sheet(&editor), times);
    }
    assert_eq!(editor("lecture").paste(Some(cell(1, 1)), "Task\tM1\tM2\nx\t1\t2"), Ok(Pasted::Problem));
}

#[test]
fn copying_all_and_pasting_it_changes_nothing_on_any_tab() {
    for example in labs::ALL.iter().flat_map(|lab| lab.examples) {
        let mut editor = editor(example.id);
        for tab in 0..5 {
            editor.show_tab(tab);
            if editor.table().shape.tasks > 0 && editor.table().about.has_cells {
                assert_eq!(
                    editor.paste(Some(cell(0, 0)), &copy(&*editor.sheet(), ALL)),
                    Ok(Pasted::Cells { remark: None }),
                    "{} {tab}",
                    example.id
                );
                assert!(!editor.outline().can_undo, "{} {tab}", example.id);
            }
        }
    }
}

#[derive(Debug)]
enum Move {
    Edit(Edit),
    GiveUp(Edit),
    Undo,
    Redo,
    Open(usize),
    Show(usize),
    ShowTab(usize),
}

fn moves() -> impl Strategy<Value = Move> {
    let plain = (0..5_usize, 0..5_usize).prop_map(|(kind, at)| {
        let all = [Move::Undo, Move::Redo, Move::Open(at), Move::Show(at), Move::ShowTab(at)];
        all.into_iter().nth(kind).unwrap()
    });
    let typed = (1..4_usize, 1..3_usize, 1..9)
        .prop_map(|(row, column, value)| fill(row, column, &format!("{value}")));
    prop_oneof![1 => edits().prop_map(Move::Edit), 2 => typed.clone().prop_map(Move::Edit), 1 => typed.prop_map(Move::GiveUp), 6 => plain]
}

/// An editor and its worker, with what the laws expect of them. The page's own tests add reloads and other tabs.
struct Walk {
    editor: Editor,
    worker: Runner,
    /// By opening: every version so far, and which is the present one.
    pasts: BTreeMap<usize, (Vec<String>, usize)>,
}

impl Walk {
    fn new() -> Self {
        let mut editor = editor("lecture");
        let worker = Runner::new(&editor.changes(true)).unwrap();
        let mut walk = Self { editor, worker, pasts: BTreeMap::new() };
        walk.note_change();
        walk
    }

    fn note_change(&mut self) {
        let (versions, at) = self.pasts.entry(self.editor.outline().opening).or_default();
        if versions.get(*at) != Some(&saved(&self.editor)) {
            versions.truncate(*at + 1);
            versions.push(saved(&self.editor));
            *at = versions.len() - 1;
        }
    }

    fn make(&mut self, step: &Move) {
        let (versions, at) = self.pasts.get_mut(&self.editor.outline().opening).unwrap();
        match *step {
            Move::Edit(ref edit) => _ = self.editor.edit(edit, false).map(|_| self.note_change()),
            Move::GiveUp(ref edit) => {
                if self.editor.edit(edit, false) == Ok(true) {
                    self.editor.retract().unwrap();
                }
            }
            Move::Undo => {
                *at = at.saturating_sub(1);
                self.editor.undo().unwrap();
            }
            Move::Redo => {
                *at = (*at + 1).min(versions.len() - 1);
                self.editor.redo().unwrap();
            }
            Move::Open(at) => {
                open(&mut self.editor, labs::ALL[at % labs::ALL.len()].examples[at / 2].id);
                self.note_change();
            }
            Move::Show(at) => self.editor.show(*self.pasts.keys().cycle().nth(at).unwrap()).unwrap(),
            Move::ShowTab(tab) => self.editor.show_tab(tab),
        }
    }

    /// The worker must give the result of the problem on show, and never one that it has kept from before.
    fn check_result(&mut self) {
        let lab = self.editor.problem().lab();
        let choice = choice(&format!(
            "{}{}",
            lab.usual.algorithm,
            if lab.is_simulation { " tasks=50 warmup=0 replications=1" } else { "" }
        ));
        self.worker.revise(&self.editor.changes(false)).unwrap();
        assert_eq!(self.worker.record(&choice.algorithm), None);
        if let Ok(afresh) = self.editor.problem().solve(&choice.algorithm, &choice.parameters) {
            assert!(finish(&mut self.worker, &choice) == afresh.pack());
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_walk_through_several_problems_changes_only_the_one_on_show(moves in proptest::collection::vec(moves(), 40)) {
        let mut walk = Walk::new();
        let mut numbered = BTreeMap::new();
        for step in &moves {
            walk.make(step);
            walk.check_result();
            // A result is called current by its version's number.
            let shown = saved(&walk.editor);
            prop_assert_eq!(&*numbered.entry(walk.editor.outline().version).or_insert(shown.clone()), &shown);
            let (versions, at) = &walk.pasts[&walk.editor.outline().opening];
            prop_assert_eq!(&shown, &versions[*at], "{:?}", step);
        }
        let Walk { mut editor, pasts, .. } = walk;
        for (opening, (versions, _)) in pasts {
            editor.show(opening).unwrap();
            moves.iter().for_each(|_| editor.undo().unwrap());
            prop_assert_eq!(&saved(&editor), &versions[0]);
        }
    }
}
