//! A student's own way through an algorithm. Each step is judged from where their earlier answers
//! left them, right or wrong, so that a slip is charged once.

use super::question::{Judge, Question, number};
use crate::base::explanation::say;
use crate::base::message::Result;

pub trait Attempt {
    /// A short name for each question.
    fn names(&self) -> Vec<String>;

    /// The next question. It gives away no earlier answer.
    fn question(&self) -> Question;

    /// Takes a text for each of its fields, and says whether that was right. The error is that it cannot be done at all.
    fn answer(&mut self, answer: &[String]) -> Result<bool>;
}

pub fn numbered(noun: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{noun} {number}"))
}

/// A step for each task, and then the makespan.
pub fn steps_and_makespan(tasks: usize) -> impl Iterator<Item = String> {
    numbered("Step", tasks).chain([super::terms::MAKESPAN.name.into()])
}

pub fn ask_makespan<'a>(own: f64) -> (Question, Judge<'a>) {
    number(say("When does the last task of your schedule end?", []), "Makespan", own, &[], Vec::new())
}
