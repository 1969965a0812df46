use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Finish, Runs};
use crate::balance::figures::Measure;
use crate::balance::problem::Problem;
use crate::balance::run::{Run, Solver};
use crate::catalog;
use crate::message::Result;
use crate::packing::pack;
use crate::parameter::Given;

/// In simulated tasks: a few tenths of a second.
const QUICK: f64 = 2.5e6;

pub struct BalanceRuns {
    problem: Arc<Problem>,
    /// Only one is kept unfinished, since it may hold long queues.
    solver: Option<Solver>,
    done: BTreeMap<&'static str, Run>,
}

impl BalanceRuns {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self { problem, solver: None, done: BTreeMap::new() }
    }
}

impl Runs for BalanceRuns {
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool> {
        let setup = catalog::setup(&self.problem, id, given)?;
        self.done.retain(|&other, run| other != id || run.setup.settings == setup.settings);
        Ok(setup.work() <= QUICK)
    }

    fn advance(&mut self, id: &str, given: &Given, _: f64) -> Result<Option<f64>> {
        let setup = catalog::setup(&self.problem, id, given)?;
        let id = setup.policy.about.id;
        if self.done.get(id).is_some_and(|run| run.setup.settings == setup.settings) {
            return Ok(None);
        }
        self.done.remove(id);
        let kept = self
            .solver
            .take()
            .filter(|kept| kept.setup.policy.about.id == id && kept.setup.settings == setup.settings);
        let mut solver = kept.unwrap_or_else(|| Solver::new(setup));
        let progress = solver.advance()?;
        match progress {
            Some(_) => self.solver = Some(solver),
            None => drop(self.done.insert(id, solver.finish())),
        }
        Ok(progress)
    }

    fn packed(&mut self, id: &str) -> Option<Vec<u8>> {
        self.done.get(id).map(|run| pack(&run.record))
    }

    fn result(&mut self, id: &str) -> Option<Finish> {
        let figure = |measure| Some(self.done.get(id)?.record.figure(measure));
        let response = figure(Measure::Response)?;
        let costs = vec![
            match figure(Measure::Transfers)?.mean {
                moved if self.done.get(id)?.setup.policy.about.addition && self.problem.has_costs() => {
                    format!("{moved:.0}% free")
                }
                moved => format!("{moved:.1}%"),
            },
            format!("{:.2}", figure(Measure::Messages)?.mean),
        ];
        let rank = crate::fraction::Fraction::from((response.mean * 1e15) as i128);
        Some(Finish {
            rank: Some(rank),
            text: crate::estimate::Estimate { half_width: None, ..response }.texts().0,
            optimal: false,
            costs,
        })
    }
}
