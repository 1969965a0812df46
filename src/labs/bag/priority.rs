//! The plain form of the rules that weigh all waiting tasks. It explains their steps, and it decides where
//! there are files: one transfer changes many finishes at once, which the quick forms cannot follow.

use super::rule::{Move, Rule};
use crate::base::time::Ticks;
use crate::machines::problem::{NEVER, Problem};
use crate::machines::state::{Finish, State};

/// Which task goes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    SoonestFinish,
    LatestFinish,
    /// Between its two earliest finishes. With one usable machine the gap is endless.
    WidestGap,
    /// The same, between clusters.
    WidestClusterGap,
}

impl Priority {
    /// The task's earliest finish, and the one that it is compared with.
    pub fn finishes(self, problem: &Problem, state: &State, task: usize) -> (Finish, Option<Finish>) {
        match self {
            Self::WidestClusterGap => {
                state.two_earliest_by(problem, task, |machine| problem.grid.cluster_of[machine])
            }
            _ => state.two_earliest(problem, task),
        }
    }

    /// The least wins.
    pub fn rank(self, problem: &Problem, state: &State, task: usize) -> Ticks {
        match self {
            Self::SoonestFinish => state.earliest_finish(problem, task).time,
            Self::LatestFinish => -state.earliest_finish(problem, task).time,
            Self::WidestGap | Self::WidestClusterGap => {
                let (best, second) = self.finishes(problem, state, task);
                -second.map_or(NEVER, |second| second.time - best.time)
            }
        }
    }

    pub fn rule(self) -> Rule {
        Box::new(move |problem, state| {
            let task = state.waiting().min_by_key(|&task| self.rank(problem, state, task)).unwrap_or(0);
            Move::Place { task, machine: state.earliest_finish(problem, task).machine }
        })
    }
}
