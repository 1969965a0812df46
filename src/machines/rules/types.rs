//! Works out which of a rule's values are numbers, truths, tasks and machines.

use super::vocabulary::Type;

/// An index into [`Types`]. The first four are the types themselves.
pub type Slot = usize;

/// What is known of the types of the definitions' parameters and results. Slots that must agree are joined.
pub struct Types(Vec<Slot>);

impl Types {
    const ALL: [Type; 4] = [Type::Number, Type::Truth, Type::Task, Type::Machine];

    pub fn new() -> Self {
        Self((0..Self::ALL.len()).collect())
    }

    pub fn unknown(&mut self) -> Slot {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    fn root(&self, mut slot: Slot) -> Slot {
        while self.0[slot] != slot {
            slot = self.0[slot];
        }
        slot
    }

    pub fn of(&self, slot: Slot) -> Option<Type> {
        Self::ALL.get(self.root(slot)).copied()
    }

    pub fn noun(&self, slot: Slot) -> &'static str {
        self.of(slot).map_or("something", Type::noun)
    }

    /// Returns false if they differ.
    pub fn join(&mut self, one: Slot, other: Slot) -> bool {
        let low = self.root(one).min(self.root(other));
        let high = self.root(one).max(self.root(other));
        if high >= Self::ALL.len() {
            self.0[high] = low;
        }
        low == high || high >= Self::ALL.len()
    }
}
