//! A student's own way through a list heuristic. A typed rule can say what to do in any state, so it is the judge.

use super::program::Program;
use super::{World, explain};
use crate::base::message::Result;
use crate::base::parameter::{Given, Settings};
use crate::base::slot::{Slot, makespan};
use crate::lab::Lab;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, ask_makespan, steps_and_makespan};
use crate::lab::question::{Judge, Question, picked};
use crate::machines::questions::placement;
use crate::machines::state::usable;

pub struct RuleAttempt {
    about: &'static Algorithm,
    program: Program,
    pub world: Box<dyn World>,
    made: Vec<Slot>,
}

impl RuleAttempt {
    /// `None` where no rule says the algorithm with these settings.
    pub fn new(
        lab: &Lab,
        about: &'static Algorithm,
        settings: &Settings,
        world: Box<dyn World>,
    ) -> Option<Self> {
        let text = match about.can.is_typed {
            true => settings.code(super::TEXT.name),
            false if about.settings(&Given::new()).ok()? != *settings => return None,
            false => lab.typed?.gallery.iter().find(|sample| sample.same_as == Some(about.id))?.text,
        };
        let (program, table) = (Program::new(text).ok()?, world.table());
        let is_plain = table.planning.is_none() && !table.grid.has_transfers;
        is_plain.then(|| Self { about, program, world, made: Vec::new() })
    }

    pub fn slot(&self, task: usize, machine: usize) -> Slot {
        let start = self.world.start(task, machine, self.program.uses_gaps);
        Slot { task, machine, start, end: start + self.world.table().times(task)[machine] }
    }

    /// The move that an answer names. `None` once all are made.
    pub fn read(&self, answer: &[String]) -> Result<Option<Slot>> {
        let (table, ready) = (self.world.table(), self.world.ready());
        if ready.is_empty() {
            return Ok(None);
        }
        let task = picked(&answer[0], ready.into_iter(), |&task| table.task_name(task).into())?;
        let machine = picked(&answer[1], usable(table, task), |&machine| table.machine_name(machine).into())?;
        Ok(Some(self.slot(task, machine)))
    }

    fn ask(&self) -> (Question, Judge<'_>) {
        let (table, ready) = (self.world.table(), self.world.ready());
        let any = ready.first().and_then(|&task| Some(self.slot(task, usable(table, task).next()?)));
        let Some(any) = any else { return ask_makespan(table.scale.float(makespan(&self.made))) };
        let favouring =
            move |favoured| explain(&self.program, &*self.world, self.made.len() + 1, any, favoured);
        placement(self.about, table, ready, favouring)
    }
}

impl Attempt for RuleAttempt {
    fn names(&self) -> Vec<String> {
        steps_and_makespan(self.world.table().tasks()).collect()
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
