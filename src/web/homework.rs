//! Setting, doing and marking homework.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Js, Outgoing, read};
use crate::base::message::Error;
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::lab::question::Question;
use crate::lab::view::{Cursor, Lens, Surface};
use crate::practice::homework::{Assignment, Homework, LATEST_EDITION};
use crate::practice::marking::{Marking, Marks};
use crate::practice::{gift, statement};

#[derive(Deserialize, Tsify)]
pub struct Answers(Vec<Vec<String>>);

/// By exercise.
#[derive(Deserialize, Tsify)]
pub struct AllAnswers(Vec<Vec<Vec<String>>>);

/// What a student sees of an exercise. It says nothing of which answers are right.
#[derive(Serialize, Tsify)]
pub struct Assigned {
    algorithm: String,
    words: String,
    rule: Vec<String>,
    tables: Vec<(String, Vec<Vec<String>>)>,
    names: Vec<String>,
    question: Option<Question>,
}

#[wasm_bindgen(js_name = packHomework)]
pub fn pack_homework(homework: Ts<Homework>) -> Js<String> {
    Ok(read(homework)?.packed()?)
}

#[wasm_bindgen(js_name = questionBank)]
pub fn question_bank(homework: Ts<Homework>, variants: u32) -> Js<String> {
    Ok(gift::bank(&read(homework)?, variants)?)
}

#[wasm_bindgen(js_name = latestEdition)]
pub fn latest_edition() -> u32 {
    LATEST_EDITION
}

#[wasm_bindgen]
pub struct OpenedHomework(Marking);

#[wasm_bindgen]
impl OpenedHomework {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Js<Self> {
        Ok(Self(Marking::new(Assignment::open(link)?)))
    }

    pub fn about(&self) -> Js<Ts<Homework>> {
        self.0.assignment.homework.sent()
    }

    pub fn fingerprint(&self) -> String {
        self.0.assignment.fingerprint.clone()
    }

    #[wasm_bindgen(js_name = studentId)]
    pub fn student_id(&self, typed: &str) -> Js<String> {
        Ok(self.0.assignment.student_id(typed)?)
    }

    /// The file, and then the code.
    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(&self, student: &str, answers: Ts<AllAnswers>) -> Js<Vec<String>> {
        let hand_in = self.0.assignment.hand_in(student, read(answers)?.0)?;
        Ok(vec![hand_in.file(), hand_in.code()])
    }

    /// Throws if an answer cannot be read.
    pub fn work(&self, student: &str, exercise: usize, answers: Ts<Answers>) -> Js<Ts<Assigned>> {
        let worked = self.0.assignment.work(student, exercise, &read(answers)?.0)?;
        let about = worked.run.about();
        let typed = worked.choice.parameters.values().flat_map(|text| text.trim().lines());
        Assigned {
            algorithm: about.name_with(&worked.choice.parameters),
            words: statement::words(&worked.problem, &worked.choice, &*worked.run),
            rule: match about.can.is_typed {
                true => typed.map(String::from).collect(),
                false => about.pseudocode.iter().map(|&line| line.into()).collect(),
            },
            tables: statement::whole_tables(&worked.problem),
            question: worked.question(),
            names: worked.names,
        }
        .sent()
    }

    /// The problem's own picture before anything is worked out, as SVG.
    pub fn drawing(&self, student: &str, exercise: usize) -> Js<Option<String>> {
        let mut view = self.0.assignment.work(student, exercise, &[])?.run.view(Default::default());
        view.seek(&Cursor { step: Some(0), ranks: true, conceals: Some(true), ..Cursor::default() });
        let surface = Surface { width: 420.0, height: 320.0, dark: false };
        let scene = view.draw(crate::lab::view::Picture::Diagram, surface, Lens::default());
        Ok(scene.map(|scene| svg::paint(scene, "", LIGHT.ground)))
    }

    pub fn mark(&mut self, name: &str, file: &[u8]) {
        self.0.add(name, Ok(file));
    }

    /// Gives a row to a file that the browser could not read.
    #[wasm_bindgen(js_name = markUnread)]
    pub fn mark_unread(&mut self, name: &str) {
        let cause = "The browser could not read it. If it is a folder, open it and give the files in it.";
        self.0.add(name, Err(Error::new(cause)));
    }

    /// Counts this hand-in in place of its student's fullest.
    pub fn choose(&mut self, source: &str) -> Js<()> {
        Ok(self.0.choose(source)?)
    }

    pub fn marks(&self) -> Js<Ts<Marks>> {
        self.0.marks().sent()
    }

    pub fn csv(&self) -> String {
        self.0.marks().csv(&self.0.assignment)
    }
}
