//! Closing the gaps. The student chooses the places and the order, and each task then starts as early as it can.

use super::Building;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::exercise::Place;

/// A task's turn in one of its places.
#[derive(Clone, Copy)]
pub struct Turn {
    pub task: usize,
    pub place: usize,
    /// A delay that was typed is meant, and so outlives other tasks' moves.
    not_before: Ticks,
}

impl Turn {
    pub fn new(task: usize, place: usize) -> Self {
        Self { task, place, not_before: 0 }
    }
}

impl Building {
    fn place_in(&self, turn: Turn) -> &Place {
        &self.tasks[turn.task].1[turn.place]
    }

    pub(super) fn shares_a_row(&self, slot: &Slot, turn: Turn) -> bool {
        let wanted = &self.place_in(turn).rows;
        let mut taken = self.place_of(slot).rows.iter();
        taken.any(|taken| wanted.iter().any(|wanted| taken.start < wanted.end && wanted.start < taken.end))
    }

    fn earliest(&self, before: &[Slot], turn: Turn) -> Ticks {
        let ready = self.board.ready(&self.on_machines(before), turn.task, self.place_in(turn).machine);
        let ahead = before.iter().filter(|slot| self.shares_a_row(slot, turn));
        ahead.map(|slot| slot.end).fold(ready.max(turn.not_before), Ticks::max)
    }

    /// The schedule as it stands, in order, but for one task.
    pub(super) fn turns_without(&self, task: usize) -> Vec<Turn> {
        let turn_of = |(at, slot): (usize, &Slot)| {
            let turn = Turn::new(slot.task, slot.machine);
            let is_delayed = slot.start > self.earliest(&self.built[..at], turn);
            Turn { not_before: if is_delayed { slot.start } else { 0 }, ..turn }
        };
        self.built.iter().enumerate().filter(|(_, slot)| slot.task != task).map(turn_of).collect()
    }

    /// The indices of the turns that have no other before them on their rows.
    fn heads(&self, turns: &[Turn]) -> Vec<usize> {
        let mut is_claimed = vec![false; self.rows];
        let is_head = |&at: &usize| {
            let place = self.place_in(turns[at]);
            let is_free = !place.each_row().any(|row| is_claimed[row]);
            place.each_row().for_each(|row| is_claimed[row] = true);
            is_free
        };
        (0..turns.len()).filter(is_head).collect()
    }

    /// No two of the slots overlap. A task that was put ahead of its own parent stays there, for the checker to name.
    pub(super) fn pack(&self, mut waiting: Vec<Turn>) -> Vec<Slot> {
        let mut packed = Vec::new();
        loop {
            let weigh = |at: usize| {
                let parents = self.board.parents(waiting[at].task);
                let is_held_up = waiting.iter().any(|other| parents.contains(&other.task));
                (is_held_up, self.earliest(&packed, waiting[at]), at)
            };
            let Some((_, start, at)) = self.heads(&waiting).into_iter().map(weigh).min() else {
                return packed;
            };
            let Turn { task, place, .. } = waiting.remove(at);
            packed.push(self.slot(task, place, start));
        }
    }
}
