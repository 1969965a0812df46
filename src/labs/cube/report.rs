//! A run on a hypercube, as the contract reads it.

use std::sync::Arc;

use super::attempt::ListAttempt;
use super::deadline::DEADLINE;
use super::method::Trail;
use super::methods::ldf;
use super::run::{CubeRun, IGNORES_ARRIVALS};
use super::schedule::Schedule;
use super::stepper::CubeStepper;
use super::{allocation, check, figures, questions};
use crate::base::explanation::Explanation;
use crate::base::fraction;
use crate::base::message::{Result, counted};
use crate::base::packing::pack;
use crate::base::parameter::{ParameterValues, Settings};
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::Model;
use crate::lab::metric::{Audience, Metric};
use crate::lab::question::{Judge, MOST_DECISIONS, Question, Stop};
use crate::lab::steering::{Changes, Steering};
use crate::lab::timetable::{Awaited, Booking, Seat, Timetable};
use crate::lab::view::{View, Viewing};
use crate::lab::{self, Finish, LabProblem, Outcome, Phase, RunNotes, each_afresh, terms};
use crate::timetable::view::TimetableView;

impl CubeRun {
    /// `schedule` is its own, or that of one of its steps.
    pub fn timetable_of(&self, schedule: &Schedule) -> Timetable<'_> {
        let problem = &*self.problem;
        let parts_of_tick = schedule.unit.0 / problem.unit.0;
        let pieces = schedule
            .by_job()
            .zip(1..)
            .flat_map(|(pieces, step)| pieces.iter().map(move |piece| (piece, step)));
        let bookings = pieces.map(|(piece, step)| Booking {
            task: piece.job,
            name: problem.name(piece.job),
            seat: Seat::Subcube {
                lowest: piece.subcube.base,
                number: problem.place_number(piece.subcube),
                size: piece.subcube.size(),
                pattern: piece.subcube.pattern(problem.dimension),
            },
            ready: problem.jobs[piece.job].release * parts_of_tick,
            start: piece.start,
            end: piece.end,
            step,
            note: None,
        });
        Timetable {
            rows: problem.processors() as usize,
            headings: ["Job", "Subcube"],
            ticks_per_unit: schedule.unit.0,
            awaited: (self.method.model() == Model::Arriving).then_some(Awaited::Arrival),
            bookings: bookings.collect(),
        }
    }
}

impl lab::Schedule for CubeRun {
    fn finish(&self) -> Finish {
        Finish {
            makespan: self.record.schedule.makespan(),
            meets_deadline: if let Trail::Deadline { feasible, .. } = self.record.trail {
                Some(feasible)
            } else {
                None
            },
            is_proved: matches!(self.record.trail, Trail::Search { proved: true, .. }),
        }
    }

    fn timetable(&self) -> Timetable<'_> {
        self.timetable_of(&self.record.schedule)
    }

    fn imbalance(&self) -> Vec<f64> {
        figures::imbalance_curve(&self.problem, &self.record.schedule)
    }

    fn check(&self) -> Result<()> {
        if self.record.is_feasible() {
            check::check(&self.problem, &self.record.schedule, self.method.model())
        } else {
            Ok(())
        }
    }

    fn by_task(&self) -> Option<Arc<dyn lab::Run>> {
        let given = || Self::given(self.problem.clone(), self.record.schedule.clone(), self.method.model());
        matches!(self.record.trail, Trail::Search { .. } | Trail::Probes(_)).then(|| Arc::new(given()) as _)
    }
}

impl lab::Run for CubeRun {
    fn about(&self) -> &'static Algorithm {
        &self.method.about
    }

    fn problem(&self) -> Arc<dyn LabProblem> {
        self.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.record)
    }

    fn outcome(&self) -> Outcome<'_> {
        Outcome::Schedule(self)
    }

    fn metrics(&self) -> Vec<Metric> {
        let schedule = &self.record.schedule;
        let bands = self.method.strategy.map(|_| allocation::bands(&self.replay(true), &schedule.pieces));
        let mut all = figures::metrics(self, schedule, &bands.unwrap_or_default());
        all[0] = Metric::makespan(lab::Schedule::finish(self).ending());
        all.extend(lab::Schedule::imbalance(self).pop().map(Metric::imbalance));
        if let Trail::Search { iterations, .. } = self.record.trail {
            all.push(Metric::count(terms::ITERATIONS, iterations).only_for(Audience::Curious));
        }
        all
    }

    fn notes(&self) -> RunNotes {
        let mut notices = Vec::from_iter(self.ignores_arrivals().then(|| IGNORES_ARRIVALS.to_owned()));
        let mut assumed = ParameterValues::new();
        match self.record.trail {
            Trail::Search { proved: false, iterations, .. } => {
                notices.push(format!("The search stopped after {}.", counted(iterations, "iteration")));
            }
            Trail::Deadline { deadline, .. } => {
                assumed.insert(DEADLINE.name.into(), fraction::exact(self.problem.unit.value(deadline)));
            }
            _ => {}
        }
        RunNotes { notice: (!notices.is_empty()).then(|| notices.join(" ")), assumed, ..RunNotes::default() }
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        (step <= self.record.steps).then(|| self.moment(step, true).explanation)?
    }

    fn explanations(&self, phase: Phase) -> Box<dyn Iterator<Item = Explanation> + '_> {
        let is_unchanged_list = |_: &_| phase == Phase::Deciding && self.changes().is_none();
        let Some(template) = self.method.list_rule.filter(is_unchanged_list) else {
            return each_afresh(phase, |step| self.explain(step));
        };
        let replay = self.replay(true);
        let mut blocks = ldf::Blocks::new(&self.problem);
        Box::new(self.record.schedule.pieces.iter().map(move |&piece| {
            let explanation = ldf::explain(&replay, &blocks, piece, template);
            blocks.place(&self.problem, piece.job, 0);
            explanation
        }))
    }

    fn view(self: Arc<Self>, viewing: Viewing) -> Box<dyn View> {
        Box::new(TimetableView::new(self.clone(), Box::new(CubeStepper::new(self)), viewing))
    }

    fn attempt(self: Arc<Self>, _: &Settings, _: Edition) -> Option<Box<dyn Attempt>> {
        self.method.list_rule.is_some().then(|| Box::new(ListAttempt { run: self, made: Vec::new() }) as _)
    }

    fn steering(self: Arc<Self>, _: &Settings) -> Result<Box<dyn Steering>> {
        self.steered()
    }

    fn changes(&self) -> Option<&Changes> {
        self.changes.if_any()
    }

    fn stops(&self) -> Vec<Stop> {
        let most = if self.record.probes().is_empty() { usize::MAX } else { MOST_DECISIONS };
        Stop::first(self.record.steps.min(most), false).collect()
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        questions::of_step(self, stop.step)
    }
}
