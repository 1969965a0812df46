//! Exercises and lessons.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outgoing, read};

use super::screen::Screen;
use super::{Js, optional};
use crate::figure::gantt::Viewport;
use crate::figure::palette::LIGHT;
use crate::figure::scene::{Rect, Scene};
use crate::figure::svg;
use crate::lab::Problem;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::exercise::Level;
use crate::lab::question::{Field, Judgement, Question, Stop};
use crate::lab::view::{Lens, Surface, Tip};
use crate::labs;
use crate::page::door;
use crate::page::lesson::check::{Check, Reply};
use crate::page::lesson::reached::Reached;
use crate::page::lesson::{self, Lesson};
use crate::practice::building::{Building, Progress};
use crate::practice::exercise::exercise;
use crate::practice::quiz::Quiz;

#[derive(Serialize, Tsify)]
pub struct Stops(Vec<Stop>);

#[wasm_bindgen]
pub struct RunQuiz(pub(super) Quiz);

#[wasm_bindgen]
impl RunQuiz {
    pub fn stops(&self) -> Js<Ts<Stops>> {
        Stops(self.0.stops.clone()).sent()
    }

    pub fn question(&self, at: usize) -> Js<Ts<Question>> {
        self.0.question(at)?.sent()
    }

    /// Throws if the answer cannot be read.
    pub fn judge(&self, at: usize, answer: Vec<String>) -> Js<Ts<Judgement>> {
        self.0.judge(at, &answer)?.sent()
    }
}

/// It keeps its chart and its diagram as they were last painted.
#[wasm_bindgen]
pub struct Builder(pub(super) Building, Scene, Option<(Scene, Vec<Tip>)>);

impl From<Building> for Builder {
    fn from(building: Building) -> Self {
        Self(building, Scene::default(), None)
    }
}

#[wasm_bindgen]
impl Builder {
    pub fn progress(&self) -> Js<Ts<Progress>> {
        self.0.progress().sent()
    }

    pub fn put(&mut self, task: usize, place: usize, start: &str) -> Js<()> {
        Ok(self.0.put(task, place, start)?)
    }

    /// They are packed for a worker.
    pub fn slots(&self) -> Vec<u8> {
        crate::base::packing::pack(&self.0.slots())
    }

    pub fn remove(&mut self, task: usize) {
        self.0.remove(task);
    }

    #[wasm_bindgen(js_name = dropAt)]
    pub fn drop_at(&mut self, task: usize, x: f64, y: f64) -> Js<()> {
        let plot = self.1.plot;
        let rows = self.0.gantt(None).rows;
        let row = (((y - plot.top) / plot.height() * rows as f64) as usize).min(rows - 1);
        Ok(self.0.drop_at(task, row, (x - plot.left) / plot.width() * self.0.horizon())?)
    }

    /// As the answer to a lesson's question.
    pub fn judge(&self, check: Ts<Check>) -> Js<Ts<Reply>> {
        read(check)?.judge_result(self.0.makespan().map(Reached::makespan))?.sent()
    }

    #[wasm_bindgen(js_name = taskAt)]
    pub fn task_at(&self, x: f64, y: f64) -> Option<usize> {
        self.0.task_of_bar(self.1.target_at(x, y)?)
    }

    pub fn svg(&self, title: &str, width: f64, height: f64) -> String {
        svg::paint(&self.0.gantt(None).scene(width, height, Viewport::WHOLE, &LIGHT), title, LIGHT.ground)
    }

    /// Returns the part inside the axes.
    pub fn paint(&mut self, screen: &mut Screen, surface: Ts<Surface>, held: Option<usize>) -> Js<Ts<Rect>> {
        let surface = read(surface)?;
        self.1 = self.0.gantt(held).scene(surface.width, surface.height, Viewport::WHOLE, surface.palette());
        screen.show(&self.1)?;
        self.1.plot.sent()
    }

    #[wasm_bindgen(js_name = paintDiagram)]
    pub fn paint_diagram(&mut self, screen: &mut Screen, surface: Ts<Surface>, lens: Ts<Lens>) -> Js<()> {
        self.2 = self.0.diagram(read(surface)?, read(lens)?);
        self.2.as_ref().map_or(Ok(()), |(scene, _)| screen.show(scene))
    }

    #[wasm_bindgen(js_name = diagramTipAt)]
    pub fn diagram_tip_at(&self, x: f64, y: f64) -> Js<Option<Ts<Tip>>> {
        optional(self.2.as_ref().and_then(|(scene, tips)| tips.get(scene.target_at(x, y)?).cloned()))
    }
}

#[wasm_bindgen]
pub struct OpenedPuzzle(door::Puzzle, Building);

#[wasm_bindgen]
impl OpenedPuzzle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Js<Self> {
        Ok(door::puzzle().map(|(about, building)| Self(about, building))?)
    }

    pub fn about(&self) -> Js<Ts<door::Puzzle>> {
        self.0.sent()
    }

    pub fn builder(self) -> Builder {
        self.1.into()
    }
}

#[wasm_bindgen(js_name = paintCover)]
pub fn paint_cover(screen: &mut Screen, surface: Ts<Surface>, kind: &str) -> Js<()> {
    screen.show(&door::cover(labs::of_kind(kind)?, read(surface)?)?)
}

/// A packed document.
#[wasm_bindgen(js_name = makeExercise)]
pub fn make_exercise(kind: &str, choice: Ts<Choice>, level: Ts<Level>, seed: u32) -> Js<Vec<u8>> {
    let lab = labs::of_kind(kind)?;
    Ok(exercise(lab, &Entrant::new(lab, &read(choice)?)?, read(level)?, seed)?.pack(None))
}

#[wasm_bindgen(js_name = readLesson)]
pub fn read_lesson(file: &[u8]) -> Js<Ts<Lesson>> {
    lesson::read(file)?.sent()
}

#[wasm_bindgen(js_name = lessonFingerprint)]
pub fn lesson_fingerprint(lesson: Ts<Lesson>) -> Js<u32> {
    Ok(read(lesson)?.fingerprint())
}

#[derive(Serialize, Tsify)]
pub struct Fields(Vec<Field>);

#[wasm_bindgen(js_name = fieldsOf)]
pub fn fields_of(check: Ts<Check>) -> Js<Ts<Fields>> {
    Fields(read(check)?.fields()).sent()
}

/// Throws if the answer cannot be read.
#[wasm_bindgen(js_name = judgeAnswer)]
pub fn judge_answer(check: Ts<Check>, answer: Vec<String>) -> Js<Ts<Reply>> {
    read(check)?.judge(&answer)?.sent()
}

/// `record` must come from a run on this packed document.
#[wasm_bindgen(js_name = judgeRun)]
pub fn judge_run(check: Ts<Check>, document: &[u8], choice: Ts<Choice>, record: &[u8]) -> Js<Ts<Reply>> {
    let run = Problem::new(labs::unpack(document, None)?)?.reopen(&read(choice)?, record)?;
    read(check)?.judge_result(Reached::of_run(&*run))?.sent()
}

#[wasm_bindgen(js_name = shownAnswer)]
pub fn shown_answer(check: Ts<Check>) -> Js<Ts<Reply>> {
    read(check)?.shown().sent()
}
