//! Running an algorithm, a move at a time so that it can be paused, and the record that it leaves.

use crate::ordering::OrderBy;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::method::{Decision, Effort, Method, Reasoned, Scheduler};
use super::problem::Problem;
use super::ranks::Rank;
use super::state::State;
use crate::algorithm::{Algorithm, GIVEN};
use crate::bag::stage::state_plainly;
use crate::graph::method::Groundwork;
use crate::parameter::Settings;
use crate::schedule::{Slot, makespan};
use crate::time::Ticks;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// In the order decided. Copies come just before the task that they serve.
    pub slots: Vec<Slot>,
    /// See [`Scheduler::think`].
    pub tried: Vec<Option<Rank>>,
}

pub struct Solver {
    scheduler: Box<dyn Scheduler>,
    state: State,
    pub record: Record,
}

impl Solver {
    pub fn new(problem: &Arc<Problem>, method: &Method, settings: &Settings) -> Self {
        Self {
            scheduler: (method.start)(problem, settings),
            state: State::after(problem, &[]),
            record: Record::default(),
        }
    }

    /// Makes up to this many moves. Returns the progress, or `None` once done.
    pub fn advance(&mut self, moves: usize) -> Option<f64> {
        let mut thought = None;
        for _ in 0..moves {
            thought = self.scheduler.think(&mut self.record.tried);
            if thought.is_none() && !self.state.ready.is_empty() {
                let Decision { copies, slot } = self.scheduler.decide(&self.state);
                for slot in copies.into_iter().chain([slot]) {
                    self.state.record(slot);
                    self.record.slots.push(slot);
                }
            } else if thought.is_none() {
                return None;
            }
        }
        thought.or(Some(self.state.step as f64 / self.state.placed.len() as f64))
    }
}

impl Method {
    pub fn makes_copies(&self) -> bool {
        self.about.id == "duplication"
    }

    /// Roughly, how many moves a run makes, and how many edges and table cells each reads.
    pub fn work(&self, problem: &Problem) -> (f64, f64) {
        let (tasks, edges) = (problem.tasks().max(1) as f64, problem.one_hop.len() as f64);
        let one_task = problem.machines() as f64 * (1.0 + edges / tasks);
        match self.effort {
            Effort::OneTask => (tasks, one_task),
            Effort::ReadyTasks => {
                (tasks, one_task * problem.dag.levels().map(<[_]>::len).max().unwrap_or(1) as f64)
            }
            Effort::WholeGraph => (tasks + edges, one_task + tasks + edges),
        }
    }
}

/// A finished run, with all that is needed to read it.
pub struct Run {
    pub problem: Arc<Problem>,
    pub about: &'static Algorithm,
    /// `None` for a schedule that came whole, from a search or a file.
    pub scheduler: Option<Box<dyn Scheduler>>,
    pub slots: Vec<Slot>,
    /// By task: the indices of its slots. The first is the original.
    pub slots_of: Vec<Vec<usize>>,
    /// How many slots there are before the first step, and after each.
    counts: Vec<usize>,
}

impl Run {
    /// Runs to the end, passing the progress to `report` now and then.
    pub fn solve(
        problem: Arc<Problem>,
        method: &'static Method,
        settings: &Settings,
        mut report: impl FnMut(f64),
    ) -> Self {
        let mut solver = Solver::new(&problem, method, settings);
        while let Some(progress) = solver.advance(256) {
            report(progress);
        }
        Self::with(problem, &method.about, Some(solver.scheduler), solver.record.slots)
    }

    pub fn recorded(
        problem: Arc<Problem>,
        method: &'static Method,
        settings: &Settings,
        mut record: Record,
    ) -> Self {
        let mut scheduler = (method.start)(&problem, settings);
        while scheduler.think(&mut record.tried).is_some() {}
        Self::with(problem, &method.about, Some(scheduler), record.slots)
    }

    /// In order of start. Tasks may be missing, if their children are too.
    pub fn given(problem: Arc<Problem>, mut slots: Vec<Slot>) -> Self {
        slots.order_by(|slot| (slot.start, slot.end, problem.dag.depth[slot.task]));
        Self::with(problem, &GIVEN, None, slots)
    }

    fn with(
        problem: Arc<Problem>,
        about: &'static Algorithm,
        scheduler: Option<Box<dyn Scheduler>>,
        slots: Vec<Slot>,
    ) -> Self {
        let (mut slots_of, mut counts) = (vec![Vec::new(); problem.tasks()], vec![0]);
        for (index, slot) in slots.iter().enumerate() {
            counts.extend(slots_of[slot.task].is_empty().then_some(index + 1));
            slots_of[slot.task].push(index);
        }
        // A given schedule may end in copies.
        if let Some(last) = counts.last_mut() {
            *last = slots.len();
        }
        Self { problem, about, scheduler, slots, slots_of, counts }
    }

    pub fn steps(&self) -> usize {
        self.counts.len() - 1
    }

    pub fn groundwork(&self) -> Option<&dyn Groundwork> {
        self.scheduler.as_ref()?.groundwork().filter(|work| work.steps() > 0)
    }

    pub fn makespan(&self) -> Ticks {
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
    pub fn explain(&self, step: usize) -> Option<Reasoned> {
        (1..=self.steps()).contains(&step).then(|| {
            let Some(scheduler) = &self.scheduler else {
                return state_plainly(&self.problem.table, self.slots[self.counts[step] - 1]);
            };
            let reasoned = scheduler.explain(&State::after(&self.problem, self.after(step - 1)));
            debug_assert_eq!(Some(&reasoned.slot), self.after(step).last());
            reasoned
        })
    }
}
