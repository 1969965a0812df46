//! A run on independent tasks, as the page shows it.

use super::objectives;
use super::picture::{of_stage, pieces};
use super::run::{Run, ending};
use super::stage::Stage;
use crate::base::fraction::{self, Fraction};
use crate::base::slot::Slot;
use crate::base::time::{Ticks, significant};
use crate::figure::classes::Classes;
use crate::figure::gantt::Viewport;
use crate::figure::marks::{Guide, GuideKind};
use crate::figure::scene::{Rect, Scene};
use crate::figure::{curve, overview};
use crate::lab::bound::{Bound, Model};
use crate::lab::colouring::{Basis, Colouring, LARGE};
use crate::lab::terms;
use crate::lab::view::{Cursor, Ending, Frame, LISTED, Listing, Stat, Summary, Surface, Tip, View};
use crate::machines::bound::quick_bound;
use crate::machines::figures::{imbalance_curve, mean_completion, utilisation};
use crate::machines::kinds::{busy, has_types, mean_times, types};
use crate::machines::picture::{self, Piece};
use crate::machines::rules::Value;
use crate::{lab, search};
use std::rc::Rc;

pub struct BagView {
    run: Rc<Run>,
    bound: Bound,
    guarantee: Option<Fraction>,
    makespan: Ticks,
    horizon: f64,
    /// Over the tasks as they start.
    imbalance: Vec<f64>,
    stage: Stage,
    pieces: Vec<Piece>,
    /// Those that the chart was last made of.
    in_view: Vec<Piece>,
    chart: Scene,
    conceals: bool,
    colouring: Colouring,
}

impl BagView {
    pub fn new(run: Rc<Run>, bound: Option<Bound>) -> Self {
        let makespan = run.end();
        let bases = has_types(&run.problem).then_some(Basis::TYPE).into_iter().chain([Basis::TIME]);
        Self {
            colouring: Colouring::new(run.problem.tasks(), bases),
            guarantee: run.guarantee(),
            bound: bound.unwrap_or_else(|| match lab::Run::about(&*run).can.model {
                Model::Preemptive => super::pieces::bound(&run.problem),
                _ => quick_bound(&run.problem).bound(&run.problem),
            }),
            makespan,
            horizon: picture::horizon(&run.problem, makespan),
            imbalance: imbalance_curve(&run.problem, run.slots()),
            run,
            stage: Stage::default(),
            pieces: Vec::new(),
            in_view: Vec::new(),
            chart: Scene::default(),
            conceals: false,
        }
    }
}

impl BagView {
    /// Once the optimum is known: the most that the guarantee allows. Makespans are whole ticks.
    fn ceiling(&self) -> Option<Ticks> {
        Some(
            self.run.problem.scale.count(self.guarantee.filter(|_| self.bound.is_optimum)? * self.bound.time),
        )
    }

    fn horizon(&self) -> f64 {
        self.ceiling().map_or(0.0, |ticks| 1.05 * self.run.problem.scale.float(ticks)).max(self.horizon)
    }
}

impl search::view::Stage for BagView {
    fn bound(&self) -> &Bound {
        &self.bound
    }

    fn present(&mut self, slots: Vec<Slot>, longest: Ticks) {
        self.run = Run::given(self.run.problem.clone(), slots).into();
        (self.makespan, self.horizon) = (self.run.end(), picture::horizon(&self.run.problem, longest));
        self.imbalance = imbalance_curve(&self.run.problem, self.run.slots());
    }
}

impl View for BagView {
    fn summary(&self) -> Summary {
        let promise = |ratio| {
            format!("On these equal machines it is never above {} times the optimum.", fraction::show(ratio))
        };
        let unpaid =
            self.run.overheads(self.run.slots()).next().map(|_| "The optimum pays no overhead.".into());
        Summary {
            ending: Some(Ending::new(Some(self.run.problem.scale.value(self.makespan)), &self.bound)),
            remarks: self.guarantee.map(promise).into_iter().chain(unpaid).collect(),
            ..Summary::new(
                lab::Run::about(&*self.run),
                self.run.steps(),
                picture::rows(&self.run.problem),
                self.horizon(),
            )
        }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        self.bound.tighten(bounds);
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        let step = cursor.step_of(self.run.steps());
        self.conceals = cursor.conceals();
        (self.stage, self.chart) = (self.run.stage(step), Scene::default());
        if cursor.is_plain() || (!self.run.has_reasons() && cursor.step.is_none()) {
            (self.stage.latest, self.stage.ghosts) = (None, Vec::new());
        }
        self.pieces = pieces(&self.run, &self.stage);
        let (problem, slots) = (&self.run.problem, &self.stage.slots);
        let end = ending(slots, &self.stage.transfers);
        let mean = mean_completion(problem, slots).map_or("–".into(), |mean| significant(mean, 4));
        self.colouring.follow(cursor, |basis| match basis {
            Basis::TYPE => Classes::of_kinds(&types(problem)),
            _ => Classes::of_sizes(&mean_times(problem)),
        });
        self.colouring.explained(Frame {
            step,
            has_overview: problem.tasks() > LARGE,
            stats: vec![
                Stat::makespan(problem.scale.show(end)),
                Stat::utilisation(utilisation(problem, slots, end)),
                Stat::of(terms::MEAN_COMPLETION, mean),
            ]
            .into_iter()
            .chain(
                objectives::dated(problem, slots)
                    .into_iter()
                    .map(|(term, value)| Stat::of(term, value.map_or("–".into(), Value::show))),
            )
            .collect(),
            imbalance: significant(self.imbalance[self.stage.settled], 3),
            explanation: self.stage.explanation.take(),
            ..Frame::default()
        })
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        // When zoomed in on many tasks, making their bars costs more than drawing the few that show.
        let ticks = self.horizon() * self.run.problem.scale.per_unit() as f64;
        let [from, to] =
            [viewport.left, viewport.left + viewport.width].map(|share| (share * ticks) as Ticks);
        let is_out = |piece: &Piece| matches!(piece, Piece::Placed { slot, .. } | Piece::Set(slot, _) if slot.end < from || slot.start > to);
        self.in_view.clear();
        self.in_view.extend(self.pieces.iter().filter(|piece| !is_out(piece)));
        let (scale, slots) = (self.run.problem.scale, &self.stage.slots);
        let mut gantt = of_stage(&self.run.problem, self.horizon(), &self.bound, &self.stage, &self.in_view);
        (gantt.marks.outlines, gantt.marks.dues) = (self.run.block_outlines(slots), self.run.dues(slots));
        let guide = |ticks| Guide {
            kind: GuideKind::Guarantee,
            at: scale.float(ticks),
            label: format!("guarantee {}", scale.brief(ticks)),
        };
        gantt.marks.guides.extend(self.ceiling().map(guide));
        self.colouring.paint(&mut gantt, self.in_view.iter().map(|piece| piece.task()));
        self.chart =
            gantt.concealing(self.conceals).scene(surface.width, surface.height, viewport, surface.palette());
        &self.chart
    }

    fn overview(&self, surface: Surface) -> Option<Scene> {
        let all = busy(&self.run.problem, self.run.slots());
        Some(overview::scene(all, self.horizon(), surface.width, surface.height, surface.palette()))
    }

    fn curve(&self, surface: Surface) -> Scene {
        let along = if self.run.record.rounds.is_empty() { "Step" } else { "Task" };
        curve::scene(
            &self.imbalance,
            self.stage.settled,
            along,
            surface.width,
            surface.height,
            surface.palette(),
        )
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let piece = self.in_view[self.chart.target_at(x, y)?];
        Some(Tip::new(piece.describe(&self.run.problem), piece.task()))
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        self.chart.rects_where(
            |index| matches!(self.in_view[index], Piece::Placed { slot, .. } | Piece::Set(slot, _) if slot.task == task),
        )
    }

    fn colour(&self, task: usize) -> Option<String> {
        let own = || picture::colour(&self.run.problem, task);
        (task < self.run.problem.tasks()).then(|| self.colouring.of(task).unwrap_or_else(own).to_string())
    }

    fn listing(&self) -> Listing {
        let problem = &self.run.problem;
        let row = |step: usize| {
            let Slot { task, machine, start, end } = self.stage.slots[step - 1];
            let [start, end] = [start, end].map(|ticks| problem.scale.show(ticks));
            let (name, machine) = (problem.task_name(task).into(), problem.machine_name(machine).into());
            (
                Some(task),
                vec![name, step.to_string(), machine, start, end, significant(self.imbalance[step], 3)],
            )
        };
        Listing {
            caption: Listing::latest(self.stage.settled, "steps"),
            headings: vec!["Task", "Step", "Machine", "Start", "End", "Imbalance"],
            rows: (self.stage.settled.saturating_sub(LISTED) + 1..=self.stage.settled).map(row).collect(),
        }
    }
}
