//! The record that an algorithm leaves.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::causes::{deliveries, transfers};
use super::method::{Groundwork, Scheduler};
use super::problem::GraphProblem;
use super::ranks::Rank;
use super::state::State;
use crate::base::ordering::OrderBy;
use crate::base::parameter::Settings;
use crate::base::slot::{Slot, makespan};
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm, GIVEN};
use crate::lab::bound::Model;
use crate::lab::steering::Changes;
use crate::machines::reasoned::{Reasoned, state_plainly};

static GIVEN_WITH_COPIES: Algorithm =
    Algorithm { can: Abilities { model: Model::Copying, ..GIVEN.can }, ..GIVEN };

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// In the order decided. Copies come just before the task that they serve.
    pub slots: Vec<Slot>,
    /// See [`Scheduler::think`].
    pub tried: Vec<Option<Rank>>,
}

/// A finished run, with all that is needed to read it.
pub struct GraphRun {
    pub problem: Arc<GraphProblem>,
    pub about: &'static Algorithm,
    /// `None` for a schedule that came whole, from a search or a file.
    pub scheduler: Option<Box<dyn Scheduler>>,
    pub slots: Vec<Slot>,
    /// See [`Scheduler::think`].
    pub tried: Vec<Option<Rank>>,
    pub changes: Changes,
    /// A run-time rule needs them to run again on the true times.
    pub settings: Settings,
    /// This is what really happens. It can take as long to work out as the run did, so a worker packs it with the run.
    pub(super) actual: OnceLock<Arc<Self>>,
    /// By task: the indices of its slots. The first is the original.
    pub slots_of: Vec<Vec<usize>>,
    /// How many slots there are before the first step, and after each.
    counts: Vec<usize>,
    by_start: OnceLock<Vec<Entry>>,
}

/// This is what every step's picture needs to know of one slot. It is worked out once.
pub struct Entry {
    pub index: usize,
    pub slot: Slot,
    pub step: usize,
    pub is_copy: bool,
    /// The data of this slot arrives just as the task starts.
    pub awaited: Option<usize>,
    /// So many parents send their data from another machine.
    pub transfers: usize,
}

impl GraphRun {
    /// In order of start. Tasks may be missing, if their children are too.
    pub fn given(problem: Arc<GraphProblem>, mut slots: Vec<Slot>) -> Self {
        slots.order_by(|slot| (slot.start, slot.end, problem.dag.depth[slot.task]));
        let run = Self::new(problem, &GIVEN, None, Record { slots, tried: Vec::new() });
        if run.slots_of.iter().any(|own| own.len() > 1) {
            Self { about: &GIVEN_WITH_COPIES, ..run }
        } else {
            run
        }
    }

    pub fn new(
        problem: Arc<GraphProblem>,
        about: &'static Algorithm,
        scheduler: Option<Box<dyn Scheduler>>,
        Record { slots, tried }: Record,
    ) -> Self {
        let mut slots_of = vec![Vec::new(); problem.tasks()];
        let mut counts = vec![0];
        for (index, slot) in slots.iter().enumerate() {
            counts.extend(slots_of[slot.task].is_empty().then_some(index + 1));
            slots_of[slot.task].push(index);
        }
        // A given schedule may end in copies.
        if let Some(last) = counts.last_mut() {
            *last = slots.len();
        }
        Self {
            problem,
            about,
            scheduler,
            slots,
            tried,
            changes: Changes::default(),
            settings: Settings::default(),
            actual: OnceLock::new(),
            slots_of,
            counts,
            by_start: OnceLock::new(),
        }
    }

    /// Lists the slots in order of start.
    pub fn by_start(&self) -> &[Entry] {
        let entry = |(index, &slot): (usize, &Slot)| Entry {
            index,
            slot,
            step: self.step_of(index),
            is_copy: self.is_copy(index),
            awaited: deliveries(self, index).find(|delivery| delivery.at == slot.start).map(|last| last.from),
            transfers: transfers(self, index),
        };
        self.by_start.get_or_init(|| {
            let mut entries: Vec<_> = self.slots.iter().enumerate().map(entry).collect();
            entries.order_by(|entry| (entry.slot.start, entry.slot.end));
            entries
        })
    }

    pub fn steps(&self) -> usize {
        self.counts.len() - 1
    }

    pub fn groundwork(&self) -> Option<&dyn Groundwork> {
        self.scheduler.as_ref()?.groundwork().filter(|work| work.steps() > 0)
    }

    /// The makespan.
    pub fn end(&self) -> Ticks {
        makespan(&self.slots)
    }

    /// The slots once `step` tasks are placed.
    pub fn after(&self, step: usize) -> &[Slot] {
        &self.slots[..self.counts[step]]
    }

    /// The step that made the slot with this index.
    pub fn step_of(&self, index: usize) -> usize {
        self.counts.partition_point(|&count| count <= index)
    }

    pub fn is_copy(&self, index: usize) -> bool {
        self.slots_of[self.slots[index].task][0] != index
    }

    /// Explains the last of `step` steps; `None` where there is no such step.
    pub fn reason(&self, step: usize) -> Option<Reasoned> {
        (1..=self.steps()).contains(&step).then(|| {
            let Some(scheduler) = &self.scheduler else {
                return state_plainly(&self.problem.table, self.slots[self.counts[step] - 1]);
            };
            let state = State::after(&self.problem, self.after(step - 1));
            if self.changes.if_any().is_some() {
                return self.changed_reason(scheduler.explain(&state.changed(true)), step);
            }
            let reasoned = scheduler.explain(&state);
            debug_assert_eq!(Some(&reasoned.slot), self.after(step).last());
            reasoned
        })
    }
}
