//! A lab's heuristics together with its searches, and what they prove between them.

use crate::ordering::OrderBy;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Proof, Runs};
use crate::bag::bound::{Bound, priced_bound};
use crate::bag::prices::Prices;
use crate::catalog::{self, search_with};
use crate::figure::convergence::Convergence;
use crate::lab::Problem;
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::{Given, Settings};
use crate::search::run::{Record, Setup, Solver};
use crate::search::space::Space;
use crate::time::Ticks;

/// Up to these many tasks and machines, `best` starts unasked, and so do the other searches.
const CLASS_SIZED: (usize, usize) = (30, 16);
const SMALL: (usize, usize) = (16, 8);

pub struct Searched {
    problem: Problem,
    space: Arc<dyn Space>,
    heuristics: Box<dyn Runs>,
    /// Only one is kept unfinished.
    running: Option<(Setup, Solver)>,
    done: BTreeMap<&'static str, (Settings, Record)>,
    prices: Option<Prices>,
    /// Once the prices have settled.
    bound: Option<Bound>,
    seed: Option<(&'static str, Ticks)>,
}

impl Searched {
    pub fn new(problem: Problem, space: Arc<dyn Space>, heuristics: Box<dyn Runs>) -> Self {
        Self {
            problem,
            space,
            heuristics,
            running: None,
            done: BTreeMap::new(),
            prices: None,
            bound: None,
            seed: None,
        }
    }

    fn seed(&mut self) -> (&'static str, Ticks) {
        *self.seed.get_or_insert_with(|| {
            let (name, plan) = self.space.seed();
            (name, plan.makespan)
        })
    }

    fn finish(&mut self) {
        let Some((setup, solver)) = self.running.take() else { return };
        let record = solver.record();
        if let (Some(bound), Some(best)) =
            (&mut self.bound, record.improvements.last().filter(|_| record.is_proved))
        {
            *bound = bound.clone().searched(self.space.table(), best.plan.makespan);
        }
        self.done.insert(setup.about.id, (setup.settings, record));
    }

    fn end(&mut self, id: &str) -> Option<Finish> {
        let Some((_, record)) = self.done.get(id) else { return self.heuristics.result(id) };
        let end = record.improvements.last().map_or(0, |best| best.plan.makespan);
        Some(Finish::at(Some(self.space.table().scale.value(end)), false))
    }
}

impl Runs for Searched {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        let Some(setup) = search_with(&self.problem, id, given)? else {
            return self.heuristics.is_quick(id, given);
        };
        self.done.retain(|&other, (used, _)| other != id || *used == setup.settings);
        let (table, (tasks, machines)) =
            (self.space.table(), if setup.about.id == "best" { CLASS_SIZED } else { SMALL });
        Ok(table.tasks() <= tasks && table.machines() <= machines)
    }

    fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>> {
        let Some(setup) = search_with(&self.problem, id, given)? else {
            return self.heuristics.advance(id, given, elapsed);
        };
        if self.done.get(setup.about.id).is_some_and(|(used, _)| *used == setup.settings) {
            return Ok(None);
        }
        // The convergence curve is drawn against the bound, so that comes first.
        if self.prove() {
            return Ok(Some(0.0));
        }
        self.done.remove(setup.about.id);
        self.running
            .take_if(|(other, _)| other.about.id != setup.about.id || other.settings != setup.settings);
        let (_, solver) = self.running.get_or_insert_with(|| (setup.clone(), Solver::new(&setup)));
        let progress = solver.advance(elapsed);
        if progress.is_none() {
            self.finish();
        }
        Ok(progress)
    }

    fn stop(&mut self, id: &str) {
        if self.running.as_ref().is_some_and(|(setup, _)| setup.about.id == id) {
            self.finish();
        }
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        let seed = self.done.contains_key(id).then(|| self.seed());
        match self.done.get(id) {
            Some((_, record)) => Some(pack(&(record, seed?))),
            None => self.heuristics.packed(id),
        }
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let (finish, scale) = (self.end(id)?, self.space.table().scale);
        Some(Finish {
            optimal: self.bound.as_ref().is_some_and(|bound| finish.rank == Some(scale.value(bound.time))),
            ..finish
        })
    }

    fn prove(&mut self) -> bool {
        if self.bound.is_some() {
            return false;
        }
        let table = self.space.table();
        let prices = self.prices.get_or_insert_with(|| Prices::new(table));
        if !prices.advance(table) {
            (self.bound, self.prices) = (Some(priced_bound(table, prices, self.space.quick_bound())), None);
        }
        self.bound.is_none()
    }

    fn proof(&mut self) -> Option<Proof> {
        let (bound, mut ids) = (self.bound.clone()?, catalog::algorithms(self.problem.document().kind()));
        ids.order_by(|about| about.id != "best");
        let meets = |id: &&str| *id != "duplication" && self.result(id).is_some_and(|finish| finish.optimal);
        let optimal_by = ids.into_iter().map(|about| about.id).find(meets).map(String::from);
        Some(Proof {
            bound: Bound { is_optimum: optimal_by.is_some(), ..bound },
            optimal_by,
            scale: self.space.table().scale,
        })
    }

    fn convergence(&mut self) -> Option<Convergence> {
        let bound = self.running.as_ref().and(self.bound.as_ref())?;
        let references = [(bound.noun(), bound.time), self.seed()];
        Some(self.running.as_ref()?.1.convergence(&*self.space, references))
    }
}
