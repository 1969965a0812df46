//! A finished run as the page shows it: figures, words and pictures for any step.

use serde::Serialize;
use tsify::Tsify;

use crate::bag::bound::{Bound, lower_bound};
use crate::bag::figures::{imbalance_curve, mean_completion, utilisation};
use crate::bag::picture::{self, Piece};
use crate::bag::run::Run;
use crate::explanation::{Explanation, Sentence};
use crate::figure::curve;
use crate::figure::gantt::Viewport;
use crate::figure::palette::Palette;
use crate::figure::scene::{Rect, Scene};
use crate::gap::{Gap, gap};
use crate::schedule::{Slot, makespan};
use crate::time::significant;

/// How many of the latest steps the chart's table lists.
const LISTED_STEPS: usize = 200;

pub struct View {
    run: Run,
    bound: Bound,
    imbalance: Vec<f64>,
    /// The step whose ghosts are known, with them.
    ghosts: (usize, Vec<Slot>),
    /// The chart as last laid out, for pointing at.
    chart: Scene,
    pieces: Vec<Piece>,
}

/// The finished run.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub algorithm: &'static str,
    pub steps: usize,
    pub rows: usize,
    pub makespan: String,
    /// "optimal", or how far above it the makespan can be.
    pub gap: String,
    pub optimal: bool,
    pub bound_reason: Sentence,
}

/// The run after some steps.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub step: usize,
    pub makespan: String,
    pub utilisation: String,
    pub mean_completion: String,
    pub imbalance: String,
    pub explanation: Option<Explanation>,
}

#[derive(Serialize, Tsify)]
pub struct Tip {
    pub heading: String,
    pub detail: String,
    pub task: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct StepRow {
    pub step: usize,
    pub task: usize,
    /// Task, machine, start, end and imbalance.
    pub cells: [String; 5],
}

impl View {
    pub fn new(run: Run) -> Self {
        let (bound, imbalance) = (lower_bound(&run.problem), imbalance_curve(&run.problem, run.slots()));
        Self { run, bound, imbalance, ghosts: (0, Vec::new()), chart: Scene::default(), pieces: Vec::new() }
    }

    fn within_run(&self, step: usize) -> usize {
        step.min(self.run.slots().len())
    }

    pub fn summary(&self) -> Summary {
        let gap = gap(self.run.makespan(), self.bound.time);
        Summary {
            algorithm: self.run.heuristic.about.id,
            steps: self.run.slots().len(),
            rows: self.run.problem.machines(),
            makespan: self.run.problem.scale.brief(self.run.makespan()),
            optimal: gap == Gap::Optimal,
            gap: match gap {
                Gap::Optimal => "optimal".into(),
                Gap::AtMost(percent) => percent,
                Gap::Unbounded => "–".into(),
            },
            bound_reason: self.bound.reason.clone(),
        }
    }

    pub fn frame(&mut self, step: usize) -> Frame {
        let step = self.within_run(step);
        let (ghosts, explanation) = self.run.explain(step).map(|why| (why.ghosts, why.explanation)).unzip();
        self.ghosts = (step, ghosts.unwrap_or_default());
        let (problem, slots) = (&self.run.problem, &self.run.slots()[..step]);
        Frame {
            step,
            makespan: problem.scale.show(makespan(slots)),
            utilisation: utilisation(problem, slots)
                .map_or("–".into(), |share| format!("{:.0}%", share * 100.0)),
            mean_completion: mean_completion(problem, slots)
                .map_or("–".into(), |mean| significant(mean, 4)),
            imbalance: significant(self.imbalance[step], 3),
            explanation,
        }
    }

    pub fn gantt(
        &mut self,
        step: usize,
        width: f64,
        height: f64,
        viewport: Viewport,
        palette: &Palette,
    ) -> &Scene {
        let step = self.within_run(step);
        if self.ghosts.0 != step {
            self.frame(step);
        }
        self.pieces = picture::pieces(&self.run, step, &self.ghosts.1);
        let gantt = picture::gantt(&self.run, self.bound.time, &self.pieces, Some(step));
        self.chart = gantt.scene(width, height, viewport, palette);
        &self.chart
    }

    pub fn curve(&self, step: usize, width: f64, height: f64, palette: &Palette) -> Scene {
        curve::scene(&self.imbalance, self.within_run(step), width, height, palette)
    }

    pub fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let piece = self.pieces[self.chart.target_at(x, y)?];
        let [heading, detail] = piece.describe(&self.run.problem);
        Some(Tip { heading, detail, task: piece.task() })
    }

    /// Where the task's bar is, if it is placed and in view.
    pub fn bar_of(&self, task: usize) -> Option<Rect> {
        let is_its =
            |index: usize| matches!(self.pieces[index], Piece::Placed { slot, .. } if slot.task == task);
        self.chart.targets.iter().find(|&&(_, index)| is_its(index)).map(|&(rect, _)| rect)
    }

    pub fn colour(&self, task: usize) -> Option<String> {
        (task < self.run.problem.tasks()).then(|| picture::colour(&self.run.problem, task).to_string())
    }

    /// What the chart and the curve show, as a table.
    pub fn step_rows(&self, step: usize) -> Vec<StepRow> {
        let (problem, last) = (&self.run.problem, self.within_run(step));
        let row = |step: usize| {
            let Slot { task, machine, start, end } = self.run.slots()[step - 1];
            let [start, end] = [start, end].map(|ticks| problem.scale.show(ticks));
            let imbalance = significant(self.imbalance[step], 3);
            let cells =
                [problem.task_name(task).into(), problem.machine_name(machine).into(), start, end, imbalance];
            StepRow { step, task, cells }
        };
        (last.saturating_sub(LISTED_STEPS) + 1..=last).map(row).collect()
    }
}
