//! Where things stand between two steps, and what each machine can offer a task.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::dag::Link;
use super::problem::GraphProblem;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::machines::timeline::Timeline;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placing {
    /// After the machine's last task.
    Appended,
    /// In the first idle gap that fits once the data is in.
    Inserted,
}

pub struct State {
    pub problem: Arc<GraphProblem>,
    /// How many tasks are placed.
    pub step: usize,
    /// By task: its first slot.
    pub placed: Vec<Option<Slot>>,
    pub(super) copies: BTreeMap<usize, Vec<Slot>>,
    pub timelines: Vec<Timeline>,
    /// The tasks whose parents are all placed, each after its release: when the last of them ends.
    pub ready: BTreeSet<(Ticks, usize)>,
    /// By task: its parents that are not placed, and the latest end among those that are.
    waits: Vec<(usize, Ticks)>,
    /// A student’s ready task, which wins any tie with other tasks.
    pub favoured: Option<usize>,
    /// The user has taken over a step, so an order that was worked out beforehand may no longer hold.
    pub is_changed: bool,
}

impl State {
    pub fn after(problem: &Arc<GraphProblem>, slots: &[Slot]) -> Self {
        let waits: Vec<_> = (0..problem.tasks()).map(|task| (problem.dag.parents(task).len(), 0)).collect();
        let mut state = Self {
            problem: problem.clone(),
            step: 0,
            placed: vec![None; problem.tasks()],
            copies: BTreeMap::new(),
            timelines: problem.table.ready.iter().copied().map(Timeline::new).collect(),
            ready: BTreeSet::new(),
            waits,
            favoured: None,
            is_changed: false,
        };
        for &slot in slots {
            state.occupy(slot);
        }
        // Gathering the ready tasks once costs far less than keeping them in order along the way.
        let ready = (0..problem.tasks()).filter(|&task| state.is_ready(task));
        state.ready = ready.map(|task| (state.release(task), task)).collect();
        state
    }

    pub fn favouring(self, favoured: Option<usize>) -> Self {
        Self { favoured, ..self }
    }

    pub fn changed(self, is_changed: bool) -> Self {
        Self { is_changed, ..self }
    }

    /// A slot of a task that is already placed is a copy.
    pub fn record(&mut self, slot: Slot) {
        if self.occupy(slot) {
            self.ready.remove(&(self.release(slot.task), slot.task));
            for child in self.problem.dag.children(slot.task) {
                if let (0, release) = self.waits[child.task] {
                    self.ready.insert((release, child.task));
                }
            }
        }
    }

    /// Records all but which tasks are ready. Returns whether the slot is its task’s first.
    fn occupy(&mut self, slot: Slot) -> bool {
        self.timelines[slot.machine].occupy(slot.start, slot.end);
        if self.placed[slot.task].is_some() {
            self.copies.entry(slot.task).or_default().push(slot);
            return false;
        }
        self.placed[slot.task] = Some(slot);
        self.step += 1;
        for child in self.problem.dag.children(slot.task) {
            let (missing, release) = &mut self.waits[child.task];
            *missing -= 1;
            *release = slot.end.max(*release);
        }
        true
    }

    pub fn is_ready(&self, task: usize) -> bool {
        self.waits[task].0 == 0 && self.placed[task].is_none()
    }

    pub fn release(&self, task: usize) -> Ticks {
        self.waits[task].1
    }

    pub fn ready_tasks(&self) -> impl Iterator<Item = usize> + Clone {
        self.ready.iter().map(|&(_, task)| task)
    }

    /// When a placed parent's data is on the machine, and the slot that sends it. `planned` are copies
    /// that are being tried.
    #[inline]
    pub fn delivery(&self, parent: Link, machine: usize, planned: &[Slot]) -> (Ticks, Slot) {
        let from = |slot: Slot| (slot.end + self.problem.transfer(parent.edge, slot.machine, machine), slot);
        let first = from(self.placed[parent.task].expect("a ready task’s parents are placed"));
        if self.copies.is_empty() && planned.is_empty() {
            return first;
        }
        let copies = self.copies.get(&parent.task).into_iter().flatten().chain(planned);
        let copies = copies.filter(|copy| copy.task == parent.task).map(|&copy| from(copy));
        copies.fold(first, |best, copy| if copy.0 < best.0 { copy } else { best })
    }

    /// That of the parent whose data arrives last; of several, the first in the table.
    pub fn last_delivery(&self, task: usize, machine: usize, planned: &[Slot]) -> Option<(Ticks, Slot)> {
        let parents = self.problem.dag.parents(task).iter().rev();
        parents.map(|&parent| self.delivery(parent, machine, planned)).max_by_key(|delivery| delivery.0)
    }

    #[inline]
    pub fn data_in(&self, task: usize, machine: usize, planned: &[Slot]) -> Ticks {
        self.problem
            .dag
            .parents(task)
            .iter()
            .map(|&parent| self.delivery(parent, machine, planned).0)
            .max()
            .unwrap_or(0)
    }

    #[inline]
    fn slot_from(&self, task: usize, machine: usize, earliest: Ticks, placing: Placing) -> Slot {
        let timeline = &self.timelines[machine];
        let time = self.problem.time(task, machine);
        let start = match placing {
            Placing::Appended => earliest.max(timeline.free),
            Placing::Inserted => timeline.fit(earliest, time),
        };
        Slot { task, machine, start, end: start + time }
    }

    /// The slot that a ready task would get on a machine that can run it.
    pub fn offer(&self, task: usize, machine: usize, placing: Placing) -> Slot {
        self.slot_from(task, machine, self.data_in(task, machine, &[]), placing)
    }

    pub fn offers(&self, task: usize, placing: Placing) -> impl Iterator<Item = Slot> {
        self.problem.usable(task).map(move |machine| self.offer(task, machine, placing))
    }
}

/// The first of a task's offers with the least cost.
pub fn least<T, K: Ord>(offers: impl Iterator<Item = T>, cost: impl FnMut(&T) -> K) -> T {
    offers.min_by_key(cost).expect("a checked problem has a machine for every task")
}
