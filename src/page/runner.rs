//! A worker's side of things: it runs algorithms on one problem in short bursts, and ranks them.

use crate::ordering::OrderBy;
use serde::Serialize;
use tsify::Tsify;

use super::changes::Changes;
use super::runs::{self, Finish, Runs};
use crate::cube::method::Model;
use crate::lab::{Document, Problem};
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::Given;
use crate::{catalog, fraction};

pub struct Runner {
    problem: Problem,
    runs: Box<dyn Runs>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    pub id: &'static str,
    pub name: &'static str,
    pub group: Option<&'static str>,
    /// The makespan or mean response, or why there is none.
    pub result: String,
    /// A policy's transfers and messages.
    pub costs: Vec<String>,
    /// Of the full length of a bar. Above 1 for an outlier, which would flatten all the others.
    pub share: f64,
    pub optimal: bool,
}

impl Runner {
    pub fn new(changes: Changes) -> Result<Self> {
        Ok(Self::on(Problem::new(changes.apply(None)?)?))
    }

    fn on(problem: Problem) -> Self {
        Self { runs: runs::on(problem.clone()), problem }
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
        Ok(self.runs.is_quick(id, given)? || self.runs.result(id).is_some())
    }

    /// Starts or continues a run, `elapsed` seconds into it. Returns its progress, or `None` once it is done.
    pub fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>> {
        self.runs.advance(id, given, elapsed)
    }

    /// Works a little on a strong bound. Returns false once that is done.
    pub fn prove(&mut self) -> bool {
        self.runs.prove()
    }

    /// For [`super::view::View::tighten`].
    pub fn proof(&mut self) -> Option<Vec<u8>> {
        self.runs.proof().as_ref().map(pack)
    }

    /// Of the search under way.
    pub fn convergence(&mut self) -> Option<Vec<u8>> {
        self.runs.convergence().as_ref().map(pack)
    }

    /// Ends a search, keeping its best.
    pub fn stop(&mut self, id: &str) {
        self.runs.stop(id);
    }

    /// A finished run, for [`super::opening::open`].
    pub fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.runs.packed(id)
    }

    /// Group by group, best first, and in menu order on a tie.
    pub fn ranking(&mut self) -> Vec<Standing> {
        let algorithms = catalog::algorithms(self.document().kind()).into_iter();
        let mut results: Vec<_> =
            algorithms.map(|about| (about, self.runs.group(about.id), self.runs.result(about.id))).collect();
        let end = |finish: &Option<Finish>| finish.as_ref()?.rank;
        results.order_by(|(_, group, finish)| (*group, end(finish).is_none(), end(finish)));
        let ends = || results.iter().filter_map(|(_, _, finish)| end(finish)).map(fraction::float);
        let longest =
            ends().fold(0.0, f64::max).min(5.0 * ends().fold(f64::MAX, f64::min)).max(f64::MIN_POSITIVE);
        let standings = results.iter().map(|(about, group, finish)| Standing {
            id: about.id,
            name: about.name,
            group: group.map(Model::name),
            result: finish.as_ref().map_or("not run".into(), |finish| finish.text.clone()),
            costs: finish.as_ref().map(|finish| finish.costs.clone()).unwrap_or_default(),
            share: end(finish).map_or(0.0, |end| (fraction::float(end) / longest).min(2.0)),
            optimal: finish.as_ref().is_some_and(|finish| finish.optimal),
        });
        standings.collect()
    }
}
