//! A worker's side of things: it runs algorithms on one problem in short bursts, and ranks them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::changes::Changes;
use super::pack;
use crate::catalog::{self, heuristic_with, method_with};
use crate::cube::bound::Bound;
use crate::cube::method::{Method, Model};
use crate::fraction::{self, Fraction};
use crate::lab::{Document, Problem};
use crate::message::Result;
use crate::parameter::{Given, Settings};
use crate::schedule::makespan;
use crate::{bag, cube};

/// Table cells that a run may read and still start unasked: some seconds' work at the very worst.
const QUICK: f64 = 5e9;
/// Table cells that one burst may read: about a millisecond's work.
const BURST: f64 = 1e6;

/// One lab's runs on one problem. Each algorithm's latest is kept, finished or not.
trait Runs {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool>;
    fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>>;
    fn stop(&mut self, _id: &str) {}
    fn packed(&mut self, id: &str) -> Option<Vec<u8>>;
    fn result(&mut self, id: &str) -> Option<Finish>;
    /// Results are ranked only within a group.
    fn group(&self, _id: &str) -> Option<Model> {
        None
    }
}

struct Finish {
    /// `None` where a deadline was missed.
    makespan: Option<Fraction>,
    optimal: bool,
}

pub struct Runner {
    problem: Problem,
    runs: Box<dyn Runs>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    pub id: &'static str,
    pub name: &'static str,
    pub group: Option<&'static str>,
    /// The makespan, or why there is none.
    pub result: String,
    /// Of the full length of a bar. Above 1 for an outlier, which would flatten all the others.
    pub share: f64,
    pub optimal: bool,
}

impl Runner {
    pub fn new(changes: Changes) -> Result<Self> {
        Ok(Self::on(Problem::new(changes.apply(None)?)?))
    }

    fn on(problem: Problem) -> Self {
        let runs: Box<dyn Runs> = match problem.clone() {
            Problem::Bag(problem) => Box::new(BagRuns { problem, solvers: BTreeMap::new(), bound: None }),
            Problem::Cube(problem) => {
                Box::new(CubeRuns { problem, solvers: BTreeMap::new(), bounds: BTreeMap::new() })
            }
        };
        Self { problem, runs }
    }

    pub fn revise(&mut self, changes: Changes) -> Result<()> {
        // The old runs go first, to make room.
        *self = Self::on(self.problem.clone());
        *self = Self::on(self.problem.revised(changes.apply(Some(self.document()))?)?);
        Ok(())
    }

    pub fn document(&self) -> Document {
        self.problem.document()
    }

    /// Whether the run may start without being asked for: it is short, or is already done.
    pub fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        Ok(self.runs.result(id).is_some() || self.runs.is_quick(id, given)?)
    }

    /// Starts or continues a run, `elapsed` seconds into it. Returns its progress, or `None` once it is done.
    pub fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>> {
        self.runs.advance(id, given, elapsed)
    }

    /// Ends a search, keeping its best.
    pub fn stop(&mut self, id: &str) {
        self.runs.stop(id);
    }

    /// A finished run, for [`super::view::open`].
    pub fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.runs.packed(id)
    }

    /// Group by group, best first, and in menu order on a tie.
    pub fn ranking(&mut self) -> Vec<Standing> {
        let algorithms = catalog::algorithms(self.document().kind()).into_iter();
        let mut results: Vec<_> =
            algorithms.map(|about| (about, self.runs.group(about.id), self.runs.result(about.id))).collect();
        let end = |finish: &Option<Finish>| finish.as_ref()?.makespan;
        results.sort_by_key(|(_, group, finish)| (*group, end(finish).is_none(), end(finish)));
        let ends = || results.iter().filter_map(|(_, _, finish)| end(finish)).map(fraction::float);
        let longest =
            ends().fold(0.0, f64::max).min(5.0 * ends().fold(f64::MAX, f64::min)).max(f64::MIN_POSITIVE);
        let standings = results.iter().map(|(about, group, finish)| Standing {
            id: about.id,
            name: about.name,
            group: group.map(Model::name),
            result: end(finish).map_or_else(
                || if finish.is_some() { "too late" } else { "not run" }.into(),
                fraction::brief,
            ),
            share: end(finish).map_or(0.0, |end| (fraction::float(end) / longest).min(2.0)),
            optimal: finish.as_ref().is_some_and(|finish| finish.optimal),
        });
        standings.collect()
    }
}

struct BagRuns {
    problem: Arc<bag::problem::Problem>,
    solvers: BTreeMap<&'static str, (Settings, bag::run::Solver)>,
    bound: Option<i64>,
}

impl BagRuns {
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
        Some(Finish { makespan: Some(self.problem.scale.value(end)), optimal: end == bound })
    }
}

struct CubeRuns {
    problem: Arc<cube::problem::Problem>,
    solvers: BTreeMap<&'static str, (Settings, cube::run::Solver)>,
    bounds: BTreeMap<Model, Bound>,
}

impl CubeRuns {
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
        Some(Finish { makespan, optimal: makespan == Some(self.bound(self.group(id)?).time) })
    }

    fn group(&self, id: &str) -> Option<Model> {
        method_with(id, &Given::new()).ok().map(|(method, _)| method.model)
    }
}
