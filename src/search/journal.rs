//! Where a running search reports, and where it is paused.

use std::cell::{Cell, RefCell};
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::space::Plan;
use crate::base::explanation::Explanation;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::figure::tree::Node;

/// Numbers read between two pauses: about a millisecond's work.
const BURST: isize = 500_000;
/// Over all the improvements that are kept.
const MOST_GENES: usize = 2_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Improvement {
    pub iteration: u64,
    pub plan: Plan,
    /// What found it, such as "a crossover in generation 12".
    pub how: String,
}

/// One move, in words and pictures.
pub struct ExplainedMove {
    pub explanation: Explanation,
    pub slots: Vec<Slot>,
    pub tree: Vec<Node>,
}

impl ExplainedMove {
    pub fn new(explanation: Explanation, slots: Vec<Slot>) -> Self {
        Self { explanation, slots, tree: Vec::new() }
    }
}

#[derive(Default)]
pub struct Journal {
    pub iterations: Cell<u64>,
    pub most_iterations: Option<u64>,
    fuel: Cell<isize>,
    /// From 0 to 1.
    pub progress: Cell<f64>,
    /// Set once nothing shorter than the best can exist.
    pub is_proved: Cell<bool>,
    /// What to say of how the search ended.
    pub remark: Cell<Option<String>>,
    pub(super) improvements: RefCell<Vec<Improvement>>,
    /// With those that were dropped for room.
    pub(super) found: Cell<usize>,
    best: Cell<Option<Ticks>>,
    pub(super) moves: Cell<usize>,
    /// The move to put into words, counted from 1.
    pub(super) wanted: Option<usize>,
    pub(super) told: Cell<Option<ExplainedMove>>,
}

impl Journal {
    pub(super) fn new(most_iterations: Option<u64>, wanted: Option<usize>) -> Self {
        Self { most_iterations, wanted, ..Self::default() }
    }

    pub fn refuel(&self) {
        self.fuel.set(BURST);
    }

    pub(super) fn is_at_limit(&self) -> bool {
        Some(self.iterations.get()) == self.most_iterations
    }

    /// Begins an iteration that reads about `work` numbers. Pauses depend on work alone, never on the clock.
    #[inline]
    pub async fn iterate(&self, work: usize) {
        let must_pause = || self.fuel.get() <= 0 || self.is_at_limit();
        std::future::poll_fn(|_| if must_pause() { Poll::Pending } else { Poll::Ready(()) }).await;
        self.fuel.set(self.fuel.get() - 20 - work.min(BURST as usize) as isize);
        self.iterations.set(self.iterations.get() + 1);
    }

    #[inline]
    pub fn best(&self) -> Ticks {
        self.best.get().unwrap_or(Ticks::MAX)
    }

    /// Keeps the plan if it is the shortest so far. A search offers one before its first iteration.
    #[inline]
    pub fn offer(&self, plan: &Plan, how: impl FnOnce() -> String) {
        if plan.makespan < self.best() {
            self.keep(plan, how());
        }
    }

    /// For a search that has one result, and until then only stand-ins.
    pub fn replace(&self, plan: &Plan, how: String) {
        self.improvements.borrow_mut().clear();
        self.found.set(0);
        self.keep(plan, how);
    }

    fn keep(&self, plan: &Plan, how: String) {
        let mut kept = self.improvements.borrow_mut();
        if kept.len() >= (MOST_GENES / plan.machines.len().max(1)).min(4000) {
            *kept = std::mem::take(&mut *kept).into_iter().step_by(2).collect();
        }
        let plan = Plan { notes: Vec::new(), ..plan.clone() };
        self.best.set(Some(plan.makespan));
        self.found.set(self.found.get() + 1);
        kept.push(Improvement { iteration: self.iterations.get(), plan, how });
    }

    /// Counts a move. Only one that is asked for is put into words.
    #[inline]
    pub fn tell(&self, told: impl FnOnce() -> ExplainedMove) {
        self.moves.set(self.moves.get() + 1);
        if self.wanted == Some(self.moves.get()) {
            self.told.set(Some(told()));
        }
    }

    /// Whether some move will be asked for, and so notes for it are worth keeping.
    pub fn is_listening(&self) -> bool {
        self.wanted.is_some()
    }

    /// Gives two searches turns of so many bursts each, until either ends.
    pub async fn take_turns(&self, bursts: [usize; 2], first: impl Future, second: impl Future) {
        let mut first = std::pin::pin!(first);
        let mut second = std::pin::pin!(second);
        let mut turn = 0;
        std::future::poll_fn(|context| {
            turn = (turn + 1) % (bursts[0] + bursts[1]);
            match (1..=bursts[0]).contains(&turn) {
                true => first.as_mut().poll(context).map(drop),
                false => second.as_mut().poll(context).map(drop),
            }
        })
        .await;
    }
}
