//! The decisions of [`sufferage::next`](crate::labs::bag::heuristics::sufferage::next), made quickly.
//!
//! The plain rule works out every waiting task's two earliest finishes in every round. But finishes
//! only ever get later, so the pair found last time gives a ceiling on the gap between them, and a
//! task whose ceiling does not beat the leader can be passed over.

use crate::base::time::Ticks;
use crate::labs::bag::rule::{Move, Rule};
use crate::machines::problem::{NEVER, Problem};
use crate::machines::state::{Finish, State};

/// A waiting task, as it stood when it was last looked at.
struct Waiting {
    task: usize,
    best: Finish,
    /// Its two best machines, each with its run time there; `None` where only one can run it.
    pair: Option<[(usize, Ticks); 2]>,
}

impl Waiting {
    fn new(problem: &Problem, state: &State, task: usize) -> Self {
        let (best, second) = state.two_earliest(problem, task);
        let with_time = |finish: Finish| (finish.machine, problem.times(task)[finish.machine]);
        Self { task, best, pair: second.map(|second| [best, second].map(with_time)) }
    }

    /// Never below the task's sufferage, and equal to it just after [`Self::new`].
    fn ceiling(&self, state: &State) -> Ticks {
        self.pair.map_or(NEVER, |pair| {
            let [first, second] = pair.map(|(machine, run_time)| state.free[machine] + run_time);
            first.max(second) - self.best.time
        })
    }
}

pub fn start(problem: &Problem) -> Rule {
    let empty = State::after(problem, &[]);
    let mut waiting: Vec<_> = (0..problem.tasks()).map(|task| Waiting::new(problem, &empty, task)).collect();
    Box::new(move |problem, state| {
        let (mut leader, mut widest) = (0, Ticks::MIN);
        for (position, entry) in waiting.iter_mut().enumerate() {
            if entry.ceiling(state) > widest {
                *entry = Waiting::new(problem, state, entry.task);
                if entry.ceiling(state) > widest {
                    (leader, widest) = (position, entry.ceiling(state));
                }
            }
        }
        let Waiting { task, best, .. } = waiting.remove(leader);
        Move::Place { task, machine: best.machine }
    })
}
