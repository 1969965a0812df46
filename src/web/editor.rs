use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outgoing, read};
use crate::lab::pasting::Pasted;
use crate::practice::statement;

use super::practice::{Builder, RunQuiz};
use super::view::RunView;
use super::whatif::{self, ChangedRun, ForcedSteps, Subject};
use super::worker::Written;
use super::{Choice, Js};
use crate::base::packing::unpack;
use crate::base::parameter::ParameterValues;
use crate::compare::view::CompareView;
use crate::lab::gesture::Dial;
use crate::lab::sheet::{self, Block, Edit, SheetCell};
use crate::lab::{Document, FrontMatter, Problem, Run, SimilarProblems, view};
use crate::labs;
use crate::open::problem_file::write_json;
use crate::open::{link, slots_writer};
use crate::page::editor::{Editor, Outline, Table};
use crate::page::paper::{self, Printout, Worksheet};
use crate::page::source::Source;
use crate::practice::building::Building;
use crate::practice::quiz::Quiz;
use crate::text::slots;
use crate::whatif::forcing::Original;
use crate::whatif::review::Reviewer;
use std::sync::Arc;

#[derive(Serialize, Tsify)]
pub struct SheetCells(Vec<Vec<SheetCell>>);

#[derive(Serialize, Tsify)]
pub struct Tables(Vec<(String, Vec<Vec<String>>)>);

#[derive(Deserialize, Tsify)]
pub struct ViewOptions(#[tsify(type = "Record<string, string>")] ParameterValues);

#[wasm_bindgen]
pub struct ProblemEditor(Editor);

#[wasm_bindgen]
impl ProblemEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], source: Ts<Source>) -> Js<Self> {
        Ok(Self(Editor::new(labs::unpack(document, None)?, read(source)?)?))
    }

    pub fn open(&mut self, document: &[u8], source: Ts<Source>) -> Js<()> {
        Ok(self.0.open(labs::unpack(document, None)?, read(source)?)?)
    }

    pub fn edit(&mut self, edit: Ts<Edit>, amend: bool) -> Js<bool> {
        Ok(self.0.edit(&read(edit)?, amend)?)
    }

    pub fn turn(&mut self, dial: Ts<Dial>, text: &str) -> Js<bool> {
        Ok(self.0.turn(read(dial)?, text)?)
    }

    pub fn show(&mut self, opening: usize) -> Js<()> {
        Ok(self.0.show(opening)?)
    }

    pub fn close(&mut self, opening: usize) {
        self.0.close(opening);
    }

    /// The problem file.
    pub fn file(&self) -> Vec<u8> {
        write_json(&self.0.problem().document).into_bytes()
    }

    pub fn write(&self, choice: Option<Ts<Choice>>, title: Option<String>) -> Js<Written> {
        Written::of(self.0.problem().document.clone(), choice, title)
    }

    pub fn paste(&mut self, block: Option<Ts<Block>>, text: &str) -> Js<Ts<Pasted>> {
        self.0.paste(block.map(read).transpose()?, text)?.sent()
    }

    pub fn mark(&mut self) {
        self.0.mark();
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.find(name)
    }

    pub fn like(&self) -> Js<Ts<SimilarProblems>> {
        self.0.like().sent()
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
        self.0.outline().sent()
    }

    pub fn table(&self) -> Js<Ts<Table>> {
        self.0.table().sent()
    }

    #[wasm_bindgen(js_name = showTab)]
    pub fn show_tab(&mut self, tab: usize) {
        self.0.show_tab(tab);
    }

    pub fn cells(&self, block: Ts<Block>) -> Js<Ts<SheetCells>> {
        SheetCells(sheet::cells(&*self.0.sheet(), read(block)?)).sent()
    }

    pub fn copy(&self, block: Ts<Block>) -> Js<String> {
        Ok(sheet::copy(&*self.0.sheet(), read(block)?))
    }

    pub fn changes(&mut self, is_new_worker: bool) -> Vec<u8> {
        self.0.changes(is_new_worker)
    }

    /// The problem for an address, if it fits one.
    pub fn link(&self) -> Option<String> {
        link::pack(&write_json(&self.0.problem().document))
    }

    /// A task graph as DOT, and then what that leaves out.
    pub fn dot(&self) -> Vec<String> {
        let Problem { document, checked } = self.0.problem();
        checked
            .clone()
            .dot(document.front.title.as_deref())
            .map_or(Vec::new(), |(dot, losses)| vec![dot, losses.into()])
    }

    fn run(&self, choice: Ts<Choice>, record: &[u8]) -> Js<Arc<dyn Run>> {
        Ok(self.0.problem().reopen(&read(choice)?, record)?)
    }

    pub fn lineup(&self) -> Lineup {
        Lineup { problem: self.0.problem().clone(), labels: Vec::new(), runs: Vec::new(), original: None }
    }

    pub fn quiz(&self, choice: Ts<Choice>, record: &[u8]) -> Js<RunQuiz> {
        Ok(RunQuiz(Quiz::new(self.run(choice, record)?)?))
    }

    pub fn builder(&self) -> Js<Builder> {
        Ok(Building::new(self.0.problem())?.into())
    }

    #[wasm_bindgen(js_name = canReview)]
    pub fn can_review(&self, builder: &Builder) -> bool {
        Reviewer::takes_schedule(self.0.problem(), &builder.0.slots())
    }

    /// Lets the algorithm make at most so many moves on the board.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self, builder: &mut Builder, choice: Ts<Choice>, record: &[u8], most: usize) -> Js<()> {
        Ok(builder.0.hand_over(&whatif::original(self.0.problem(), choice, record)?, most)?)
    }

    /// It runs on this thread, and so is only for a small problem.
    pub fn force(&self, choice: Ts<Choice>, record: &[u8], forced: Ts<ForcedSteps>) -> Js<Ts<ChangedRun>> {
        whatif::force(&whatif::original(self.0.problem(), choice, record)?, forced)
    }

    /// `moves` are those of a changed run.
    pub fn schedule(
        &self,
        choice: Ts<Choice>,
        record: &[u8],
        as_json: bool,
        moves: Option<Vec<u8>>,
    ) -> Js<String> {
        let run = whatif::shown(&whatif::original(self.0.problem(), choice, record)?, moves)?;
        Ok(if as_json { slots_writer::json(&*run) } else { slots_writer::csv(self.0.problem().lab(), &*run) })
    }

    /// It runs on this thread, and so is refused for a problem that is too large for an exercise.
    pub fn worksheet(&self, choice: Ts<Choice>, options: Ts<ViewOptions>) -> Js<Ts<Worksheet>> {
        paper::worksheet(self.0.problem(), &read(choice)?, read(options)?.0)?.sent()
    }

    pub fn handout(
        &self,
        choice: Ts<Choice>,
        record: &[u8],
        bounds: &[u8],
        options: Ts<ViewOptions>,
    ) -> Js<Ts<Printout>> {
        let problem = self.0.problem();
        let choice = read(choice)?;
        let run = problem.reopen(&choice, record)?;
        paper::handout(problem, &choice, &run, &unpack::<Vec<_>>(bounds)?, read(options)?.0).sent()
    }

    /// Without its note or its algorithm, which may give the answer away.
    #[wasm_bindgen(js_name = exerciseFile)]
    pub fn exercise_file(&self) -> Js<String> {
        let Problem { document, checked } = self.0.problem();
        checked.check_exercise()?;
        let front = FrontMatter { title: document.front.title.clone(), ..FrontMatter::default() };
        Ok(write_json(&Document { front, content: document.content.clone() }))
    }

    pub fn tables(&self) -> Js<Ts<Tables>> {
        Tables(statement::tables(&self.0.problem().document)).sent()
    }

    /// For a worker.
    pub fn document(&self) -> Vec<u8> {
        self.0.problem().document.pack(None)
    }
}

/// Gathers the runs of a view. Their records must come from the problem as it now stands.
#[wasm_bindgen]
pub struct Lineup {
    problem: Problem,
    labels: Vec<String>,
    runs: Vec<Arc<dyn Run>>,
    /// The first run that an algorithm made came from this.
    original: Option<Original>,
}

#[wasm_bindgen]
impl Lineup {
    pub fn add(&mut self, label: String, choice: Ts<Choice>, record: &[u8]) -> Js<()> {
        let original = whatif::original(&self.problem, choice, record)?;
        self.runs.push(original.run.clone());
        self.labels.push(label);
        self.original.get_or_insert(original);
        Ok(())
    }

    #[wasm_bindgen(js_name = addChanged)]
    pub fn add_changed(
        &mut self,
        label: String,
        choice: Ts<Choice>,
        record: &[u8],
        moves: Vec<u8>,
    ) -> Js<()> {
        let original = whatif::original(&self.problem, choice, record)?;
        self.runs.push(whatif::shown(&original, Some(moves))?);
        self.labels.push(label);
        self.original.get_or_insert(original);
        Ok(())
    }

    /// Throws what is wrong with the schedule.
    #[wasm_bindgen(js_name = addOutside)]
    pub fn add_outside(&mut self, name: String, file: &[u8]) -> Js<()> {
        self.runs.push(self.problem.judge(&slots::read(file)?)?);
        self.labels.push(crate::lab::entrant::distinct(name, &self.labels));
        Ok(())
    }

    /// Views the first run, with the curves of the others behind its own.
    #[wasm_bindgen(js_name = viewFirst)]
    pub fn view_first(self, bounds: &[u8]) -> Js<RunView> {
        let mut all = self.labels.into_iter().zip(self.runs);
        let (label, run) =
            all.next().ok_or_else(|| crate::base::message::Error::new("There is no run to show."))?;
        let viewing = view::Viewing {
            others: all.collect(),
            is_alone: true,
            ..view::Viewing::of(&*run, &label, &unpack::<Vec<_>>(bounds)?)
        };
        let subject =
            self.original.map(|original| Subject { problem: self.problem, original, run: run.clone() });
        Ok(RunView(run.view(viewing), subject))
    }

    /// At least one run must have been added.
    pub fn view(self, bounds: &[u8]) -> Js<RunView> {
        let view = CompareView::new(&self.problem, self.labels, self.runs, &unpack::<Vec<_>>(bounds)?);
        Ok(RunView(Box::new(view), None))
    }
}
