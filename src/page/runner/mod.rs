//! A worker's side of things: it runs algorithms on one problem in short bursts, and keeps their records.

mod ranking;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use ranking::Standing;
use serde::Serialize;

use crate::base::message::Result;
use crate::base::ordering::OrderBy;
use crate::base::parameter::{Parameter, ParameterValues, Settings};
use crate::compare::bounds::Bounds;
use crate::figure::convergence::Convergence;
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Bound;
use crate::lab::entrant::Choice;
use crate::lab::metric::Metric;
use crate::lab::{Document, Problem, Run, Solver};
use crate::labs;

pub struct Runner {
    problem: Problem,
    bounds: Bounds,
    /// Each algorithm's latest.
    attempts: BTreeMap<&'static str, Attempt>,
    /// The one at work.
    solver: Option<Unfinished>,
    /// By algorithm: those that the user stopped, and may go on with.
    stopped: BTreeMap<&'static str, Unfinished>,
    /// The user has taken over some steps of this run.
    changed_run: Option<Arc<dyn Run>>,
}

struct Unfinished {
    about: &'static Algorithm,
    solver: Box<dyn Solver>,
    /// The seconds before it was last stopped, and since.
    spent: [f64; 2],
    was_stopped: bool,
}

struct Attempt {
    name: String,
    changed: String,
    settings: Settings,
    state: RunState,
    /// A search has one even if it was stopped.
    result: Option<Finished>,
}

struct Finished {
    record: Vec<u8>,
    metrics: Vec<Metric>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RunState {
    Waiting,
    Running,
    Stopped,
    Finished,
    Refused,
}

fn changed_parameters(about: &Algorithm, given: &ParameterValues, shared: &[Parameter]) -> String {
    let own = about.parameters.iter().filter(|each| shared.iter().all(|other| other.name != each.name));
    let changed = own.filter(|_| !about.can.is_typed).filter_map(|each| {
        let value = given.get(each.name).filter(|value| value.trim() != each.default)?;
        Some(format!("{} {value}", each.name))
    });
    changed.collect::<Vec<_>>().join(", ")
}

impl Runner {
    /// `changes` come from [`super::editor::Editor::changes`].
    pub fn new(changes: &[u8]) -> Result<Self> {
        Ok(Self::on(Problem::new(labs::unpack(changes, None)?)?))
    }

    fn on(problem: Problem) -> Self {
        Self {
            bounds: Bounds::new(problem.checked.clone()),
            problem,
            attempts: BTreeMap::new(),
            solver: None,
            stopped: BTreeMap::new(),
            changed_run: None,
        }
    }

    pub fn revise(&mut self, changes: &[u8]) -> Result<()> {
        // The old runs go first, to make room.
        *self = Self::on(self.problem.clone());
        *self = Self::on(self.problem.revised(labs::unpack(changes, Some(self.document()))?)?);
        Ok(())
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn document(&self) -> &Document {
        &self.problem.document
    }

    /// It forgets an attempt that was made with other parameters.
    fn attempt(&mut self, choice: &Choice) -> Result<(&'static Algorithm, &mut Attempt)> {
        let (about, settings) = self.problem.lab().choose(&choice.algorithm, &choice.parameters)?;
        if self.attempts.get(about.id).is_some_and(|attempt| attempt.settings != settings) {
            self.attempts.remove(about.id);
            self.solver.take_if(|held| held.about.id == about.id);
            self.stopped.remove(about.id);
        }
        Ok((
            about,
            self.attempts.entry(about.id).or_insert_with(|| Attempt {
                name: about.name_with(&choice.parameters),
                changed: changed_parameters(about, &choice.parameters, self.problem.lab().shared),
                settings,
                state: RunState::Waiting,
                result: None,
            }),
        ))
    }

    fn set_state(&mut self, about: &Algorithm, state: RunState) {
        self.attempts.entry(about.id).and_modify(|attempt| attempt.state = state);
    }

    /// Whether the run may start without being asked for: it is short, or is already done.
    pub fn is_quick(&mut self, choice: &Choice) -> Result<bool> {
        let (about, attempt) = self.attempt(choice)?;
        if attempt.result.is_some() {
            return Ok(true);
        }
        let setup = self
            .problem
            .setup(about.id, &choice.parameters)
            .inspect_err(|_| self.set_state(about, RunState::Refused))?;
        // The search that proved the bound was short, and an exact algorithm only repeats it.
        Ok(setup.is_quick()
            || (about.can.is_exact && self.bounds.of(about.can.model).is_some_and(|bound| bound.is_optimum)))
    }

    /// Starts or continues a run, `elapsed` seconds into it. Returns its progress, or `None` once it is done.
    pub fn advance(&mut self, choice: &Choice, elapsed: f64) -> Result<Option<f64>> {
        let (about, attempt) = self.attempt(choice)?;
        if attempt.result.is_some() {
            return Ok(None);
        }
        // A search's course is drawn against the bound, so that comes first.
        if about.can.has_course && self.prove() {
            return Ok(Some(0.0));
        }
        self.work(about, &choice.parameters, elapsed)
            .inspect_err(|_| self.set_state(about, RunState::Refused))
    }

    fn work(
        &mut self,
        about: &'static Algorithm,
        given: &ParameterValues,
        elapsed: f64,
    ) -> Result<Option<f64>> {
        if let Some(other) = self.solver.take_if(|other| other.about.id != about.id) {
            // A run that was continued has a best that the user has seen.
            if other.was_stopped {
                self.set_aside(other);
            } else {
                self.set_state(other.about, RunState::Waiting);
            }
        }
        let mut own = match self.solver.take().or_else(|| self.stopped.remove(about.id)) {
            Some(own) => own,
            None => Unfinished {
                about,
                solver: self.problem.setup(about.id, given)?.start()?,
                spent: [0.0; 2],
                was_stopped: false,
            },
        };
        own.spent[1] = elapsed;
        let progress = own.solver.advance(own.spent[0] + elapsed)?;
        self.set_state(about, if progress.is_some() { RunState::Running } else { RunState::Finished });
        match progress {
            Some(_) => self.solver = Some(own),
            None => self.keep(&*own.solver.finish()),
        }
        Ok(progress)
    }

    fn keep(&mut self, run: &dyn Run) {
        self.bounds.learn(run);
        let result = Finished { record: run.pack(), metrics: run.metrics() };
        self.attempts.entry(run.about().id).and_modify(|attempt| attempt.result = Some(result));
    }

    /// The run can go on later. Until then, a search's best so far stands for its result.
    pub fn stop(&mut self, id: &str) {
        if let Some(own) = self.solver.take_if(|held| held.about.id == id) {
            self.set_aside(own);
        }
    }

    fn set_aside(&mut self, own: Unfinished) {
        self.set_state(own.about, RunState::Stopped);
        own.solver.best_so_far().inspect(|run| self.keep(&**run));
        let spent = [own.spent.iter().sum(), 0.0];
        self.stopped.insert(own.about.id, Unfinished { spent, was_stopped: true, ..own });
    }

    /// Lets a stopped search be advanced again.
    pub fn resume(&mut self, id: &str) {
        if let Some(attempt) = self.attempts.get_mut(id).filter(|attempt| attempt.state == RunState::Stopped)
        {
            attempt.result = None;
        }
    }

    pub fn state(&self, id: &str) -> RunState {
        self.attempts.get(id).map_or(RunState::Waiting, |attempt| attempt.state)
    }

    /// Works a little on a strong bound. Returns false once that is done.
    pub fn prove(&mut self) -> bool {
        self.bounds.advance()
    }

    /// Of the search under way.
    pub fn convergence(&mut self) -> Option<Convergence> {
        let Unfinished { about, solver, .. } =
            self.solver.as_ref().filter(|held| held.about.can.has_course)?;
        solver.convergence(self.bounds.of(about.can.model)?)
    }

    fn finished(&self, id: &str) -> Option<&Finished> {
        self.attempts.get(id)?.result.as_ref()
    }

    /// For [`crate::lab::Setup::reopen`].
    pub fn record(&self, id: &str) -> Option<Vec<u8>> {
        Some(self.finished(id)?.record.clone())
    }

    /// One for each model that has a result, with an algorithm that meets it.
    pub fn bounds(&mut self) -> Vec<Bound> {
        let lab = self.problem.lab();
        let mut bounds = Vec::<Bound>::new();
        let mut done: Vec<_> = lab
            .all_algorithms()
            .into_iter()
            .filter_map(|about| {
                Some((about, lab.measures[0].among(&self.finished(about.id)?.metrics)?.rank()))
            })
            .collect();
        done.order_by(|(about, _)| (about.can.model, !about.can.is_exact));
        for peers in done.chunk_by(|a, b| a.0.can.model == b.0.can.model) {
            let Some(bound) = self.bounds.of(peers[0].0.can.model) else { continue };
            let meets = peers.iter().find(|(_, end)| *end == Some(bound.time)).map(|peer| peer.0);
            let met_by =
                meets.or(lab.exact(bound.model).filter(|_| bound.is_optimum)).map(|about| about.id.into());
            bounds.push(Bound { is_optimum: met_by.is_some(), met_by, ..bound.clone() });
        }
        bounds
    }
}
