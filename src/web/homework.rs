//! Setting, doing and marking homework.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Js, Outgoing, read};
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::lab::question::Question;
use crate::lab::view::{Cursor, Lens, Surface};
use crate::practice::homework::{self, Assignment, HandIn, Homework};
use crate::practice::marking::Marks;
use crate::practice::{gift, statement};

#[derive(Deserialize, Tsify)]
pub struct Answers(Vec<Vec<String>>);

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

#[wasm_bindgen(js_name = studentId)]
pub fn student_id(typed: &str) -> Js<String> {
    Ok(homework::student_id(typed)?)
}

/// The file, and then the code.
#[wasm_bindgen(js_name = writeHandIn)]
pub fn write_hand_in(hand_in: Ts<HandIn>) -> Js<Vec<String>> {
    let hand_in = read(hand_in)?;
    Ok(vec![hand_in.file(), hand_in.code()])
}

#[wasm_bindgen]
pub struct OpenedHomework(Assignment, Marks);

#[wasm_bindgen]
impl OpenedHomework {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Js<Self> {
        Ok(Self(Assignment::open(link)?, Marks::default()))
    }

    pub fn about(&self) -> Js<Ts<Homework>> {
        self.0.homework.sent()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint.clone()
    }

    /// Throws if an answer cannot be read, or cannot be done.
    pub fn work(&self, student: &str, exercise: usize, answers: Ts<Answers>) -> Js<Ts<Assigned>> {
        let worked = self.0.work(student, exercise, &read(answers)?.0)?;
        let about = worked.run.about();
        let typed = worked.choice.parameters.values().flat_map(|text| text.trim().lines());
        Assigned {
            algorithm: about.name_with(&worked.choice.parameters),
            words: statement::words(&worked.problem, &worked.choice, &*worked.run),
            rule: match about.can.is_typed {
                true => typed.map(String::from).collect(),
                false => about.pseudocode.iter().map(|&line| line.into()).collect(),
            },
            tables: statement::tables(&worked.problem.document),
            question: worked.question(),
            names: worked.names,
        }
        .sent()
    }

    /// The problem's own picture before anything is worked out, as SVG.
    pub fn drawing(&self, student: &str, exercise: usize) -> Js<Option<String>> {
        let mut view = self.0.work(student, exercise, &[])?.run.view("", None);
        view.seek(&Cursor { step: Some(0), ranks: true, conceals: Some(true), ..Cursor::default() });
        let surface = Surface { width: 420.0, height: 320.0, dark: false };
        let scene = view.diagram(surface, Lens { time: 0.0, viewport: None, refused: None });
        Ok(scene.map(|scene| svg::paint(scene, "", LIGHT.ground)))
    }

    pub fn mark(&mut self, name: &str, file: &[u8]) {
        self.1.add(&self.0, name, file);
    }

    pub fn marks(&self) -> Js<Ts<Marks>> {
        self.1.sent()
    }

    pub fn csv(&self) -> String {
        self.1.csv(&self.0)
    }
}
