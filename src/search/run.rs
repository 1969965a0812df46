//! Running a search in bursts, and reading the record that it leaves.

use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Waker};

use serde::{Deserialize, Serialize};

use super::journal::{Improvement, Journal, Told};
use super::space::{Plan, Space};
use super::{ITERATIONS, Job, Method, RANDOM_RUNS, SECONDS, SEEDED_RUNS};
use crate::algorithm::Algorithm;
use crate::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, plain, say, strong, window,
};
use crate::figure::convergence::Convergence;
use crate::message::{Result, counted, refuse};
use crate::parameter::{Given, Settings};
use crate::schedule::Slot;
use crate::time::Ticks;

/// Single moves can be stepped up to this size, and this far.
const SMALL: (usize, usize) = (16, 8);
const MOST_MOVES: usize = 2000;
const MOST_GENES: usize = 50_000_000;

/// A search with its problem and settings: all that fixes its course.
#[derive(Clone)]
pub struct Setup {
    pub about: &'static Algorithm,
    pub settings: Settings,
    pub space: Arc<dyn Space>,
    start: Rc<dyn Fn(Rc<Journal>) -> Job>,
}

pub fn settings(about: &Algorithm, given: &Given) -> Result<Settings> {
    let settings = Settings::new(about.name, about.parameters, given)?;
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

impl Setup {
    pub fn new<P: Space + 'static>(problem: &Arc<P>, method: &Method<P>, given: &Given) -> Result<Self> {
        let (about, start, table) = (method.about, method.start, problem.table());
        let settings = settings(about, given)?;
        if table.grid.has_transfers || table.planning.is_some() {
            refuse!("{} cannot account for files or replanning. The greedy rules can.", about.name);
        }
        if about.has("population") && settings.whole("population") > MOST_GENES / table.tasks().max(1) {
            refuse!("population × tasks is more than the limit of 50 million.");
        }
        let (own, chosen) = (problem.clone(), settings.clone());
        let start = Rc::new(move |journal| start(own.clone(), chosen.clone(), journal));
        Ok(Self { about, settings, space: problem.clone(), start })
    }

    /// Replays the first `moves`, as far as `iterations`.
    fn replay(&self, iterations: u64, moves: usize) -> Rc<Journal> {
        let mut solver = Solver::with(self, Journal::new(Some(iterations), Some(moves)));
        while solver.journal.moves.get() < moves && solver.advance(0.0).is_some() {}
        solver.journal
    }

    pub fn solve(&self, mut tick: impl FnMut(f64) -> f64) -> Record {
        let (mut solver, mut progress) = (Solver::new(self), 0.0);
        while let Some(further) = solver.advance(tick(progress)) {
            progress = further;
        }
        solver.record()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Empty only if there are no tasks.
    pub improvements: Vec<Improvement>,
    found: usize,
    pub iterations: u64,
    pub is_proved: bool,
    remark: Option<String>,
}

pub struct Solver {
    job: Option<Job>,
    journal: Rc<Journal>,
    seconds: f64,
}

impl Solver {
    pub fn new(setup: &Setup) -> Self {
        let limit = setup.settings.number(ITERATIONS.name).map(|count| count.to_float() as u64);
        Self::with(setup, Journal::new(limit, None))
    }

    fn with(setup: &Setup, journal: Journal) -> Self {
        let is_timed = journal.most_iterations.is_none() && setup.about.has(SECONDS.name);
        let (journal, has_tasks) = (Rc::new(journal), setup.space.table().tasks() > 0);
        Self {
            job: has_tasks.then(|| (setup.start)(journal.clone())),
            journal,
            seconds: if is_timed { setup.settings.float(SECONDS.name) } else { f64::INFINITY },
        }
    }

    /// Works a little, `elapsed` seconds into the search. Returns the progress, or `None` once done.
    pub fn advance(&mut self, elapsed: f64) -> Option<f64> {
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

    pub fn convergence(&self, space: &dyn Space, references: References) -> Convergence {
        convergence(space, &self.journal.improvements.borrow(), self.journal.iterations.get(), references)
    }

    /// Ends the search, keeping its best.
    pub fn record(self) -> Record {
        let iterations = self.journal.iterations.get();
        let stopped = format!("The search stopped after {}.", counted(iterations as usize, "iteration"));
        Record {
            improvements: self.journal.improvements.take(),
            found: self.journal.found.get(),
            iterations,
            is_proved: self.journal.is_proved.get(),
            remark: self.job.map_or(self.journal.remark.take(), |_| Some(stopped)),
        }
    }
}

/// What a convergence curve is drawn against: the bound and a heuristic, each with its name.
pub type References<'a> = [(&'a str, Ticks); 2];

pub fn convergence(
    space: &dyn Space,
    found: &[Improvement],
    iterations: u64,
    lines: References,
) -> Convergence {
    let scale = space.table().scale;
    let [bound, heuristic] =
        lines.map(|(name, time)| (format!("{name} {}", scale.brief(time)), scale.float(time)));
    let points = found.iter().map(|each| (each.iteration as f64, scale.float(each.plan.makespan)));
    Convergence { points: points.collect(), iterations: iterations as f64, heuristic, bound }
}

pub struct Run {
    pub setup: Setup,
    pub record: Record,
}

impl Run {
    /// The best plan after `step` improvements.
    pub fn plan(&self, step: usize) -> Option<&Plan> {
        Some(&self.record.improvements.get(step.checked_sub(1)?)?.plan)
    }

    /// Of the best plan.
    pub fn slots(&self) -> Vec<Slot> {
        self.record.improvements.last().map(|best| self.setup.space.slots(&best.plan)).unwrap_or_default()
    }

    /// How many single moves can be stepped.
    pub fn moves(&self) -> usize {
        let table = self.setup.space.table();
        if table.tasks() > SMALL.0 || table.machines() > SMALL.1 || self.setup.about.has(SECONDS.name) {
            return 0;
        }
        self.setup.replay(self.record.iterations, MOST_MOVES).moves.get().min(MOST_MOVES)
    }

    /// Counted from 1.
    pub fn tell(&self, step: usize) -> Option<Told> {
        self.setup.replay(self.record.iterations, step).told.take()
    }

    /// Explains the last of `step` improvements; `None` where there is no such step.
    pub fn explain(&self, step: usize) -> Option<Explanation> {
        let (record, scale) = (&self.record, self.setup.space.table().scale);
        let so_far = record.improvements.get(..step)?;
        let ((now, earlier), last_line) = (so_far.split_last()?, self.setup.about.pseudocode.len() - 1);
        let [how, end] = [plain(&now.how), strong(scale.show(now.plan.makespan))];
        let (line, sentence) = match earlier.last() {
            None if now.iteration == 0 => {
                (0, say("The search starts from {}, which ends at {}.", [how, end]))
            }
            None => (last_line, say("The result is {}, which ends at {}.", [how, end])),
            Some(before) => {
                let phrases = [plain(now.iteration), how, end, plain(scale.show(before.plan.makespan))];
                (last_line, say("At iteration {}, {} ends at {} instead of {}.", phrases))
            }
        };
        let (shown, caption) = window("Found so far", step, step - 1);
        let rows = shown.map(|index| {
            let mark = if index + 1 == step { Mark::Winner } else { Mark::Plain };
            let end = Figure::new(scale.brief(so_far[index].plan.makespan)).marked(mark);
            Candidate { heading: Heading::new(&so_far[index].iteration.to_string()), cells: vec![end] }
        });
        let table = Candidates {
            caption,
            corner: "Iteration",
            columns: vec![Heading::new("Ends at")],
            rows: rows.collect(),
        };
        let mut explanation = Explanation::new(line, sentence, table);
        if step == record.improvements.len() {
            let thinned = (record.found > step)
                .then(|| format!("Of its {} improvements, {step} are kept.", record.found));
            let remarks = record.remark.iter().chain(&thinned);
            explanation.remarks.extend(remarks.map(|remark| say("{}", [plain(remark)])));
        }
        Some(explanation)
    }
}
