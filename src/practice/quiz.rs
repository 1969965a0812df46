//! The questions that a run gives.

use crate::base::message::{Error, Result, refuse};
use crate::lab::Run;
use crate::lab::question::{Judge, Judgement, Question, Stop};
use std::sync::Arc;

pub struct Quiz {
    run: Arc<dyn Run>,
    pub stops: Vec<Stop>,
}

impl Quiz {
    pub fn new(run: Arc<dyn Run>) -> Result<Self> {
        run.problem().check_exercise()?;
        if !run.about().can.is_predictable {
            refuse!("{} has no next move to work out. Choose another algorithm.", run.about().name);
        }
        let stops = run.stops();
        if stops.is_empty() {
            refuse!("{} makes no decision on this problem.", run.about().name);
        }
        Ok(Self { run, stops })
    }

    fn ask(&self, at: usize) -> Result<(Question, Judge<'_>)> {
        let asked = self.stops.get(at).and_then(|&stop| self.run.ask(stop));
        asked.ok_or_else(|| Error::new("There is no such question."))
    }

    pub fn question(&self, at: usize) -> Result<Question> {
        Ok(self.ask(at)?.0)
    }

    /// The error is that the answer cannot be read.
    pub fn judge(&self, at: usize, answer: &[String]) -> Result<Judgement> {
        let (question, judge) = self.ask(at)?;
        check_filled(&question, answer).and_then(|()| judge(answer))
    }
}

pub fn check_filled(question: &Question, answer: &[String]) -> Result<()> {
    let is_blank = |at: usize| answer.get(at).is_none_or(|text| text.trim().is_empty());
    match question.fields.iter().enumerate().find(|&(at, _)| is_blank(at)) {
        Some((_, field)) if field.options.is_empty() => refuse!("Type a number first."),
        Some((_, field)) => refuse!("Pick a {} first.", field.label.to_lowercase()),
        None => Ok(()),
    }
}
