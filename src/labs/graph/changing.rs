//! A run on a task graph in which the user has taken over some steps.

use std::sync::Arc;

use super::run::{GraphRun, Record};
use super::state::State;
use super::typed::{Replay, Seen};
use super::{LAB, methods};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::lab;
use crate::lab::steering::Steering;
use crate::machines::reasoned::{Reasoned, state_plainly};
use crate::machines::rules::steering::{program_of, steering};

impl GraphRun {
    pub fn steered(self: Arc<Self>, settings: &Settings) -> Result<Box<dyn Steering>> {
        let world = Seen::new(State::after(&self.problem, &[]));
        let program = program_of(&LAB, self.about, settings, &world)?;
        let settings = settings.clone();
        let finish = move |program, slots: Vec<Slot>, changes| -> Arc<dyn lab::Run> {
            let mut scheduler = match methods::ALL.iter().find(|method| method.about.id == self.about.id) {
                Some(method) => (method.start)(&self.problem, &settings),
                None => Box::new(Replay::new(program, slots.clone())),
            };
            let mut tried = self.tried.clone();
            while scheduler.think(&mut tried).is_some() {}
            let mut run =
                Self::new(self.problem.clone(), self.about, Some(scheduler), Record { slots, tried });
            run.changes = changes;
            Arc::new(run)
        };
        Ok(steering(program, Box::new(world), Box::new(finish)))
    }

    /// `own` is what the algorithm says of the state before the step.
    pub fn changed_reason(&self, own: Reasoned, step: usize) -> Reasoned {
        let made = self.slots[step - 1];
        match self.changes.at(step) {
            Some(takeover) => own.taken_over(&self.problem.table, self.about, made, takeover),
            None if own.slot == made => own,
            // The rule that went on may round a priority that the algorithm keeps exact, and so miss a tie.
            None => state_plainly(&self.problem.table, made),
        }
    }
}
