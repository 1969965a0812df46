//! Setting a search up, and running it in bursts.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::OnceLock;
use std::task::{Context, Waker};

use super::journal::{Improvement, Journal};
use super::run::{Record, SearchRun};
use super::space::Space;
use super::{ITERATIONS, Job, Method, RANDOM_RUNS, SECONDS, SEEDED_RUNS};
use crate::base::message::{Result, counted, refuse};
use crate::base::names;
use crate::base::packing::unpack;
use crate::base::parameter::{ParameterValues, Settings};
use crate::base::time::Ticks;
use crate::figure::convergence::Convergence;
use crate::lab;
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Bound;

/// Up to these many tasks and machines an exact search starts unasked.
const CLASS_SIZED: (usize, usize) = (30, 16);
/// Up to these the others do, and single moves can be stepped.
pub const SMALL: (usize, usize) = (16, 8);
const MOST_GENES: usize = 50_000_000;

/// A search with its problem and settings: all that fixes its course.
#[derive(Clone)]
pub struct SearchSetup {
    pub about: &'static Algorithm,
    pub settings: Settings,
    pub space: Arc<dyn Space>,
    start: Arc<dyn Fn(Rc<Journal>) -> Job + Send + Sync>,
}

pub fn settings(about: &Algorithm, given: &ParameterValues) -> Result<Settings> {
    let settings = about.settings(given)?;
    if about.has(RANDOM_RUNS.name) && super::runs(&settings).is_empty() {
        refuse!(
            "{} needs a run: {} and {} cannot both be 0.",
            about.name,
            RANDOM_RUNS.name,
            SEEDED_RUNS.name
        );
    }
    Ok(settings)
}

/// `about` is one of `all`.
pub fn among<P: Space + 'static>(
    all: &[Method<P>],
    problem: &Arc<P>,
    about: &Algorithm,
    settings: Settings,
) -> Result<Box<dyn lab::Setup>> {
    let method = names::find("search", all, |method| method.about.id, about.id)?;
    Ok(Box::new(SearchSetup::new(problem, method, settings)?))
}

impl SearchSetup {
    fn new<P: Space + 'static>(problem: &Arc<P>, method: &Method<P>, settings: Settings) -> Result<Self> {
        let about = method.about;
        let start = method.start;
        let table = problem.table();

        if table.grid.has_transfers || table.planning.is_some() {
            refuse!("{} cannot account for files or replanning. The greedy rules can.", about.name);
        }
        if about.has("population") && settings.whole("population") > MOST_GENES / table.tasks().max(1) {
            refuse!("population × tasks is more than the limit of 50 million.");
        }
        let own = problem.clone();
        let chosen = settings.clone();
        let start = Arc::new(move |journal| start(own.clone(), chosen.clone(), journal));
        Ok(Self { about, settings, space: problem.clone(), start })
    }

    pub fn fits(&self, (tasks, machines): (usize, usize)) -> bool {
        self.space.table().tasks() <= tasks && self.space.table().machines() <= machines
    }

    /// What the course is drawn against.
    pub fn seed(&self) -> (String, Ticks) {
        let (name, plan) = self.space.seed();
        (name.into(), plan.makespan)
    }

    pub fn convergence(
        &self,
        found: &[Improvement],
        iterations: u64,
        bound: &Bound,
        seed: &(String, Ticks),
    ) -> Convergence {
        let scale = self.space.table().scale;
        let lines = [(bound.noun(), scale.count(bound.time)), (&seed.0, seed.1)];
        let [bound, heuristic] =
            lines.map(|(name, time)| (format!("{name} {}", scale.brief(time)), scale.float(time)));
        let points = found.iter().map(|each| (each.iteration as f64, scale.float(each.plan.makespan)));
        Convergence { points: points.collect(), iterations: iterations as f64, heuristic, bound }
    }

    /// Replays the first `moves`, as far as `iterations`.
    pub fn replay(&self, iterations: u64, moves: usize) -> Rc<Journal> {
        let mut solver = Solver::with(self.clone(), Journal::new(Some(iterations), Some(moves)));
        while solver.journal.moves.get() < moves && solver.poll(0.0).is_some() {}
        solver.journal
    }
}

impl lab::Setup for SearchSetup {
    fn is_quick(&self) -> bool {
        self.fits(if self.about.can.is_exact { CLASS_SIZED } else { SMALL })
    }

    fn start(self: Box<Self>) -> Result<Box<dyn lab::Solver>> {
        let limit = self.settings.number(ITERATIONS.name).map(|count| count.to_float() as u64);
        Ok(Box::new(Solver::with(*self, Journal::new(limit, None))))
    }

    fn reopen(self: Box<Self>, record: &[u8]) -> Result<Arc<dyn lab::Run>> {
        let (record, seed): (Record, (String, Ticks)) = unpack(record)?;
        Ok(Arc::new(SearchRun::new(*self, record, seed.into())))
    }
}

pub struct Solver {
    setup: SearchSetup,
    seed: OnceLock<(String, Ticks)>,
    job: Option<Job>,
    journal: Rc<Journal>,
    seconds: f64,
}

impl Solver {
    fn with(setup: SearchSetup, journal: Journal) -> Self {
        let is_timed = journal.most_iterations.is_none() && setup.about.has(SECONDS.name);
        let journal = Rc::new(journal);
        let has_tasks = setup.space.table().tasks() > 0;
        Self {
            job: has_tasks.then(|| (setup.start)(journal.clone())),
            journal,
            seconds: if is_timed { setup.settings.float(SECONDS.name) } else { f64::INFINITY },
            seed: OnceLock::new(),
            setup,
        }
    }

    fn run(&self, improvements: Vec<Improvement>) -> Arc<dyn lab::Run> {
        let iterations = self.journal.iterations.get();
        let stopped = format!("The search stopped after {}.", counted(iterations as usize, "iteration"));
        let record = Record {
            improvements,
            found: self.journal.found.get(),
            iterations,
            is_proved: self.journal.is_proved.get(),
            remark: if self.job.is_some() { Some(stopped) } else { self.journal.remark.take() },
        };
        Arc::new(SearchRun::new(self.setup.clone(), record, self.seed.clone()))
    }

    /// Works a little, `elapsed` seconds into the search. Returns the progress, or `None` once done.
    fn poll(&mut self, elapsed: f64) -> Option<f64> {
        let journal = &self.journal;
        journal.refuel();
        let has_ended = self.job.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
        if has_ended {
            self.job = None;
        }
        let counted =
            journal.most_iterations.map_or(0.0, |most| journal.iterations.get() as f64 / most as f64);
        let goes_on = !has_ended && !journal.is_at_limit() && elapsed < self.seconds;
        goes_on.then(|| journal.progress.get().max(counted).max(elapsed / self.seconds))
    }
}

impl lab::Solver for Solver {
    fn advance(&mut self, elapsed: f64) -> Result<Option<f64>> {
        Ok(self.poll(elapsed))
    }

    fn finish(self: Box<Self>) -> Arc<dyn lab::Run> {
        self.run(self.journal.improvements.take())
    }

    fn best_so_far(&self) -> Option<Arc<dyn lab::Run>> {
        Some(self.run(self.journal.improvements.borrow().clone()))
    }

    fn convergence(&self, bound: &Bound) -> Option<Convergence> {
        let found = self.journal.improvements.borrow();
        let seed = self.seed.get_or_init(|| self.setup.seed());
        Some(self.setup.convergence(&found, self.journal.iterations.get(), bound, seed))
    }
}
