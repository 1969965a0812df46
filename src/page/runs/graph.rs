use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Runs};
use crate::catalog::graph_method_with;
use crate::graph::problem::Problem;
use crate::graph::run::{Record, Solver};
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::{Given, Settings};
use crate::schedule::makespan;

/// Edges and cells that a run may read and still start unasked: a second or two.
const QUICK: f64 = 2e8;
/// About a millisecond's work.
const BURST: f64 = 1e5;

pub struct GraphRuns {
    problem: Arc<Problem>,
    /// Only one is kept unfinished, since it may hold large tables.
    solver: Option<(&'static str, Settings, Solver)>,
    done: BTreeMap<&'static str, (Settings, Record)>,
}

impl GraphRuns {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self { problem, solver: None, done: BTreeMap::new() }
    }
}

impl Runs for GraphRuns {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        let (method, settings) = graph_method_with(id, given)?;
        self.done.retain(|&other, (used, _)| other != id || *used == settings);
        let (moves, each) = method.work(&self.problem);
        Ok(moves * each <= QUICK)
    }

    fn advance(&mut self, id: &str, given: &Given, _: f64) -> Result<Option<f64>> {
        let (method, settings) = graph_method_with(id, given)?;
        let id = method.about.id;
        if self.done.get(id).is_some_and(|(used, _)| *used == settings) {
            return Ok(None);
        }
        self.done.remove(id);
        let kept = self.solver.take().filter(|(other, used, _)| *other == id && *used == settings);
        let mut solver = kept.map_or_else(|| Solver::new(&self.problem, method, &settings), |kept| kept.2);
        let progress = solver.advance((BURST / method.work(&self.problem).1.max(100.0)).ceil() as usize);
        match progress {
            Some(_) => self.solver = Some((id, settings, solver)),
            None => drop(self.done.insert(id, (settings, solver.record))),
        }
        Ok(progress)
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.done.get(id).map(|(_, record)| pack(record))
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let end = makespan(&self.done.get(id)?.1.slots);
        Some(Finish::at(Some(self.problem.table.scale.value(end)), false))
    }
}
