//! What a heuristic is: a rule that looks at the state and makes the next move.

use super::explain::{Moment, Reasoned};
use super::problem::{NEVER, Problem, possible};
use crate::algorithm::Algorithm;
use crate::parameter::Settings;
use crate::schedule::Slot;
use crate::time::Ticks;

pub struct Heuristic {
    pub about: Algorithm,
    /// True where one move may weigh every waiting task, so that a run takes quadratic time.
    pub weighs_all_tasks: bool,
    pub start: fn(&Problem, &Settings) -> Rule,
    /// Works the decision out again in the plain way, and says why.
    pub explain: fn(&Moment) -> Reasoned,
}

/// Called while a task is waiting. It may keep notes between calls.
pub type Rule = Box<dyn FnMut(&Problem, &State) -> Move>;

pub enum Move {
    /// The task goes to the end of the machine's queue.
    Place { task: usize, machine: usize },
    /// The rule is trying whole schedules before it places anything, and has done this share of that.
    Think(f64),
    /// It has tried one, with this makespan.
    Tried(Ticks),
}

/// Where things stand between two steps.
pub struct State {
    /// When each machine runs out of work.
    pub free: Vec<Ticks>,
    pub placed: Vec<bool>,
    /// How many tasks are placed.
    pub step: usize,
}

/// A task on a machine, and when it would end there. The order of the fields is the tie rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    pub time: Ticks,
    pub machine: usize,
}

impl State {
    pub fn after(problem: &Problem, slots: &[Slot]) -> Self {
        let mut state = Self { free: problem.ready.clone(), placed: vec![false; problem.tasks()], step: 0 };
        slots.iter().for_each(|slot| state.record(slot));
        state
    }

    pub fn record(&mut self, slot: &Slot) {
        self.free[slot.machine] = slot.end;
        self.placed[slot.task] = true;
        self.step += 1;
    }

    pub fn waiting(&self) -> impl Iterator<Item = usize> {
        (0..self.placed.len()).filter(|&task| !self.placed[task])
    }

    /// The slot that the task would get on a machine that can run it.
    pub fn slot(&self, problem: &Problem, task: usize, machine: usize) -> Slot {
        let start = self.free[machine];
        Slot { task, machine, start, end: start + problem.times(task)[machine] }
    }

    /// Braun's completion time, ct(task, machine). Not [`possible`] where the task cannot run.
    pub fn finish(&self, problem: &Problem, task: usize, machine: usize) -> Finish {
        Finish { time: self.free[machine] + problem.times(task)[machine], machine }
    }

    pub fn earliest_finish(&self, problem: &Problem, task: usize) -> Finish {
        let mut best = Finish { time: NEVER, machine: 0 };
        for (machine, (free, time)) in self.free.iter().zip(problem.times(task)).enumerate() {
            if free + time < best.time {
                best = Finish { time: free + time, machine };
            }
        }
        best
    }

    /// The earliest finish, and the earliest on any other machine that can run the task.
    pub fn two_earliest(&self, problem: &Problem, task: usize) -> (Finish, Option<Finish>) {
        let mut best = Finish { time: NEVER, machine: 0 };
        let mut second = best;
        for (machine, (free, time)) in self.free.iter().zip(problem.times(task)).enumerate() {
            let finish = Finish { time: free + time, machine };
            if finish.time < best.time {
                (best, second) = (finish, best);
            } else if finish.time < second.time {
                second = finish;
            }
        }
        (best, possible(second.time).then_some(second))
    }
}

/// The machines that can run the task, in order.
pub fn usable(problem: &Problem, task: usize) -> impl Iterator<Item = usize> {
    (0..problem.machines()).filter(move |&machine| possible(problem.times(task)[machine]))
}

/// Places the task on the first of `machines` with the least cost.
pub fn place_on_least(
    task: usize,
    machines: impl Iterator<Item = usize>,
    cost: impl Fn(usize) -> Ticks,
) -> Move {
    let machine = machines.min_by_key(|&machine| (cost(machine), machine));
    Move::Place { task, machine: machine.expect("a checked problem has a machine for every task") }
}
