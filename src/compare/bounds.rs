//! What is known of one problem's optimum, model by model.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::lab::bound::{Bound, Model, Prover};
use crate::lab::{LabProblem, Run};

pub struct Bounds {
    problem: Arc<dyn LabProblem>,
    known: BTreeMap<Model, Bound>,
    /// It is dropped once it has finished.
    prover: Option<Prover>,
}

impl Bounds {
    pub fn new(problem: Arc<dyn LabProblem>) -> Self {
        Self { prover: problem.clone().prover(), problem, known: BTreeMap::new() }
    }

    /// Finds the strongest bounds that can be had from these runs, without a search.
    pub fn after<'a>(problem: Arc<dyn LabProblem>, runs: impl IntoIterator<Item = &'a Arc<dyn Run>>) -> Self {
        let mut bounds = Self::new(problem);
        runs.into_iter().for_each(|run| bounds.learn(&**run));
        while bounds.advance() {}
        bounds
    }

    /// What a run has proved holds for the others of its model.
    pub fn learn(&mut self, run: &(dyn Run + 'static)) {
        if run.finish().is_proved {
            let known = self.known.remove(&run.about().can.model);
            self.known.extend(self.problem.proved(known, run.makespan()).map(|bound| (bound.model, bound)));
        }
    }

    /// Works a little on a strong bound. Returns false once that is done.
    pub fn advance(&mut self) -> bool {
        if let Some(bound) = self.prover.as_mut().and_then(|prover| prover()) {
            // What holds with copies holds without them too.
            for model in [bound.model, Model::Unbroken] {
                if !self.known.get(&model).is_some_and(|known| known.is_optimum) {
                    self.known.insert(model, Bound { model, ..bound.clone() });
                }
            }
            self.prover = None;
        }
        self.prover.is_some()
    }

    /// Returns `None` where the lab has no bounds.
    pub fn of(&mut self, model: Model) -> Option<&Bound> {
        if !self.known.contains_key(&model) {
            self.known.insert(model, self.problem.bound(model)?);
        }
        self.known.get(&model)
    }
}
