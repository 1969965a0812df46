//! Each lab's runs on one problem, behind one interface.

mod bag;
mod balance;
mod cube;
mod graph;

use crate::cube::method::Model;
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
    /// Results are ranked only within a group.
    fn group(&self, _id: &str) -> Option<Model> {
        None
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
    match problem {
        Problem::Bag(problem) => Box::new(bag::BagRuns::new(problem)),
        Problem::Graph(problem) => Box::new(graph::GraphRuns::new(problem)),
        Problem::Cube(problem) => Box::new(cube::CubeRuns::new(problem)),
        Problem::Balance(problem) => Box::new(balance::BalanceRuns::new(problem)),
    }
}
