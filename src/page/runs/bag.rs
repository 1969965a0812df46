use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Runs};
use crate::bag;
use crate::catalog::heuristic_with;
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::{Given, Settings};
use crate::schedule::makespan;

/// Table cells that a run may read and still start unasked: some seconds' work at the very worst.
const QUICK: f64 = 5e9;
/// Table cells that one burst may read: about a millisecond's work.
const BURST: f64 = 1e6;

pub struct BagRuns {
    problem: Arc<bag::problem::Problem>,
    solvers: BTreeMap<&'static str, (Settings, bag::run::Solver)>,
    bound: Option<i64>,
}

impl BagRuns {
    pub fn new(problem: Arc<bag::problem::Problem>) -> Self {
        Self { problem, solvers: BTreeMap::new(), bound: None }
    }

    fn cells_per_move(&self, heuristic: &bag::rule::Heuristic) -> f64 {
        self.problem.machines() as f64
            * if heuristic.weighs_all_tasks { self.problem.tasks() as f64 } else { 1.0 }
    }

    fn record(&self, id: &str) -> Option<&bag::run::Record> {
        self.solvers.get(id).filter(|(_, solver)| solver.is_done()).map(|(_, solver)| &solver.record)
    }
}

impl Runs for BagRuns {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        Ok(self.cells_per_move(heuristic_with(id, given)?.0) * self.problem.tasks() as f64 / 2.0 <= QUICK)
    }

    fn advance(&mut self, id: &str, given: &Given, _: f64) -> Result<Option<f64>> {
        let (heuristic, settings) = heuristic_with(id, given)?;
        let moves = (BURST / self.cells_per_move(heuristic).max(100.0)).ceil() as usize;
        self.solvers.retain(|&other, (used, _)| other != heuristic.about.id || *used == settings);
        let start = || (settings.clone(), bag::run::Solver::new(&self.problem, heuristic, &settings));
        let (_, solver) = self.solvers.entry(heuristic.about.id).or_insert_with(start);
        (0..moves).for_each(|_| solver.advance(&self.problem));
        Ok((!solver.is_done()).then(|| solver.progress()))
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.record(id).map(pack)
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let end = makespan(&self.record(id)?.slots);
        let bound = *self.bound.get_or_insert_with(|| bag::bound::lower_bound(&self.problem).time);
        Some(Finish::at(Some(self.problem.scale.value(end)), end == bound))
    }
}
