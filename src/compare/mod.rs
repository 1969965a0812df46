//! Several runs on one problem: their bounds, and where they first differ.

pub mod bounds;
#[cfg(any(test, feature = "web"))]
pub mod view;

use crate::base::ordering::OrderBy;
use crate::lab::Run;
use std::rc::Rc;

/// With a step for each task, so that steps can be compared.
pub fn by_task(run: Rc<dyn Run>) -> Rc<dyn Run> {
    run.by_task().unwrap_or(run)
}

/// The first step, counted from 1, at which the runs do not all do the same.
pub fn first_difference(runs: &[Rc<dyn Run>]) -> Option<usize> {
    let mut all: Vec<_> = runs.iter().map(|run| run.decisions()).collect();
    let steps = std::iter::from_fn(|| Some(all.iter_mut().map(Iterator::next).collect::<Vec<_>>()));
    steps
        .take_while(|made| made.iter().any(Option::is_some))
        .position(|made| made.iter().any(|each| *each != made[0]))
        .map(|at| at + 1)
}

/// Whether they end with every task in the same place, whatever the order of their steps.
pub fn end_alike(runs: &[Rc<dyn Run>]) -> bool {
    let mut all: Vec<_> = runs.iter().map(|run| run.placements()).collect();
    all.iter_mut().for_each(|own| own.order_by(|at| (at.task, at.start, at.machine)));
    all.iter().all(|own| !own.is_empty() && *own == all[0])
}
