//! A student's own way through a queueing rule.

use std::rc::Rc;

use super::cluster::{Cluster, Turn};
use super::problem::Problem;
use super::questions::{is_about, start_question};
use super::run::Run;
use crate::base::decimal;
use crate::base::message::{Result, counted, refuse};
use crate::base::time::Ticks;
use crate::lab::attempt::{Attempt, numbered};
use crate::lab::question::{Question, picked};

pub struct QueueAttempt {
    pub run: Rc<Run>,
    /// Each job with its start, in order.
    pub made: Vec<(usize, Ticks)>,
}

impl QueueAttempt {
    fn left(&self) -> Vec<usize> {
        let has_started = |job: &usize| self.made.iter().any(|made| made.0 == *job);
        self.run.problem.arrivals.iter().copied().filter(|job| !has_started(job)).collect()
    }

    fn now(&self) -> Ticks {
        self.made.last().map_or(0, |made| made.1)
    }

    /// The starts that the rule would make from here. After a slip, reservations are made afresh.
    fn next_starts(&self) -> Vec<(usize, Ticks)> {
        let (run, now) = (&self.run, self.now());
        let truly: Vec<_> = self.left().into_iter().map(|job| (job, run.start_of(job).time.start)).collect();
        if self.made.iter().all(|&(job, start)| run.start_of(job).time.start == start)
            && truly.iter().all(|own| own.1 >= now)
        {
            return truly;
        }
        let mut rest = Problem { arrivals: self.left(), ..Problem::clone(&run.problem) };
        rest.jobs.iter_mut().for_each(|job| job.release = job.release.max(now));
        let mut cluster = Cluster::at(&rest, now, &self.made);
        let (mut scheduler, mut starts) = ((run.rule.scheduler)(&rest, &cluster), Vec::new());
        loop {
            match cluster.turn(&rest, &mut *scheduler) {
                Turn::Started(job) => starts.push((job, cluster.now)),
                Turn::Passed => {}
                Turn::Done => return starts,
            }
        }
    }
}

impl Attempt for QueueAttempt {
    fn names(&self) -> Vec<String> {
        numbered("Step", self.run.problem.jobs.len()).collect()
    }

    fn question(&self) -> Question {
        start_question(&self.run, &self.left())
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let (problem, typed) = (&self.run.problem, decimal::typed(&answer[1])?.not_negative()?);
        let job = picked(&answer[0], self.left().into_iter(), |&job| problem.name(job).into())?;
        let starts = self.next_starts();
        let next = starts.iter().map(|own| own.1).min().filter(|&next| is_about(problem, typed, next));
        let start = next.map_or_else(|| problem.scale.ticks(typed), Ok)?;
        let (name, own, show) = (problem.name(job), problem.jobs[job], |ticks| problem.scale.show(ticks));
        if start < self.now() {
            refuse!("Give the starts in order of time. Your last was at {}.", show(self.now()));
        }
        if start < own.release {
            refuse!("{name} arrives only at {}.", show(own.release));
        }
        if Cluster::at(problem, start, &self.made).idle < own.size {
            refuse!(
                "{name} needs {}, and in your schedule fewer are idle at {}.",
                counted(own.size as usize, "processor"),
                show(start)
            );
        }
        self.made.push((job, start));
        Ok(next.is_some() && starts.contains(&(job, start)))
    }
}
