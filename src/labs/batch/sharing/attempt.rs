//! A student's own way through a rule for time sharing.
//!
//! How many starts a schedule has depends on the student's slips, and would tell how often the rule preempts. So
//! they are asked for as many starts as there are jobs, and then for the mean wait of the whole schedule.

use std::sync::Arc;

use super::TimeSharing;
use super::questions::start_question;
use crate::base::decimal;
use crate::base::explanation::say;
use crate::base::fraction;
use crate::base::message::Result;
use crate::base::number::Number;
use crate::base::time::{LONGEST, Ticks};
use crate::lab::attempt::{Attempt, numbered};
use crate::lab::question::{Judge, Question, number, picked};
use crate::labs::batch::figures::Figures;
use crate::labs::batch::questions::is_about;
use crate::labs::batch::rules::Preemption;
use crate::labs::batch::rules::priority::fill_idle_processors;
use crate::labs::batch::rules::time_slices::count_slices;
use crate::labs::batch::run::{BatchRun, Start};

/// The rule is run again after each slip, and nobody works through more time slices than this by hand.
const MOST_SLICES: u64 = 10_000;

pub struct SharingAttempt {
    run: Arc<BatchRun>,
    act: fn(&mut TimeSharing),
    answered: usize,
    /// These are the rule's own schedule, and one that goes on from each slip that could happen. The student may
    /// follow any of them, and the one that they followed last is at the end.
    plans: Vec<Vec<Start>>,
}

impl SharingAttempt {
    pub fn new(run: Arc<BatchRun>, act: fn(&mut TimeSharing)) -> Option<Self> {
        let is_small = run.quantum.is_none_or(|quantum| count_slices(&run.problem, quantum) <= MOST_SLICES);
        is_small.then(|| Self { plans: vec![run.record.starts.clone()], run, act, answered: 0 })
    }

    fn mean_wait_question(&self, plan: &[Start]) -> (Question, Judge<'_>) {
        let mean_wait = fraction::float(Figures::of(&self.run.problem, plan).mean_wait);
        let prompt = say("Finish your schedule. What is the mean wait of its jobs?", []);
        number(prompt, "Mean wait", mean_wait, &[], Vec::new())
    }

    /// Finds this start among the plan's next ones. Those of one instant may be given in any order.
    fn find(&self, plan: &[Start], job: usize, typed: Number) -> Option<usize> {
        let problem = &self.run.problem;
        let instant = plan[self.answered].time.start;
        let mut together = (self.answered..plan.len()).take_while(|&at| plan[at].time.start == instant);
        together
            .find(|&at| plan[at].job == job)
            .filter(|_| is_about(problem, typed, problem.scale.float(instant)))
    }

    /// Returns the schedule that the rule makes after this wrong start, unless the start could not happen.
    fn following_slip(&self, job: usize, time: Ticks) -> Option<Vec<Start>> {
        let rule = self.run.rule;
        let made = &self.plans.last()?[..self.answered];
        if made.last().is_some_and(|latest| time < latest.time.start) {
            return None;
        }
        let mut system = TimeSharing::new(self.run.problem.clone(), rule.order, self.run.quantum);
        for start in made {
            system.coast_to(start.time.start);
            if let Some(running) = system.job_on(start.processor()) {
                system.preempt(running);
            }
            system.is_waiting(start.job).then(|| system.start_on(start.job, start.processor()))?;
        }
        system.coast_to(time);
        if !system.is_waiting(job) {
            return None;
        }
        if system.idle_count() == 0 {
            let loser = match rule.preemption {
                Preemption::Never => None,
                Preemption::ForBetterJob => system.worst_running(),
                Preemption::AtEndOfSlice => system.next_to_end_its_slice().or(system.worst_running()),
            };
            let has_run =
                |&loser: &usize| system.piece_of(loser).is_some_and(|piece| piece.time.start < time);
            let loser = loser.filter(has_run)?;
            system.preempt(loser);
        }
        system.start(job);
        // The rule would undo the slip at once, but the student lets that job run until something happens.
        if rule.preemption == Preemption::ForBetterJob {
            fill_idle_processors(&mut system);
        } else {
            (self.act)(&mut system);
        }
        while system.advance() {
            (self.act)(&mut system);
        }
        Some(system.starts)
    }

    fn answer_start(&mut self, answer: &[String]) -> Result<bool> {
        let problem = &self.run.problem;
        let job = picked(&answer[0], 0..problem.jobs.len(), |&job| problem.name(job).into())?;
        let typed = decimal::typed(&answer[1])?.not_negative()?;
        let mut latest_first = self.plans.iter().enumerate().rev();
        let found = latest_first.find_map(|(index, plan)| Some((index, self.find(plan, job, typed)?)));
        if let Some((index, at)) = found {
            let mut plan = self.plans.remove(index);
            plan[self.answered..=at].rotate_right(1);
            self.plans.push(plan);
        } else {
            let time = problem.scale.ticks(typed).unwrap_or(LONGEST);
            self.plans.extend(self.following_slip(job, time));
        }
        Ok(found.is_some())
    }

    fn asks_for_a_start(&self) -> bool {
        self.answered < self.run.problem.jobs.len()
    }
}

impl Attempt for SharingAttempt {
    fn names(&self) -> Vec<String> {
        numbered("Step", self.run.problem.jobs.len()).chain(["Mean wait".into()]).collect()
    }

    fn question(&self) -> Question {
        if self.asks_for_a_start() {
            start_question(&self.run, &self.run.problem.arrivals)
        } else {
            self.mean_wait_question(&self.run.record.starts).0
        }
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let is_right = if self.asks_for_a_start() {
            self.answer_start(answer)?
        } else {
            let judgements = self.plans.iter().map(|plan| self.mean_wait_question(plan).1(answer));
            judgements.collect::<Result<Vec<_>>>()?.iter().any(|judgement| judgement.is_right)
        };
        self.answered += 1;
        Ok(is_right)
    }
}
