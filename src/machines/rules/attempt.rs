//! A student's own way through a list heuristic. A typed rule can say what to do in any state, so it is the judge.

use super::program::Program;
use super::steering::program_of;
use super::{World, explain};
use crate::base::explanation::{plain, say};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::base::slot::{Slot, makespan};
use crate::lab::Lab;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, ask_makespan, numbered};
use crate::lab::question::{Judge, Question, number, picked};
use crate::lab::terms::{MAKESPAN, Term};
use crate::machines::questions::placement;
use crate::machines::state::usable;

type Measure = dyn Fn(&[Slot]) -> f64;

/// A figure of a whole schedule, to ask for in place of its makespan.
pub struct Aim {
    pub term: Term,
    pub of: Box<Measure>,
}

pub struct RuleAttempt {
    about: &'static Algorithm,
    program: Program,
    pub world: Box<dyn World>,
    pub made: Vec<Slot>,
    pub aim: Option<Aim>,
}

impl RuleAttempt {
    /// `None` where no rule says the algorithm with these settings.
    pub fn new(
        lab: &Lab,
        about: &'static Algorithm,
        settings: &Settings,
        world: Box<dyn World>,
    ) -> Option<Self> {
        let program = program_of(lab, about, settings, &*world).ok()?;
        Some(Self { about, program, world, made: Vec::new(), aim: None })
    }

    pub fn slot(&self, task: usize, machine: usize) -> Slot {
        let start = self.world.start(task, machine, self.program.uses_gaps);
        Slot { task, machine, start, end: start + self.world.table().times(task)[machine] }
    }

    /// The move that an answer names. `None` once all are made.
    pub fn read(&self, answer: &[String]) -> Result<Option<Slot>> {
        let table = self.world.table();
        let ready = self.world.ready();
        if ready.is_empty() {
            return Ok(None);
        }
        let task = picked(&answer[0], ready.into_iter(), |&task| table.task_name(task).into())?;
        let machine = picked(&answer[1], usable(table, task), |&machine| table.machine_name(machine).into())?;
        Ok(Some(self.slot(task, machine)))
    }

    fn ask_result(&self) -> (Question, Judge<'_>) {
        let Some(Aim { term, of }) = &self.aim else {
            return ask_makespan(self.world.table().scale.float(makespan(&self.made)));
        };
        let phrases = [plain(term.name.to_lowercase()), plain(term.meaning)];
        let prompt = say("What is the {} of your schedule? {} Three digits are enough.", phrases);
        number(prompt, term.name, of(&self.made), &[], Vec::new())
    }

    fn ask(&self) -> (Question, Judge<'_>) {
        let table = self.world.table();
        let ready = self.world.ready();
        let any = ready.first().and_then(|&task| Some(self.slot(task, usable(table, task).next()?)));
        let Some(any) = any else { return self.ask_result() };
        let favouring =
            move |favoured| explain(&self.program, &*self.world, self.made.len() + 1, any, favoured);
        placement(self.about, table, ready, favouring)
    }
}

impl Attempt for RuleAttempt {
    fn names(&self) -> Vec<String> {
        let result = self.aim.as_ref().map_or(MAKESPAN, |aim| aim.term);
        numbered("Step", self.world.table().tasks()).chain([result.name.into()]).collect()
    }

    fn question(&self) -> Question {
        Question { givens: None, ..self.ask().0 }
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let is_right = self.ask().1(answer)?.is_right;
        if let Some(slot) = self.read(answer)? {
            self.world.record(slot);
            self.made.push(slot);
        }
        Ok(is_right)
    }
}
