//! A run of a batch queue, as the contract reads it.

use std::sync::Arc;

use super::attempt::QueueAttempt;
use super::figures::{Figures, imbalance_curve};
use super::moment::Moment;
use super::rules::Engine;
use super::run::BatchRun;
use super::sharing::attempt::SharingAttempt;
use super::stepper::BatchStepper;
use super::{check, questions, sharing};
use crate::base::explanation::Explanation;
use crate::base::message::Result;
use crate::base::packing::pack;
use crate::base::parameter::Settings;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::metric::Metric;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::timetable::{Awaited, Booking, Seat, Timetable};
use crate::lab::view::{View, Viewing};
use crate::lab::{self, Finish, LabProblem, Outcome, RunNotes, Schedule};
use crate::timetable::view::TimetableView;

/// A short quantum makes far more steps than any student would answer.
const MOST_ASKED: usize = 200;

impl BatchRun {
    pub fn finished(&self) -> Figures {
        Figures::of(&self.problem, &self.record.starts)
    }

    pub fn timetable_after(&self, steps: usize) -> Timetable<'_> {
        let problem = &*self.problem;
        let bookings = self.record.starts[..steps].iter().enumerate().map(|(at, start)| {
            let joined = self.joined(start.job, at);
            let is_killed = problem.jobs[start.job].is_killed() && self.is_last_piece(at);
            Booking {
                task: start.job,
                name: problem.name(start.job),
                seat: Seat::Processors(&start.seats),
                ready: joined.time.into(),
                start: start.time.start.into(),
                end: start.time.end.into(),
                step: at + 1,
                note: if is_killed { Some("killed") } else { joined.from.map(|_| "resumed") },
            }
        });
        Timetable {
            rows: problem.processors as usize,
            headings: ["Job", "Processors"],
            ticks_per_unit: problem.scale.per_unit().into(),
            awaited: Some(Awaited::Arrival),
            bookings: bookings.collect(),
        }
    }
}

impl Schedule for BatchRun {
    fn finish(&self) -> Finish {
        let end = self.record.starts.iter().map(|start| start.time.end).max().unwrap_or(0);
        Finish::at(self.problem.scale.value(end))
    }

    fn timetable(&self) -> Timetable<'_> {
        self.timetable_after(self.record.starts.len())
    }

    fn imbalance(&self) -> Vec<f64> {
        imbalance_curve(self)
    }

    fn check(&self) -> Result<()> {
        check::check(&self.problem, &self.record.starts)
    }
}

impl lab::Run for BatchRun {
    fn about(&self) -> &'static Algorithm {
        &self.rule.about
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
        self.finished().metrics(&self.problem)
    }

    fn notes(&self) -> RunNotes {
        RunNotes { conditions: self.estimating.given(), ..RunNotes::default() }
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        Some(Moment::of(self, step)?.explanation())
    }

    fn view(self: Arc<Self>, viewing: Viewing) -> Box<dyn View> {
        Box::new(TimetableView::new(self.clone(), Box::new(BatchStepper::new(self)), viewing))
    }

    fn attempt(self: Arc<Self>, _: &Settings, _: Edition) -> Option<Box<dyn Attempt>> {
        Some(match self.rule.engine {
            Engine::Whole(new_scheduler) => Box::new(QueueAttempt::new(self, new_scheduler)),
            Engine::Sharing(act) => Box::new(SharingAttempt::new(self, act)?),
        })
    }

    fn stops(&self) -> Vec<Stop> {
        Stop::first(self.record.starts.len().min(MOST_ASKED), false).collect()
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        let moment = Moment::of(self, stop.step)?;
        Some(match self.rule.engine {
            Engine::Whole(_) => questions::next_start(moment),
            Engine::Sharing(_) => sharing::questions::next_start(moment),
        })
    }
}
