//! A search as the page steps through it: one whole schedule at a time, beside the curve or the tree.

use std::sync::Arc;

use super::run::SearchRun;
use crate::base::explanation::say;
use crate::base::slot::{Slot, makespan};
use crate::figure::scene::Scene;
use crate::figure::tree::{self, Node};
use crate::lab;
use crate::lab::bound::Bound;
use crate::lab::view::{Cursor, Preliminaries, Snapshot, Summary, Surface};
use crate::timetable::stepper::{Course, Stepper};

pub struct SearchCourse {
    run: Arc<SearchRun>,
    /// This is the lab's own summary of the best schedule.
    of_best: Summary,
    moves: usize,
    /// This improvement is on show, unless a move is.
    step: Option<usize>,
    tree: Vec<Node>,
}

impl SearchRun {
    /// The axis stays still, unless the start is so long that the result would be a sliver.
    pub fn stepper_of(&self, slots: Vec<Slot>) -> Box<dyn Stepper> {
        let end = |step| self.plan(step).map_or(0, |plan| plan.makespan);
        let longest = end(1).min(3 * end(self.record.improvements.len()) / 2).max(makespan(&slots));
        self.setup.space.clone().stepper(slots, longest)
    }
}

impl SearchCourse {
    pub fn new(run: Arc<SearchRun>, best: &dyn Stepper) -> Self {
        Self { of_best: best.summary(None), moves: run.moves(), run, step: None, tree: Vec::new() }
    }
}

impl Course for SearchCourse {
    fn summary(&self) -> Summary {
        let steps = self.run.record.improvements.len();
        Summary {
            algorithm: self.run.setup.about.id,
            steps,
            phase: (self.moves > 0).then_some(Preliminaries {
                leads_on: false,
                name: "Moves",
                step_name: "Move",
                steps: self.moves,
                then: "Improvements",
            }),
            opening: match steps {
                0 => self.of_best.opening.clone(),
                _ => say("The search has not begun. Step forward, or press Play.", []),
            },
            ..self.of_best.clone()
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> (Box<dyn Stepper>, Snapshot) {
        let is_move = cursor.ranks && self.moves > 0;
        let step = cursor.step_of(if is_move { self.moves } else { self.run.record.improvements.len() });
        let (slots, explanation, tree) = match is_move.then(|| self.run.tell(step)) {
            Some(Some(told)) => (told.slots, Some(told.explanation), told.tree),
            Some(None) => Default::default(),
            None => (self.run.slots(step), lab::Run::explain(&*self.run, step), Vec::new()),
        };
        self.step = (!is_move).then_some(step);
        self.tree = tree;
        let has_course = (!is_move && step > 0) || !self.tree.is_empty();
        (self.run.stepper_of(slots), Snapshot { step, explanation, has_course, ..Snapshot::default() })
    }

    fn draw(&self, bound: &Bound, surface: Surface) -> Option<Scene> {
        let Surface { width, height, .. } = surface;
        let name = |task| self.run.setup.space.table().task_name(task).into();
        match self.step {
            Some(step) => Some(self.run.convergence(bound).scene(step, width, height, surface.palette())),
            None if self.tree.is_empty() => None,
            None => Some(tree::scene(&self.tree, &name, width, height, surface.palette())),
        }
    }
}
