//! What the searches share between the labs of independent tasks and task graphs.
//!
//! A search is an async function, so that it reads like its paper and can still be paused: it awaits
//! [`Journal::iterate`] once an iteration. No runtime is involved; [`solver::Solver`] polls it.

mod course;
mod evolution;
pub mod ga;
pub mod gsa;
pub mod journal;
pub mod run;
pub mod sa;
pub mod solver;
pub mod space;
pub mod tabu;

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use crate::base::parameter::{Parameter, Settings};
use crate::lab::algorithm::Algorithm;
use journal::Journal;

pub type Job = Pin<Box<dyn Future<Output = ()>>>;

/// A search on problems of type `P`.
pub struct Method<P> {
    pub about: &'static Algorithm,
    pub start: fn(Arc<P>, Settings, Rc<Journal>) -> Job,
}

pub const FAMILY: &str = "Searches";
pub const BRAUN: &str = "Braun et al. 2001";
pub const TIES: &str = "Of two equally short schedules, the first is kept.";
pub const SECONDS: Parameter = Parameter::number("seconds", "Seconds", "2");
/// It replays a search exactly, and so overrides the clock.
pub const ITERATIONS: Parameter = Parameter::optional("iterations", "Iterations", "all");
const RANDOM_RUNS: Parameter = Parameter::whole("random-runs", "Random runs", "4", 0, 1000);
const SEEDED_RUNS: Parameter = Parameter::whole("seeded-runs", "Seeded runs", "4", 0, 1000);

/// For each run, whether it starts from the heuristic's schedule. There is at least one run.
fn runs(settings: &Settings) -> Vec<bool> {
    let random = settings.whole(RANDOM_RUNS.name);
    let seeded = settings.whole(SEEDED_RUNS.name);
    (0..random + seeded).map(|run| run >= random).collect()
}
