//! A student's own way through an algorithm. Each step is judged from where their earlier answers
//! left them, right or wrong, so that a slip is charged once.

use super::question::{Judge, Question, number};
use crate::base::explanation::say;
use crate::base::message::Result;

/// It says which questions a homework link asks. Answers are stored by their place alone, so a link keeps its
/// edition.
#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    /// This is the edition of commit 7038b32.
    First,
    Second,
}

/// So many of a simulation's decisions are asked about.
pub const DECISIONS: usize = 4;

pub trait Attempt {
    /// Gives a short name for each question.
    fn names(&self) -> Vec<String>;

    /// Returns the next question. It gives away no earlier answer.
    fn question(&self) -> Question;

    /// Takes a text for each of its fields, and says whether that was right. The error is that it cannot be read.
    /// No answer is refused for being wrong, since that would tell the student so.
    fn answer(&mut self, answer: &[String]) -> Result<bool>;

    /// Lists numbers that say what it asks about, where the problem alone does not. A hand-in's checksum covers them.
    fn subjects(&self) -> Vec<u64> {
        Vec::new()
    }
}

pub fn numbered(noun: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{noun} {number}"))
}

pub fn ask_makespan<'a>(own: f64) -> (Question, Judge<'a>) {
    number(say("When does the last task of your schedule end?", []), "Makespan", own, &[], Vec::new())
}
