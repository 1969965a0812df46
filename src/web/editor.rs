use crate::page::compare_view::CompareView;
use crate::page::opening;
use crate::practice::building::Building;
use crate::practice::quiz::Quiz;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::view::RunView;
use super::{Choice, Js};
use crate::formats::{dot, link, write_json};
use crate::lab::{Kind, Problem};
use crate::packing::{pack, unpack};
use crate::page::editor::{Editor, Outline, Table};
use crate::page::source::Source;
use crate::sheet::{self, Block, Edit, SheetCell};

#[derive(Serialize, Tsify)]
pub struct SheetCells(Vec<Vec<SheetCell>>);

#[derive(Serialize, Tsify)]
pub struct Tables(Vec<(&'static str, Vec<Vec<String>>)>);

#[wasm_bindgen]
pub struct ProblemEditor(Editor);

#[wasm_bindgen]
impl ProblemEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], source: Ts<Source>) -> Js<Self> {
        Ok(Self(Editor::new(unpack(document)?, source.to_rust()?)?))
    }

    pub fn open(&mut self, document: &[u8], source: Ts<Source>) -> Js<()> {
        Ok(self.0.open(unpack(document)?, source.to_rust()?)?)
    }

    pub fn edit(&mut self, edit: Ts<Edit>, amend: bool) -> Js<bool> {
        Ok(self.0.edit(&edit.to_rust()?, amend)?)
    }

    #[wasm_bindgen(js_name = returnTo)]
    pub fn return_to(&mut self, kind: Ts<Kind>) -> Js<bool> {
        Ok(self.0.return_to(kind.to_rust()?)?)
    }

    pub fn retract(&mut self) -> Js<()> {
        Ok(self.0.retract()?)
    }

    pub fn undo(&mut self) -> Js<()> {
        Ok(self.0.undo()?)
    }

    pub fn redo(&mut self) -> Js<()> {
        Ok(self.0.redo()?)
    }

    pub fn outline(&self) -> Js<Ts<Outline>> {
        Ok(self.0.outline().into_ts()?)
    }

    pub fn table(&self) -> Js<Ts<Table>> {
        Ok(self.0.table().into_ts()?)
    }

    #[wasm_bindgen(js_name = showTab)]
    pub fn show_tab(&mut self, tab: usize) {
        self.0.show_tab(tab);
    }

    pub fn cells(&self, block: Ts<Block>) -> Js<Ts<SheetCells>> {
        Ok(SheetCells(sheet::cells(&*self.0.sheet(), block.to_rust()?)).into_ts()?)
    }

    pub fn copy(&self, block: Ts<Block>) -> Js<String> {
        Ok(sheet::copy(&*self.0.sheet(), block.to_rust()?))
    }

    pub fn changes(&mut self, is_new_worker: bool) -> Vec<u8> {
        pack(&self.0.changes(is_new_worker))
    }

    /// The problem for an address, if it fits one.
    pub fn link(&self) -> Option<String> {
        link::pack(&write_json(&self.0.problem().document()))
    }

    /// A task graph as DOT, and then what that leaves out.
    pub fn dot(&self) -> Vec<String> {
        if let Problem::Graph(problem) = self.0.problem() {
            vec![dot::write(problem), dot::LOSSES.into()]
        } else {
            Vec::new()
        }
    }

    /// `record` must come from the problem as it now stands.
    pub fn view(&self, choice: Ts<Choice>, record: &[u8]) -> Js<RunView> {
        Ok(RunView(opening::open(self.0.problem(), &choice.to_rust()?, record)?))
    }

    pub fn overlay(&self, view: &mut RunView, choice: Ts<Choice>, record: &[u8]) -> Js<()> {
        Ok(opening::overlay(&mut *view.0, self.0.problem(), &choice.to_rust()?, record)?)
    }

    pub fn lineup(&self) -> Lineup {
        Lineup { problem: self.0.problem().clone(), labels: Vec::new(), runs: Vec::new() }
    }

    pub fn quiz(&self, choice: Ts<Choice>, record: &[u8]) -> Js<super::practice::RunQuiz> {
        crate::practice::quiz::check_size(self.0.problem())?;
        let choice = choice.to_rust()?;
        crate::practice::quiz::check_algorithm(crate::catalog::known(
            self.0.problem().document().kind(),
            &choice.algorithm,
        )?)?;
        Ok(super::practice::RunQuiz(Quiz::new(opening::recorded(self.0.problem(), &choice, record)?.0)?))
    }

    pub fn builder(&self) -> Js<super::practice::Builder> {
        Ok(super::practice::Builder(Building::new(self.0.problem().clone())?, Default::default()))
    }

    pub fn schedule(&self, choice: Ts<Choice>, record: &[u8], as_json: bool) -> Js<String> {
        let choice = choice.to_rust()?;
        let (run, _) = opening::recorded(self.0.problem(), &choice, record)?;
        Ok(if as_json {
            crate::formats::slots_writer::json(&run, &choice.algorithm)
        } else {
            crate::formats::slots_writer::csv(&run)
        })
    }

    /// Runs on this thread, and so is only for an exercise.
    pub fn solve(&self, choice: Ts<Choice>) -> Js<RunView> {
        crate::practice::quiz::check_size(self.0.problem())?;
        let (Choice { algorithm, parameters }, started) = (choice.to_rust()?, super::study::seconds());
        Ok(RunView(opening::of(
            self.0.problem().run(&algorithm, &parameters, |_| super::study::seconds() - started)?,
            None,
        )))
    }

    /// Likewise.
    #[wasm_bindgen(js_name = firstQuestion)]
    pub fn first_question(&self, choice: Ts<Choice>) -> Js<Ts<crate::practice::question::Question>> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        Ok(Quiz::new(self.0.problem().run(&algorithm, &parameters, |_| 0.0)?)?.question(0)?.into_ts()?)
    }

    pub fn tables(&self) -> Js<Ts<Tables>> {
        Ok(Tables(self.0.tables()).into_ts()?)
    }

    /// For an experiment.
    pub fn document(&self) -> Vec<u8> {
        pack(&self.0.problem().document())
    }
}

/// Gathers the runs of a comparison.
#[wasm_bindgen]
pub struct Lineup {
    problem: Problem,
    labels: Vec<String>,
    runs: Vec<(crate::lab::Run, Option<crate::cube::bound::Bound>)>,
}

#[wasm_bindgen]
impl Lineup {
    pub fn add(&mut self, label: String, choice: Ts<Choice>, record: &[u8]) -> Js<()> {
        self.runs.push(opening::recorded(&self.problem, &choice.to_rust()?, record)?);
        self.labels.push(label);
        Ok(())
    }

    /// Throws what is wrong with the schedule.
    #[wasm_bindgen(js_name = addOutside)]
    pub fn add_outside(&mut self, name: String, file: &[u8]) -> Js<()> {
        self.runs.push((crate::outside::judge(&self.problem, &crate::formats::slots::read(file)?)?, None));
        self.labels.push(crate::entrant::distinct(name, &self.labels));
        Ok(())
    }

    /// After at least one run has been added.
    pub fn view(self) -> RunView {
        RunView(Box::new(CompareView::new(self.labels, self.runs)))
    }
}

#[wasm_bindgen(js_name = isWholeTable)]
pub fn is_whole_table(text: &str) -> bool {
    sheet::is_whole_table(text)
}
