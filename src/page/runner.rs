//! A worker's side of things: it runs heuristics on one problem in short bursts, and ranks them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::changes::Changes;
use crate::bag::bound::lower_bound;
use crate::bag::document::Document;
use crate::bag::heuristics;
use crate::bag::problem::Problem;
use crate::bag::rule::Heuristic;
use crate::bag::run::{Record, Solver};
use crate::catalog::heuristic_with;
use crate::message::Result;
use crate::parameter::{Given, Settings};
use crate::schedule::makespan;

/// Table cells that a run may read and still start unasked: some seconds' work at the very worst.
const QUICK: f64 = 5e9;
/// Table cells that one burst may read: about a millisecond's work.
const BURST: f64 = 1e6;

pub struct Runner {
    problem: Problem,
    /// Each heuristic's latest run, finished or not, by id.
    runs: BTreeMap<&'static str, (Settings, Solver)>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    pub id: &'static str,
    pub name: &'static str,
    /// `None` for a slow algorithm that nobody has asked for.
    pub makespan: Option<String>,
    /// Of the full length of a bar. Above 1 for an outlier, which would flatten all the others.
    pub share: f64,
    pub optimal: bool,
}

impl Runner {
    pub fn new(document: Document) -> Result<Self> {
        Ok(Self { problem: Problem::new(Arc::new(document))?, runs: BTreeMap::new() })
    }

    pub fn revise(&mut self, changes: Changes) -> Result<()> {
        self.runs.clear();
        self.problem = self.problem.revised(Arc::new(changes.apply(&self.problem.document)?))?;
        Ok(())
    }

    pub fn document(&self) -> &Document {
        &self.problem.document
    }

    fn cells_per_move(&self, heuristic: &Heuristic) -> f64 {
        self.problem.machines() as f64
            * if heuristic.weighs_all_tasks { self.problem.tasks() as f64 } else { 1.0 }
    }

    /// Whether the run may start without being asked for: it is short, or is already done.
    pub fn is_quick(&self, id: &str, given: &Given) -> Result<bool> {
        let (heuristic, _) = heuristic_with(id, given)?;
        Ok(self.record(id).is_some()
            || self.cells_per_move(heuristic) * self.problem.tasks() as f64 / 2.0 <= QUICK)
    }

    /// Starts or continues a run. Returns its progress, or `None` once it is done.
    pub fn advance(&mut self, id: &str, given: &Given) -> Result<Option<f64>> {
        let (heuristic, settings) = heuristic_with(id, given)?;
        let moves = (BURST / self.cells_per_move(heuristic).max(100.0)).ceil() as usize;
        self.runs.retain(|&other, (used, _)| other != heuristic.about.id || *used == settings);
        let start = || (settings.clone(), Solver::new(&self.problem, heuristic, &settings));
        let (_, solver) = self.runs.entry(heuristic.about.id).or_insert_with(start);
        (0..moves).for_each(|_| solver.advance(&self.problem));
        Ok((!solver.is_done()).then(|| solver.progress()))
    }

    pub fn record(&self, id: &str) -> Option<&Record> {
        self.runs.get(id).filter(|(_, solver)| solver.is_done()).map(|(_, solver)| &solver.record)
    }

    /// Best first, and in menu order on a tie.
    pub fn ranking(&self) -> Vec<Standing> {
        let result =
            |heuristic: &Heuristic| self.record(heuristic.about.id).map(|record| makespan(&record.slots));
        let mut results: Vec<_> =
            heuristics::ALL.iter().map(|heuristic| (&heuristic.about, result(heuristic))).collect();
        results.sort_by_key(|&(_, end)| (end.is_none(), end));
        let ends = || results.iter().filter_map(|&(_, end)| end);
        let longest = ends().max().unwrap_or(0).min(5 * ends().min().unwrap_or(0)).max(1);
        let bound = lower_bound(&self.problem).time;
        let standings = results.into_iter().map(|(about, end)| Standing {
            id: about.id,
            name: about.name,
            makespan: end.map(|end| self.problem.scale.brief(end)),
            share: end.unwrap_or(0) as f64 / longest as f64,
            optimal: end == Some(bound),
        });
        standings.collect()
    }
}
