//! A search, as the page shows it: the lab's own view of one schedule at a time, and the search's course.

use super::run::Run;
use crate::base::explanation::say;
use crate::base::slot::{Slot, makespan};
use crate::base::time::Ticks;
use crate::figure::gantt::Viewport;
use crate::figure::scene::{Rect, Scene};
use crate::figure::tree::{self, Node};
use crate::lab;
use crate::lab::bound::Bound;
use crate::lab::gesture::Item;
use crate::lab::view::{Cursor, Frame, Inspection, Lens, Listing, Phase, Summary, Surface, Tip, View};
use std::rc::Rc;

/// A view that can show any schedule in place of its own, on an axis that reaches `longest`.
pub trait Stage: View {
    fn bound(&self) -> &Bound;

    fn present(&mut self, slots: Vec<Slot>, longest: Ticks);
}

pub struct SearchView {
    run: Rc<Run>,
    stage: Box<dyn Stage>,
    /// The lab's, for the best schedule.
    summary: Summary,

    moves: usize,
    /// The improvement on show, unless a move is.
    step: Option<usize>,
    longest: Ticks,
    tree: Vec<Node>,
    course: Scene,
}

impl SearchView {
    pub fn new(run: Rc<Run>, bound: Option<Bound>) -> Self {
        let stage = run.setup.space.clone().stage(run.slots(run.record.improvements.len()), bound);
        Self {
            moves: run.moves(),
            summary: stage.summary(),

            run,
            stage,
            step: None,
            longest: 0,
            tree: Vec::new(),
            course: Scene::default(),
        }
    }

    /// The axis stays still, unless the start is so long that the result would be a sliver.
    fn axis_for(&self, shown: Ticks) -> Ticks {
        let end = |step| self.run.plan(step).map_or(0, |plan| plan.makespan);
        end(1).min(3 * end(self.run.record.improvements.len()) / 2).max(shown)
    }
}

impl View for SearchView {
    fn summary(&self) -> Summary {
        let steps = self.run.record.improvements.len();
        Summary {
            algorithm: self.run.setup.about.id,
            steps,

            phase: (self.moves > 0).then_some(Phase {
                leads_on: false,
                name: "Moves",
                step_name: "Move",
                steps: self.moves,
                then: "Improvements",
            }),

            opening: match steps {
                0 => self.summary.opening.clone(),
                _ => say("The search has not begun. Step forward, or press Play.", []),
            },
            ..self.summary.clone()
        }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        self.stage.tighten(bounds);
        let best = self.run.slots(self.run.record.improvements.len());
        self.stage.present(best, self.longest);
        self.summary = self.stage.summary();
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        let is_move = cursor.ranks && self.moves > 0;
        let step = cursor.step_of(if is_move { self.moves } else { self.run.record.improvements.len() });
        let (slots, explanation);
        (slots, explanation, self.tree) = match is_move.then(|| self.run.tell(step)) {
            Some(Some(told)) => (told.slots, Some(told.explanation), told.tree),
            Some(None) => Default::default(),
            None => (self.run.slots(step), lab::Run::explain(&*self.run, step), Vec::new()),
        };
        (self.step, self.longest) = ((!is_move).then_some(step), self.axis_for(makespan(&slots)));
        self.stage.present(slots, self.longest);
        let frame = self.stage.seek(&Cursor { step: None, ranks: false, ..cursor.clone() });
        Frame { step, explanation, has_course: (!is_move && step > 0) || !self.tree.is_empty(), ..frame }
    }

    fn course(&mut self, surface: Surface) -> Option<&Scene> {
        let Surface { width, height, .. } = surface;
        self.course = match self.step {
            Some(step) => {
                self.run.convergence(self.stage.bound()).scene(step, width, height, surface.palette())
            }
            None if self.tree.is_empty() => return None,
            None => tree::scene(
                &self.tree,
                &|task| self.run.setup.space.table().task_name(task).into(),
                width,
                height,
                surface.palette(),
            ),
        };
        Some(&self.course)
    }

    fn step_at(&self, x: f64) -> Option<usize> {
        self.course.target_at(x, 0.0)
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        self.stage.gantt(surface, viewport)
    }

    fn overview(&self, surface: Surface) -> Option<Scene> {
        self.stage.overview(surface)
    }

    fn curve(&self, surface: Surface) -> Scene {
        self.stage.curve(surface)
    }

    fn diagram(&mut self, surface: Surface, lens: Lens) -> Option<&Scene> {
        self.stage.diagram(surface, lens)
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        self.stage.tip_at(x, y)
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        self.stage.diagram_tip_at(x, y)
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        self.stage.bars_of(task)
    }

    fn nodes_of(&self, task: usize) -> Vec<Rect> {
        self.stage.nodes_of(task)
    }

    fn colour(&self, task: usize) -> Option<String> {
        self.stage.colour(task)
    }

    fn listing(&self) -> Listing {
        self.stage.listing()
    }

    fn by_machine(&self) -> Option<Listing> {
        self.stage.by_machine()
    }

    fn network(&self, surface: Surface) -> Option<Scene> {
        self.stage.network(surface)
    }

    fn inspect(&self, item: Item) -> Option<Inspection> {
        self.stage.inspect(item)
    }
}
