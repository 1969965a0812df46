//! Each lab's runs on one problem, behind one interface.

mod bag;
mod balance;
mod cube;
mod graph;
mod searched;

use crate::time::Scale;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bag::bound::Bound;
use crate::cube::method::Model;
use crate::figure::convergence::Convergence;
use crate::fraction::{self, Fraction};
use crate::lab::Problem;
use crate::message::Result;
use crate::parameter::Given;

/// Each algorithm's latest is kept, finished or not.
pub trait Runs {
    /// It may forget a run that was made with other parameters.
    fn is_quick(&mut self, id: &str, given: &Given) -> Result<bool>;
    fn advance(&mut self, id: &str, given: &Given, elapsed: f64) -> Result<Option<f64>>;
    fn stop(&mut self, _id: &str) {}
    fn packed(&mut self, id: &str) -> Option<Vec<u8>>;
    fn result(&mut self, id: &str) -> Option<Finish>;
    /// Works a little on a strong bound. Returns false once that is done.
    fn prove(&mut self) -> bool {
        false
    }
    fn proof(&mut self) -> Option<Proof> {
        None
    }
    /// Of the search under way.
    fn convergence(&mut self) -> Option<Convergence> {
        None
    }
    /// Results are ranked only within a group.
    fn group(&self, _id: &str) -> Option<Model> {
        None
    }
}

/// A bound, and an algorithm that meets it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Proof {
    pub bound: Bound,
    pub optimal_by: Option<String>,
    /// Of the bound's ticks.
    pub scale: Scale,
}

impl Proof {
    pub fn new(bound: Bound, scale: Scale) -> Self {
        Self { bound, optimal_by: None, scale }
    }

    /// Another program's schedule may count in finer ticks.
    pub fn in_ticks_of(mut self, scale: Scale) -> Self {
        self.bound.time *= scale.per_unit() / self.scale.per_unit();
        Self { scale, ..self }
    }
}

pub struct Finish {
    /// Less is better. `None` where a deadline was missed.
    pub rank: Option<Fraction>,
    pub text: String,
    pub optimal: bool,
    /// What else the result should be read with.
    pub costs: Vec<String>,
}

impl Finish {
    fn at(makespan: Option<Fraction>, optimal: bool) -> Self {
        Self {
            rank: makespan,
            text: makespan.map_or("too late".into(), fraction::brief),
            optimal,
            costs: Vec::new(),
        }
    }
}

pub fn on(problem: Problem) -> Box<dyn Runs> {
    match problem.clone() {
        Problem::Bag(own) => {
            Box::new(searched::Searched::new(problem, own.clone(), Box::new(bag::BagRuns::new(own))))
        }
        Problem::Graph(own) => Box::new(searched::Searched::new(
            problem,
            Arc::new(own.clone()),
            Box::new(graph::GraphRuns::new(own)),
        )),
        Problem::Cube(problem) => Box::new(cube::CubeRuns::new(problem)),
        Problem::Balance(problem) => Box::new(balance::BalanceRuns::new(problem)),
    }
}
