use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::view::RunView;
use super::{Choice, Js};
use crate::bag::edit::{self, Edit};
use crate::bag::run::Run;
use crate::bag::sheet::{Block, SheetCell};
use crate::catalog::heuristic_with;
use crate::formats::{link, write_json};
use crate::page::editor::{Editor, Outline};
use crate::page::source::Source;
use crate::page::view::View;
use crate::page::{pack, unpack};

#[derive(Serialize, Tsify)]
pub struct SheetCells(Vec<Vec<SheetCell>>);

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

    pub fn cells(&self, block: Ts<Block>) -> Js<Ts<SheetCells>> {
        Ok(SheetCells(self.0.cells(block.to_rust()?)).into_ts()?)
    }

    pub fn copy(&self, block: Ts<Block>) -> Js<String> {
        Ok(self.0.copy(block.to_rust()?))
    }

    pub fn changes(&mut self, is_new_worker: bool) -> Vec<u8> {
        pack(&self.0.changes(is_new_worker))
    }

    /// The problem for an address, if it fits one.
    pub fn link(&self) -> Option<String> {
        link::pack(&write_json(&self.0.problem().document))
    }

    /// `record` must come from the problem as it now stands.
    pub fn view(&self, choice: Ts<Choice>, record: &[u8]) -> Js<RunView> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        let (heuristic, settings) = heuristic_with(&algorithm, &parameters)?;
        let run = Run { problem: self.0.problem().clone(), heuristic, settings, record: unpack(record)? };
        Ok(RunView::from(View::new(run)))
    }
}

#[wasm_bindgen(js_name = isWholeTable)]
pub fn is_whole_table(text: &str) -> bool {
    edit::is_whole_table(text)
}
