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
fn each_lab_has_its_own_undo() {
    let mut editor = editor("lecture");
    editor.edit(&fill(1, 1, "77"), false).unwrap();
    open(&mut editor, "heft-paper");
    open(&mut editor, "lpt-fails");
    editor.undo().unwrap();
    assert!(sheet(&editor).contains("T1 77"));
    assert!(editor.look_at("graph").unwrap() && !editor.outline().can_undo && editor.look_at("bag").unwrap());
    editor.undo().unwrap();
    assert!(sheet(&editor).contains("T1 140"));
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
        assert_eq!(editor.paste(block, "File\tSize\nmap\t30\nlog\t6"), Ok(Pasted::Cells));
        assert_eq!(sheet(&editor), "File Size | map 30 | log 6");
        assert_eq!(editor.paste(block, "file\tsize\nlog\t7"), Ok(Pasted::Cells));
        assert_eq!(sheet(&editor), "File Size | map 30 | log 7");
        assert_eq!(editor.paste(block, "Task\tA\tB\nx\t1\t2"), Ok(Pasted::LesserProblem));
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
                    Ok(Pasted::Cells),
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
    LookAt(usize),
    ShowTab(usize),
    Visit(usize),
    Reload,
    /// This tab's address is opened in the other one, which the walk then goes on in.
    Share,
    SwitchTabs,
}

fn moves() -> impl Strategy<Value = Move> {
    let plain = (0..9_usize, 0..5_usize).prop_map(|(kind, at)| {
        let all = [
            Move::Undo,
            Move::Redo,
            Move::Open(at),
            Move::LookAt(at),
            Move::ShowTab(at),
            Move::Visit(at),
            Move::Reload,
            Move::Share,
            Move::SwitchTabs,
        ];
        all.into_iter().nth(kind).unwrap()
    });
    let typed = (1..4_usize, 1..3_usize, 1..9)
        .prop_map(|(row, column, value)| fill(row, column, &format!("{value}")));
    prop_oneof![1 => edits().prop_map(Move::Edit), 2 => typed.clone().prop_map(Move::Edit), 1 => typed.prop_map(Move::GiveUp), 6 => plain]
}

/// The browser's storage, which all tabs share.
#[derive(Default)]
struct Store {
    files: BTreeMap<String, String>,
    opened: Vec<String>,
}

/// A tab of the browser, with what the laws expect of it.
struct Tab {
    editor: Editor,
    worker: Runner,
    /// By lab: the key that its address holds.
    addresses: BTreeMap<&'static str, String>,
    /// By lab: every version so far, and which is the present one.
    pasts: BTreeMap<&'static str, (Vec<String>, usize)>,
}

impl Tab {
    /// The last key is of the lab on show.
    fn at(keys: Vec<String>, store: &mut Store) -> Self {
        let mut tab: Option<Self> = None;
        for key in keys {
            let (document, source) = (
                open_json(&store.files[&key]).unwrap().document,
                Source::File { name: String::new(), options: Default::default() },
            );
            let own = tab.get_or_insert_with(|| {
                let mut editor = Editor::new(document.clone(), source.clone()).unwrap();
                Self {
                    worker: Runner::new(&editor.changes(true)).unwrap(),
                    editor,
                    addresses: BTreeMap::new(),
                    pasts: BTreeMap::new(),
                }
            });
            own.editor.open(document, source).unwrap();
            own.pasts.insert(own.kind(), (vec![saved(&own.editor)], 0));
            own.addresses.insert(own.kind(), key.clone());
            store.opened.push(key);
        }
        tab.unwrap()
    }

    fn kind(&self) -> &'static str {
        self.editor.outline().kind
    }

    fn work(&self) -> BTreeMap<&str, &String> {
        self.pasts.iter().map(|(&kind, (versions, at))| (kind, &versions[*at])).collect()
    }

    fn note_change(&mut self) {
        let (versions, at) = self.pasts.entry(self.kind()).or_default();
        if versions.get(*at) != Some(&saved(&self.editor)) {
            versions.truncate(*at + 1);
            versions.push(saved(&self.editor));
            *at = versions.len() - 1;
        }
    }

    fn store(&mut self, store: &mut Store) {
        if self.addresses.get(self.kind()).is_none_or(|key| store.files[key] != saved(&self.editor)) {
            let key = self.editor.entry(&store.opened, store.files.len().to_string());
            store.files.insert(key.clone(), saved(&self.editor));
            self.addresses.insert(self.kind(), key);
        }
    }

    fn make(&mut self, step: &Move) {
        let (kind, lab) = (self.kind(), self.editor.problem().lab());
        let (versions, at) = self.pasts.get_mut(kind).unwrap();
        match *step {
            Move::Edit(ref edit) => _ = self.editor.edit(edit, false).map(|_| self.note_change()),
            Move::GiveUp(ref edit) if self.editor.edit(edit, false) == Ok(true) => {
                self.editor.retract().unwrap()
            }
            Move::Undo => (*at, ()) = (at.saturating_sub(1), self.editor.undo().unwrap()),
            Move::Redo => (*at, ()) = ((*at + 1).min(versions.len() - 1), self.editor.redo().unwrap()),
            Move::Open(at) => {
                open(&mut self.editor, labs::ALL[at % labs::ALL.len()].examples[at / 2].id);
                self.note_change();
            }
            Move::LookAt(at) => _ = self.editor.look_at(labs::ALL[at % labs::ALL.len()].kind).unwrap(),
            Move::ShowTab(tab) => self.editor.show_tab(tab),
            Move::Visit(at) => {
                let source = Source::Example { id: lab.examples[at].id.into() };
                self.editor.visit(document(&source), source).unwrap();
                self.editor.look_at(kind).unwrap();
            }
            _ => {}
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
    fn a_walk_through_two_tabs_loses_nothing(moves in proptest::collection::vec(moves(), 40)) {
        let mut store = Store { files: [("first".into(), saved(&editor("lecture")))].into(), ..Store::default() };
        let mut tabs = [0, 1].map(|_| Tab::at(vec!["first".into()], &mut store));
        let mut versions = BTreeMap::new();
        for step in &moves {
            let [tab, other] = &mut tabs;
            let address = tab.addresses[tab.kind()].clone();
            match step {
                Move::Reload => *tab = Tab::at(tab.addresses.values().cloned().chain([address]).collect(), &mut store),
                Move::Share => *other = Tab::at(vec![address], &mut store),
                _ => tab.make(step),
            }
            if matches!(step, Move::Reload | Move::Share | Move::SwitchTabs) {
                tabs.swap(0, 1);
                versions.clear();
            }
            tabs[0].store(&mut store);
            tabs[0].check_result();
            // A result is called current by its version's number.
            prop_assert_eq!(&*versions.entry(tabs[0].editor.outline().version).or_insert(saved(&tabs[0].editor)), &saved(&tabs[0].editor));
            for tab in &tabs {
                prop_assert_eq!(tab.work()[tab.kind()], &saved(&tab.editor), "{:?}", step);
                // What a reload would find.
                prop_assert_eq!(tab.addresses.iter().map(|(&kind, key)| (kind, &store.files[key])).collect::<BTreeMap<_, _>>(), tab.work());
            }
        }
        let [Tab { mut editor, pasts, .. }, _] = tabs;
        for (kind, (versions, _)) in pasts {
            editor.look_at(kind).unwrap();
            moves.iter().for_each(|_| editor.undo().unwrap());
            prop_assert_eq!(&saved(&editor), &versions[0]);
        }
    }
}
