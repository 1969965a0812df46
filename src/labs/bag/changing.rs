//! A run on independent tasks in which the user has taken over some steps.

use std::sync::Arc;

use super::LAB;
use super::run::{BagRun, Record};
use super::typed::Seen;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::lab::steering::Steering;
use crate::lab::{self, Run as _};
use crate::machines::reasoned::Reasoned;
use crate::machines::rules::steering::{program_of, steering};
use crate::machines::state::State;

impl BagRun {
    pub fn steered(self: Arc<Self>, settings: &Settings) -> Result<Box<dyn Steering>> {
        let world = Seen { problem: self.problem.clone(), state: State::after(&self.problem, &[]) };
        let program = program_of(&LAB, self.about(), settings, &world)?;
        let finish = move |_, slots, changes| -> Arc<dyn lab::Run> {
            Arc::new(self.with(Record { slots, changes, ..Record::default() }))
        };
        Ok(steering(program, Box::new(world), Box::new(finish)))
    }

    fn with(&self, record: Record) -> Self {
        Self {
            problem: self.problem.clone(),
            maker: self.maker.clone(),
            settings: self.settings.clone(),
            record,
        }
    }

    /// A rule that goes down a list reads the rest of that list from its run. So the step is explained by a run in
    /// which the rule makes its own move, and the other tasks follow in the rule's own order.
    pub fn changed_reason(&self, made: Slot, before: &[Slot]) -> Reasoned {
        let changes = &self.record.changes;
        let takeover = changes.at(before.len() + 1);
        let own = takeover.map_or(made, |takeover| takeover.own);
        let mut slots = [before, &[own]].concat();
        let placed = State::after(&self.problem, &slots).placed;
        slots.extend(changes.before.iter().filter(|slot| !placed[slot.task]));
        let unforced = self.with(Record { slots, ..Record::default() });
        let reasoned = unforced.reason_for(&self.problem, &[], own, before, None);
        match takeover {
            Some(takeover) => reasoned.taken_over(&self.problem, self.about(), made, takeover),
            None => reasoned,
        }
    }
}
