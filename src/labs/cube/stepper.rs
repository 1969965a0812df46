//! A run on a hypercube, at the step that the page shows.

use std::cell::RefCell;
use std::sync::Arc;

use super::bound::lower_bound;
use super::changing::MOST_STEERED;
use super::diagram::Drawn;
use super::figures::{self, imbalance_curve};
use super::method::{Moment, Trail};
use super::picture;
use super::places::Subcubes;
use super::run::{CubeRun, IGNORES_ARRIVALS};
use super::subcube::Notation;
use crate::base::fraction::{self, float};
use crate::base::time::significant;
use crate::figure::classes::Classes;
use crate::figure::gantt::Gantt;
use crate::lab::bound::{Bound, Model};
use crate::lab::timetable::{Seat, Timetable};
use crate::lab::view::{Cursor, Snapshot, Summary};
use crate::timetable::colouring::{Basis, Colouring};
use crate::timetable::diagram::Diagram;
use crate::timetable::places::Places;
use crate::timetable::stepper::{ChartSetting, Imbalance, Stepper};

pub struct CubeStepper {
    pub(super) run: Arc<CubeRun>,
    step: usize,
    pub(super) notation: Notation,
    pub(super) moment: Moment,
    pub(super) conceals: bool,
    pub(super) drawn: RefCell<Drawn>,
    /// It is over the jobs of the whole run if a step places one, and else over those of the step's schedule.
    imbalance: Vec<f64>,
}

impl CubeStepper {
    pub fn new(run: Arc<CubeRun>) -> Self {
        Self {
            step: 0,
            notation: run.problem.binary(),
            moment: run.moment(0, true),
            conceals: false,
            drawn: RefCell::default(),
            imbalance: imbalance_curve(&run.problem, &run.record.schedule),
            run,
        }
    }

    fn steps_are_jobs(&self) -> bool {
        matches!(self.run.record.trail, Trail::None | Trail::Deadline { .. })
    }

    /// A strategy's steps come in the order of time, so an instant says which of them have been made.
    fn step_at(&self, time: f64) -> Option<usize> {
        let schedule = self.run.method.strategy.map(|_| &self.run.record.schedule)?;
        let started = schedule.pieces.partition_point(|piece| schedule.unit.float(piece.start) <= time);
        // The step of a job that is held up says why, and a student may be asked just that.
        let next =
            (started < schedule.pieces.len() && !self.conceals).then(|| self.run.moment(started + 1, true));
        let is_stalled =
            next.and_then(|next| next.instant).is_some_and(|stall| schedule.unit.float(stall) <= time);
        Some(started + usize::from(is_stalled))
    }

    fn or_quick_bound(&self, bound: Option<&Bound>) -> Bound {
        bound.cloned().unwrap_or_else(|| lower_bound(&self.run.problem, self.run.method.model()))
    }

    fn remarks(&self, bound: &Bound) -> Vec<String> {
        let problem = &self.run.problem;
        let method = self.run.method;
        let is_promised = !problem.jobs.is_empty() && self.run.changes.if_any().is_none();
        let ratio = method.worst_case.filter(|_| is_promised).map(|worst| {
            let ratio = float(self.run.record.schedule.makespan()) / float(bound.time);
            // Rounded, it must not pass for 1.
            let digits = (4..16).find(|&digits| significant(ratio, digits) != "1").unwrap_or(4);
            let here = significant(ratio, digits);
            let here = if here == significant(ratio, 14) { here } else { format!("≈{here}") };
            let at_most = if bound.is_optimum { "" } else { "at most " };
            let worst = fraction::show(worst(problem.dimension));
            let here =
                if here == "1" { "optimal".into() } else { format!("{at_most}{here} times the optimum") };
            format!(
                "The makespan here is {here}. On a {}-cube it is never above {worst} times the optimum.",
                problem.dimension
            )
        });
        ratio.into_iter().chain(self.run.ignores_arrivals().then(|| IGNORES_ARRIVALS.into())).collect()
    }
}

impl Stepper for CubeStepper {
    fn summary(&self, bound: Option<&Bound>) -> Summary {
        let run = &self.run;
        let bound = self.or_quick_bound(bound);
        let rows = run.problem.processors() as usize;
        Summary {
            step_name: if let Trail::Probes(_) = run.record.trail { "Probe" } else { "Step" },
            remarks: self.remarks(&bound),
            follows_clock: run.method.strategy.is_some(),
            ..Summary::new(&run.method.about, run.record.steps, rows, picture::horizon(run, &bound))
        }
    }

    fn colouring(&self) -> Colouring {
        let problem = &self.run.problem;
        let waits = (self.run.method.model() == Model::Arriving).then_some(Basis::WAIT);
        let names = (0..problem.jobs.len()).map(|job| problem.name(job));
        Colouring::new(names, [Basis::SIZE, Basis::TIME].into_iter().chain(waits))
    }

    fn classes(&self, basis: Basis) -> Classes {
        let problem = &self.run.problem;
        let schedule = &self.run.record.schedule;
        let times: Vec<_> = problem.jobs.iter().map(|job| problem.unit.float(job.time)).collect();
        match basis {
            Basis::SIZE => Classes::of_sizes(
                &problem.jobs.iter().map(|job| f64::from(1 << job.dimension)).collect::<Vec<_>>(),
            ),
            Basis::WAIT => {
                let mut waits = vec![0.0; times.len()];
                for piece in &schedule.pieces {
                    waits[piece.job] = schedule.unit.float(piece.start - problem.jobs[piece.job].release);
                }
                Classes::of_waits(&waits, &times)
            }
            _ => Classes::of_sizes(&times),
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Snapshot {
        self.conceals = cursor.conceals();
        self.step =
            cursor.time.and_then(|time| self.step_at(time)).unwrap_or(cursor.step_of(self.run.record.steps));
        self.notation.binary = !cursor.asks_for("addresses", "decimal");
        self.moment = self.run.moment(self.step, self.notation.binary);
        if !self.steps_are_jobs() {
            self.imbalance = imbalance_curve(&self.run.problem, &self.moment.schedule);
        }
        let latest = self.moment.latest;
        if cursor.is_plain() {
            self.moment.latest = None;
            self.moment.ghosts.clear();
        }
        let explanation = self.moment.explanation.take();
        let schedule = &self.moment.schedule;
        let own = schedule.pieces.iter().find(|piece| Some(piece.job) == latest);
        Snapshot {
            step: self.step,
            metrics: figures::metrics(&self.run, schedule, &self.moment.stalls),
            explanation,
            starts_at: own
                .map_or(0.0, |piece| schedule.unit.float(self.moment.instant.unwrap_or(piece.start))),
            deadline: self.moment.deadline.map(|deadline| schedule.unit.float(deadline)),
            ..Snapshot::default()
        }
    }

    fn so_far(&self) -> Timetable<'_> {
        let mut timetable = self.run.timetable_of(&self.moment.schedule);
        for (booking, piece) in timetable.bookings.iter_mut().zip(&self.moment.schedule.pieces) {
            if let Seat::Subcube { pattern, .. } = &mut booking.seat {
                *pattern = self.notation.subcube(piece.subcube);
            }
        }
        timetable
    }

    fn imbalance(&self) -> Imbalance<'_> {
        let made = self.moment.schedule.by_job().count();
        Imbalance { values: &self.imbalance, made, counts: (!self.steps_are_jobs()).then_some("Job") }
    }

    fn chart<'a>(&'a mut self, setting: ChartSetting<'a>) -> (Gantt<'a>, Vec<Option<usize>>) {
        let bound = self.or_quick_bound(setting.bound);
        let (mut gantt, jobs) =
            picture::gantt(&self.run, &bound, &self.moment, self.step, self.notation, setting.colouring);
        let lit =
            self.lit(setting.lens).map_or(Vec::new(), |subcube| self.run.method.order().stretches(subcube));
        gantt.marks.lit_rows = lit.into_iter().map(picture::rows).collect();
        (gantt, jobs)
    }

    fn describe(&self, bar: usize) -> [String; 2] {
        let describe = |part: &picture::Part| {
            picture::describe(&self.run.problem, &self.moment, *part.piece, part.style, self.notation)
        };
        let faulty = || ["A faulty processor".into(), "No job may use it.".into()];
        picture::parts(&self.run, &self.moment).get(bar).map_or_else(faulty, describe)
    }

    fn run_time(&self, bar: usize) -> Option<f64> {
        let piece = *picture::parts(&self.run, &self.moment).get(bar)?.piece;
        let last = self.moment.schedule.pieces.iter().rfind(|other| other.job == piece.job);
        let problem = &self.run.problem;
        (last == Some(&piece)).then(|| problem.unit.float(problem.jobs[piece.job].time))
    }

    fn places(&self) -> Option<Box<dyn Places>> {
        let has_places = self.steps_are_jobs() && self.run.problem.dimension <= MOST_STEERED;
        has_places.then(|| Box::new(Subcubes(self.run.clone())) as _)
    }

    fn diagram(&self) -> Option<&dyn Diagram> {
        Some(self)
    }
}
