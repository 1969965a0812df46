//! Guided lessons. Each is a data file, and a lecturer's own is read the same way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::message::{Result, quoted, refuse};
use crate::text::decode;
use crate::text::json::parse;

macro_rules! course {
    ($($id:literal,)*) => {
        /// In order: each lesson's id, and its file.
        pub static COURSE: &[(&str, &str)] = &[$(($id, include_str!(concat!("../../lessons/", $id, ".json")))),*];
    };
}

course! {
    "first-free-machine",
    "sharing-out-a-loop",
    "unequal-machines",
    "write-your-own-rule",
    "work-and-span",
    "ranks-and-heft",
    "searching-for-better",
    "subcubes",
    "preemption",
    "jumping-the-queue",
    "two-choices",
    "is-it-really-better",
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "a lesson: an object with a title and paragraphs")]
pub struct Lesson {
    pub title: String,
    paragraphs: Vec<Paragraph>,
    #[serde(default)]
    remember: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a paragraph: an object with a link and a text"
)]
pub struct Paragraph {
    /// An address of the page. Only its fragment counts.
    link: String,
    /// What is shown beside the picture. Without this, it is the whole page.
    controls: Option<Vec<Control>>,
    /// Of the algorithm's, the only ones that can be changed.
    parameters: Option<Vec<String>>,
    text: String,
    question: Option<String>,
    check: Option<Check>,
    answer: Option<String>,
    /// The view that goes with the answer.
    then: Option<String>,
    /// The name of a part of the page that the answer sends the student to.
    points_at: Option<String>,
    /// The name of a task to light.
    task: Option<String>,
    /// These three are for the test that replays every quoted figure: text on the page before the answer,
    /// text after it, and sums such as "5+3=8".
    #[serde(default)]
    shows: Vec<String>,
    #[serde(default)]
    reveals: Vec<String>,
    #[serde(default)]
    sums: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Control {
    Problem,
    Diagram,
    Player,
    Algorithm,
    Parameters,
    Rule,
    Figures,
}

/// It has one of `number`, `choices` and `at_most`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Check {
    number: Option<f64>,
    /// How far off a number may be.
    #[serde(default)]
    within: f64,
    choices: Option<Vec<String>>,
    right: Option<String>,
    /// For the result of the schedule that the student builds, or of the run on screen.
    at_most: Option<f64>,
    /// Any answer leads on.
    #[serde(default)]
    is_guess: bool,
    /// By wrong answer.
    #[serde(default)]
    #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
    replies: BTreeMap<String, String>,
}

impl Paragraph {
    fn validate(&self) -> Result<()> {
        let Some(Check { number, choices, right, at_most, .. }) = &self.check else { return Ok(()) };
        if [number.is_some(), choices.is_some(), at_most.is_some()].into_iter().filter(|&has| has).count()
            != 1
        {
            refuse!("A check has exactly one of number, choices and atMost.");
        }
        match (choices, right) {
            _ if self.question.as_ref().is_none_or(|question| question.trim().is_empty()) => {
                refuse!("A check needs a question.")
            }
            (Some(_), None) => refuse!("Say which of the choices is right."),
            (Some(choices), Some(right)) if !choices.contains(right) => {
                refuse!("{} is not one of the choices.", quoted(right))
            }
            _ => Ok(()),
        }
    }
}

pub fn read(file: &[u8]) -> Result<Lesson> {
    crate::base::limits::check_file(file.len() as u64)?;
    let lesson: Lesson = parse(&decode(file)?)?;
    if lesson.paragraphs.is_empty() {
        refuse!("A lesson needs at least one paragraph.");
    }
    for (paragraph, number) in lesson.paragraphs.iter().zip(1..) {
        paragraph.validate().map_err(|error| error.at(format!("Paragraph {number}")))?;
    }
    Ok(lesson)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lesson_begins_with_something_to_try_and_ends_with_a_task_and_three_lines() {
        for (id, file) in COURSE {
            let Lesson { paragraphs, remember, .. } = read(file.as_bytes()).unwrap();
            let (first, last) =
                (paragraphs[0].check.as_ref().unwrap(), paragraphs.last().unwrap().check.as_ref().unwrap());
            assert!(
                (first.is_guess || first.at_most.is_some()) && !last.is_guess && remember.len() == 3,
                "{id}"
            );
        }
        assert!(crate::labs::ALL.iter().all(|lab| COURSE.iter().any(|(id, _)| *id == lab.lesson)));
    }

    #[test]
    fn a_check_that_cannot_be_passed_is_refused_with_its_place() {
        let error = |check: &str| {
            let file = format!(
                r#"{{"title": "", "paragraphs": [{{"link": "", "text": "", "question": "?", "check": {check}}}]}}"#
            );
            read(file.as_bytes()).err().unwrap().to_string()
        };
        assert_eq!(error("{}"), "Paragraph 1: A check has exactly one of number, choices and atMost.");
        assert_eq!(
            error(r#"{"choices": ["a"], "right": "b"}"#),
            "Paragraph 1: “b” is not one of the choices."
        );
    }
}
