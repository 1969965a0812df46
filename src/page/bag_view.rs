//! A run on independent tasks, as the page shows it.

use super::view::{Cursor, Ending, Frame, LISTED, Listing, Stat, Summary, Surface, Tip, View};
use crate::bag::bound::{Bound, lower_bound};
use crate::bag::figures::{imbalance_curve, mean_completion, utilisation};
use crate::bag::picture::{self, Piece};
use crate::bag::run::Run;
use crate::figure::curve;
use crate::figure::gantt::Viewport;
use crate::figure::scene::{Rect, Scene};
use crate::schedule::{Slot, makespan};
use crate::time::significant;

pub struct BagView {
    run: Run,
    bound: Bound,
    imbalance: Vec<f64>,
    step: usize,
    pieces: Vec<Piece>,
    chart: Scene,
}

impl BagView {
    pub fn new(run: Run) -> Self {
        let (bound, imbalance) = (lower_bound(&run.problem), imbalance_curve(&run.problem, run.slots()));
        Self { run, bound, imbalance, step: 0, pieces: Vec::new(), chart: Scene::default() }
    }
}

impl View for BagView {
    fn summary(&self) -> Summary {
        let (scale, makespan) = (self.run.problem.scale, self.run.makespan());
        Summary {
            ending: Some(Ending::new(
                Some(scale.value(makespan)),
                scale.value(self.bound.time),
                self.bound.reason.clone(),
            )),
            ..Summary::new(
                &self.run.heuristic.about,
                self.run.slots().len(),
                self.run.problem.machines(),
                picture::horizon(&self.run.problem, makespan),
            )
        }
    }

    fn seek(&mut self, cursor: Cursor) -> Frame {
        let step = cursor.step_of(self.run.slots().len());
        let (ghosts, explanation) = self.run.explain(step).map(|why| (why.ghosts, why.explanation)).unzip();
        (self.step, self.chart) = (step, Scene::default());
        self.pieces = picture::pieces(&self.run, step, &ghosts.unwrap_or_default());
        let (problem, slots) = (&self.run.problem, &self.run.slots()[..step]);
        let mean = mean_completion(problem, slots).map_or("–".into(), |mean| significant(mean, 4));
        Frame {
            step,
            stats: vec![
                Stat::makespan(problem.scale.show(makespan(slots))),
                Stat::utilisation(utilisation(problem, slots)),
                Stat::new("Mean completion", "The average of the times at which the tasks end.", mean),
            ],
            imbalance: significant(self.imbalance[step], 3),
            explanation,
            starts_at: slots.last().map_or(0.0, |slot| problem.scale.float(slot.start)),
            ..Frame::default()
        }
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        let gantt = picture::of_run(&self.run, self.bound.time, &self.pieces, Some(self.step));
        self.chart = gantt.scene(surface.width, surface.height, viewport, surface.palette());
        &self.chart
    }

    fn curve(&self, surface: Surface) -> Scene {
        curve::scene(&self.imbalance, self.step, "Step", surface.width, surface.height, surface.palette())
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let piece = self.pieces[self.chart.target_at(x, y)?];
        Some(Tip::new(piece.describe(&self.run.problem), piece.task()))
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        self.chart.rects_where(
            |index| matches!(self.pieces[index], Piece::Placed { slot, .. } if slot.task == task),
        )
    }

    fn colour(&self, task: usize) -> Option<String> {
        (task < self.run.problem.tasks()).then(|| picture::colour(&self.run.problem, task).to_string())
    }

    fn listing(&self) -> Listing {
        let problem = &self.run.problem;
        let row = |step: usize| {
            let Slot { task, machine, start, end } = self.run.slots()[step - 1];
            let [start, end] = [start, end].map(|ticks| problem.scale.show(ticks));
            let (name, machine) = (problem.task_name(task).into(), problem.machine_name(machine).into());
            (
                Some(task),
                vec![name, step.to_string(), machine, start, end, significant(self.imbalance[step], 3)],
            )
        };
        Listing {
            caption: Listing::latest(self.step, "steps"),
            headings: &["Task", "Step", "Machine", "Start", "End", "Imbalance"],
            rows: (self.step.saturating_sub(LISTED) + 1..=self.step).map(row).collect(),
        }
    }
}
