//! Taking over a step of a run: the user makes the move, and the algorithm goes on from there.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::base::message::Result;
use crate::base::slot::Slot;

/// An algorithm that can tell its next move from any state. It begins with nothing placed.
pub trait Steering {
    /// Lists the slots that a task would get now. The error says why it cannot be placed now.
    fn offers(&self, task: usize) -> Result<Vec<Slot>>;

    /// Some task must still be waiting.
    fn own_move(&mut self) -> Result<Slot>;

    fn make(&mut self, slot: Slot);

    /// Every task must be placed.
    fn finish(self: Box<Self>, changes: Changes) -> Arc<dyn Run>;
}

/// How a changed run differs from the algorithm's own. Both lists are empty in a run that is not changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Changes {
    pub takeovers: Vec<Takeover>,
    /// This is the schedule that the algorithm makes by itself.
    pub before: Vec<Slot>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Takeover {
    pub step: usize,
    /// The algorithm would have made this move.
    pub own: Slot,
    /// The user's task could have had these slots too.
    pub others: Vec<Slot>,
}

impl Changes {
    pub fn if_any(&self) -> Option<&Self> {
        (!self.takeovers.is_empty()).then_some(self)
    }

    pub fn at(&self, step: usize) -> Option<&Takeover> {
        self.takeovers.iter().find(|takeover| takeover.step == step)
    }
}
