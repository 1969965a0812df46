//! What the classics add to the chart: guarantees, blocks with their overheads, and due dates.

use super::classics::are_identical;
use super::run::BagRun;
use crate::base::fraction::Fraction;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::figure::marks::{Due, Outline};
use crate::lab;
use crate::lab::gesture::{Dial, Knob};
use crate::machines::picture::{Piece, colour};

/// More marks than this would hide the bars.
const MOST: usize = 300;

impl BagRun {
    /// On equal machines, the makespan is never more than so many times the optimum. A changed run has no such promise.
    pub fn guarantee(&self) -> Option<Fraction> {
        let ratio = lab::Run::about(self).can.guarantee.filter(|_| self.record.changes.if_any().is_none())?;
        (self.problem.tasks() > 0 && are_identical(&self.problem))
            .then(|| ratio(self.problem.machines(), &self.settings))
    }

    /// The blocks that have begun among these first slots.
    fn blocks<'a>(&self, mut slots: &'a [Slot]) -> impl Iterator<Item = &'a [Slot]> {
        let rule = self.classic().and_then(|classic| classic.as_loop);
        let sizes = rule.map(|rule| (rule.blocks)(&self.problem, &self.settings));
        sizes
            .into_iter()
            .flatten()
            .map_while(move |size| slots.split_off(..size.min(slots.len())).filter(|block| !block.is_empty()))
    }

    fn overhead(&self) -> Ticks {
        let rule = self.classic().and_then(|classic| classic.as_loop);
        rule.map_or(0, |rule| rule.overhead_ticks(&self.problem, &self.settings))
    }

    pub fn overheads(&self, slots: &[Slot]) -> impl Iterator<Item = Piece> {
        self.blocks(slots).filter_map(|block| {
            let first = block[0];
            let time = self.overhead();
            (time > 0).then_some(Piece::Overhead(Slot {
                start: first.start - time,
                end: first.start,
                ..first
            }))
        })
    }

    pub fn block_outlines(&self, slots: &[Slot]) -> Vec<Outline> {
        let outline = |block: &[Slot]| {
            let first = block[0];
            let scale = self.problem.scale;
            let time = scale.float(first.start - self.overhead())..scale.float(block[block.len() - 1].end);
            Outline { rows: first.machine..first.machine + 1, time, colour: None }
        };
        Some(self.blocks(slots).map(outline).take(MOST + 1).collect::<Vec<_>>())
            .filter(|all| all.len() <= MOST)
            .unwrap_or_default()
    }

    /// Each flag of [`Self::dues`] can be dragged.
    pub fn due_dates(&self, slots: &[Slot]) -> impl Iterator<Item = Knob> {
        slots.iter().take(if slots.len() <= MOST { MOST } else { 0 }).filter_map(|slot| {
            let task = &self.problem.document.tasks[slot.task];
            Some(Knob {
                time: task.due?.to_float(),
                dial: Dial::Due { task: slot.task },
                name: format!("Due date of {}", task.name),
                row: slot.machine,
            })
        })
    }

    pub fn dues(&self, slots: &[Slot]) -> Vec<Due> {
        let due = |slot: &Slot| {
            let at = self.problem.document.tasks[slot.task].due?.to_float();
            Some(Due {
                row: slot.machine,
                at,
                end: self.problem.scale.float(slot.end),
                colour: colour(&self.problem, slot.task),
            })
        };
        slots.iter().filter(|_| slots.len() <= MOST).filter_map(due).collect()
    }
}
