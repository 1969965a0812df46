use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Runs};
use crate::catalog::method_with;
use crate::cube;
use crate::cube::bound::Bound;
use crate::cube::method::{Method, Model};
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::{Given, Settings};

pub struct CubeRuns {
    problem: Arc<cube::problem::Problem>,
    solvers: BTreeMap<&'static str, (Settings, cube::run::Solver)>,
    bounds: BTreeMap<Model, Bound>,
}

impl CubeRuns {
    pub fn new(problem: Arc<cube::problem::Problem>) -> Self {
        Self { problem, solvers: BTreeMap::new(), bounds: BTreeMap::new() }
    }

    fn record(&self, id: &str) -> Option<&cube::method::Record> {
        self.solvers.get(id)?.1.record()
    }

    /// What `best` has proved holds for the other algorithms of its model too.
    fn bound(&mut self, model: Model) -> Bound {
        let bound =
            *self.bounds.entry(model).or_insert_with(|| cube::bound::lower_bound(&self.problem, model));
        self.record("best").filter(|_| model == Model::Unbroken).map_or(bound, |record| record.tighten(bound))
    }
}

impl Runs for CubeRuns {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        let (Method { solve, model, .. }, _) = method_with(id, given)?;
        Ok(solve.is_some() || self.bound(*model).is_optimum())
    }

    fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>> {
        let (method, settings) = method_with(id, given)?;
        let kept = self.solvers.remove(method.about.id).filter(|(used, _)| *used == settings);
        let mut solver = kept.map_or_else(
            || cube::run::Solver::new(&self.problem, method, &settings),
            |(_, solver)| Ok(solver),
        )?;
        let progress = solver.advance(&self.problem, elapsed);
        self.solvers.insert(method.about.id, (settings, solver));
        Ok(progress)
    }

    fn stop(&mut self, id: &str) {
        if let Some((_, solver)) = self.solvers.get_mut(id) {
            solver.stop(&self.problem);
        }
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        let bound = self.bound(self.group(id)?);
        self.record(id).map(|record| pack(&(record, bound)))
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let record = self.record(id)?;
        let makespan = record.is_feasible().then(|| record.schedule.makespan());
        Some(Finish::at(makespan, makespan == Some(self.bound(self.group(id)?).time)))
    }

    fn group(&self, id: &str) -> Option<Model> {
        method_with(id, &Given::new()).ok().map(|(method, _)| method.model)
    }
}
