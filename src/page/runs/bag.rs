use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Runs};
use crate::bag::problem::Problem;
use crate::bag::rule::Heuristic;
use crate::bag::run::{Driver, Record};
use crate::catalog::heuristic_with;
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::{Given, Settings};

/// Table cells that a run may read and still start unasked: some seconds' work at the very worst.
const QUICK: f64 = 5e9;
/// Table cells that one burst may read: about a millisecond's work.
const BURST: f64 = 1e6;

pub struct BagRuns {
    problem: Arc<Problem>,
    /// Only one is kept unfinished, since it may hold large notes.
    driver: Option<(&'static str, Settings, Driver)>,
    done: BTreeMap<&'static str, (Settings, Record)>,
}

impl BagRuns {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self { problem, driver: None, done: BTreeMap::new() }
    }

    fn cells_per_move(&self, heuristic: &Heuristic) -> f64 {
        let is_quadratic = heuristic.weighs_all_tasks
            || (self.problem.grid.has_transfers && heuristic.about.id == "min-min");
        self.problem.machines() as f64 * if is_quadratic { self.problem.tasks() as f64 } else { 1.0 }
    }
}

impl Runs for BagRuns {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        let (heuristic, settings) = heuristic_with(id, given)?;
        self.done.retain(|&other, (used, _)| other != id || *used == settings);
        Ok(self.cells_per_move(heuristic) * self.problem.tasks() as f64 / 2.0 <= QUICK)
    }

    fn advance(&mut self, id: &str, given: &Given, _: f64) -> Result<Option<f64>> {
        let (heuristic, settings) = heuristic_with(id, given)?;
        let id = heuristic.about.id;
        if self.done.get(id).is_some_and(|(used, _)| *used == settings) {
            return Ok(None);
        }
        self.done.remove(id);
        let kept = self.driver.take().filter(|(other, used, _)| *other == id && *used == settings);
        let mut driver = kept.map_or_else(|| Driver::new(&self.problem, heuristic, &settings), |kept| kept.2);
        let progress = driver
            .advance(&self.problem, (BURST / self.cells_per_move(heuristic).max(100.0)).ceil() as usize)?;
        match progress {
            Some(_) => self.driver = Some((id, settings, driver)),
            None => drop(self.done.insert(id, (settings, driver.record()))),
        }
        Ok(progress)
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.done.get(id).map(|(_, record)| pack(record))
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let end = self.done.get(id)?.1.makespan(&self.problem);
        Some(Finish::at(Some(self.problem.scale.value(end)), false))
    }
}
