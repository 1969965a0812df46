//! A run on independent tasks, at the step that the page shows.

use std::sync::Arc;

use super::objectives;
use super::picture::{of_stage, pieces};
use super::run::{BagRun, ending};
use super::stage::Stage;
use crate::base::fraction::{self, Fraction};
use crate::base::time::Ticks;
use crate::figure::classes::Classes;
use crate::figure::gantt::Gantt;
use crate::figure::marks::{Guide, GuideKind};
use crate::lab::bound::Bound;
use crate::lab::gesture::Knob;
use crate::lab::timetable::Timetable;
use crate::lab::view::{Cursor, Snapshot, Summary};
use crate::lab::{self, Schedule};
use crate::machines::dials::ready_times;
use crate::machines::kinds::{has_types, mean_times, types};
use crate::machines::picture::{self, Piece};
use crate::timetable::colouring::{Basis, Colouring};
use crate::timetable::stepper::{ChartSetting, Imbalance, Stepper};

pub struct BagStepper {
    run: Arc<BagRun>,
    guarantee: Option<Fraction>,
    horizon: f64,
    imbalance: Vec<f64>,
    step: usize,
    stage: Stage,
    pieces: Vec<Piece>,
    /// The chart was last made of these.
    in_view: Vec<Piece>,
}

impl BagStepper {
    /// The time axis reaches `longest` or the run's own end, whichever is later.
    pub fn new(run: Arc<BagRun>, longest: Ticks) -> Self {
        Self {
            guarantee: run.guarantee(),
            horizon: picture::horizon(&run.problem, run.end().max(longest)),
            imbalance: run.imbalance(),
            run,
            step: 0,
            stage: Stage::default(),
            pieces: Vec::new(),
            in_view: Vec::new(),
        }
    }

    /// Once the optimum is known, the guarantee allows no more than this. Makespans are whole ticks.
    fn ceiling(&self, bound: Option<&Bound>) -> Option<Ticks> {
        // The line would stretch an axis that the true bars need, and it says nothing of them.
        let optimum = bound.filter(|bound| bound.is_optimum && self.run.problem.truth.is_none())?.time;
        Some(self.run.problem.scale.count(self.guarantee? * optimum))
    }

    fn horizon(&self, bound: Option<&Bound>) -> f64 {
        self.ceiling(bound).map_or(0.0, |ticks| 1.05 * self.run.problem.scale.float(ticks)).max(self.horizon)
    }
}

impl Stepper for BagStepper {
    fn summary(&self, bound: Option<&Bound>) -> Summary {
        let run = &*self.run;
        let makespan = if run.problem.truth.is_some() { "planned makespan" } else { "makespan" };
        let promise = |ratio| {
            format!(
                "On these equal machines, its {makespan} is never more than {} times the optimum.",
                fraction::show(ratio)
            )
        };
        let unpaid = run.overheads(run.slots()).next().map(|_| "The optimum pays no overhead.".into());
        Summary {
            remarks: self.guarantee.map(promise).into_iter().chain(unpaid).collect(),
            ..Summary::new(
                lab::Run::about(run),
                run.steps(),
                picture::rows(&run.problem),
                self.horizon(bound),
            )
        }
    }

    fn colouring(&self) -> Colouring {
        let problem = &self.run.problem;
        let bases = has_types(problem).then_some(Basis::TYPE).into_iter().chain([Basis::TIME]);
        Colouring::new((0..problem.tasks()).map(|task| problem.task_name(task)), bases)
    }

    fn classes(&self, basis: Basis) -> Classes {
        match basis {
            Basis::TYPE => Classes::of_kinds(&types(&self.run.problem)),
            _ => Classes::of_sizes(&mean_times(&self.run.problem)),
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Snapshot {
        self.step = cursor.step_of(self.run.steps());
        self.stage = self.run.stage(self.step);
        if cursor.is_plain() || (!self.run.has_reasons() && cursor.step.is_none()) {
            self.stage.latest = None;
            self.stage.ghosts.clear();
        }
        self.pieces = pieces(&self.run, &self.stage);
        let end = ending(&self.stage.slots, &self.stage.transfers);
        Snapshot {
            step: self.step,
            metrics: objectives::metrics(&self.run.problem, &self.stage.slots, end),
            explanation: self.stage.explanation.take(),
            ..Snapshot::default()
        }
    }

    fn so_far(&self) -> Timetable<'_> {
        self.run.timetable_of(&self.stage.slots[..self.stage.settled])
    }

    fn imbalance(&self) -> Imbalance<'_> {
        match self.run.record.rounds.is_empty() {
            true => Imbalance { values: &self.imbalance, made: self.step, counts: None },
            false => Imbalance { values: &self.imbalance, made: self.stage.settled, counts: Some("Task") },
        }
    }

    fn chart<'a>(
        &'a mut self,
        ChartSetting { bound, viewport, colouring, .. }: ChartSetting<'a>,
    ) -> (Gantt<'a>, Vec<Option<usize>>) {
        let horizon = self.horizon(bound);
        let scale = self.run.problem.scale;
        // When zoomed in on many tasks, making their bars costs more than drawing the few that show.
        let ticks = horizon * scale.per_unit() as f64;
        let [from, to] =
            [viewport.left, viewport.left + viewport.width].map(|share| (share * ticks) as Ticks);
        let is_out = |piece: &Piece| match piece {
            Piece::Placed { slot, .. } | Piece::Set(slot, _) => slot.end < from || slot.start > to,
            _ => false,
        };
        self.in_view.clear();
        self.in_view.extend(self.pieces.iter().filter(|piece| !is_out(piece)));
        let mut gantt = of_stage(&self.run.problem, horizon, bound, &self.stage, &self.in_view, colouring);
        gantt.marks.outlines = self.run.block_outlines(&self.stage.slots);
        gantt.marks.dues = self.run.dues(&self.stage.slots);
        gantt.marks.guides.extend(self.ceiling(bound).map(|ticks| Guide {
            kind: GuideKind::Guarantee,
            at: scale.float(ticks),
            label: format!("guarantee {}", scale.brief(ticks)),
        }));
        (gantt, self.in_view.iter().map(|piece| piece.task()).collect())
    }

    fn describe(&self, bar: usize) -> [String; 2] {
        self.in_view[bar].describe(&self.run.problem)
    }

    fn run_time(&self, bar: usize) -> Option<f64> {
        self.in_view[bar].run_time(&self.run.problem)
    }

    fn actual(&self) -> Option<Box<dyn Stepper>> {
        Some(Box::new(Self::new(self.run.on_true_times()?, 0)))
    }

    fn knobs(&self) -> Vec<Knob> {
        self.run.due_dates(&self.stage.slots).chain(ready_times(&self.run.problem)).collect()
    }
}
