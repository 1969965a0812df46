//! The searches on task graphs.

mod annealing;
mod best;
mod branching;
mod longest_paths;
mod pseudocode;
mod space;

use std::sync::Arc;

use super::problem::GraphProblem;
use crate::search::{Method, ga, sa, tabu};

/// In menu order.
pub static ALL: &[Method<Arc<GraphProblem>>] = &[
    Method { about: &pseudocode::GA, ..ga::method() },
    Method { about: &pseudocode::SA, ..sa::method() },
    Method { about: &pseudocode::TABU, ..tabu::method() },
    best::METHOD,
];

#[cfg(test)]
pub fn by_branching_alone(problem: &GraphProblem) -> crate::base::time::Ticks {
    let journal = crate::search::journal::Journal::default();
    journal.replace(
        &crate::search::space::Plan { makespan: crate::base::time::LONGEST, ..Default::default() },
        String::new(),
    );
    let mut job = std::pin::pin!(branching::search(problem, &journal));
    while job.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop())).is_pending() {
        journal.refuel();
    }
    journal.best()
}
