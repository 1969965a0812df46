//! A run of a batch queue, as the contract reads it.

use std::rc::Rc;
use std::sync::Arc;

use super::attempt::QueueAttempt;
use super::figures::Figures;
use super::moment::Moment;
use super::run::Run;
use super::view::BatchView;
use super::{check, questions, seating};
use crate::base::explanation::Explanation;
use crate::base::fraction::{Fraction, float};
use crate::base::message::{Result, counted};
use crate::base::packing::pack;
use crate::base::parameter::{Given, Settings};
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::Bound;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::report::{Measured, Report, Score, Wait, with_header};
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};

impl Run {
    pub fn finished(&self) -> Figures {
        Figures::after(self, self.record.starts.len())
    }

    /// The mean wait's, and then one for each of the lab's objectives.
    fn scores(&self) -> Vec<Score> {
        let own = self.finished();
        let slowdown = Fraction::new((own.slowdown * 1e9) as i128, 1_000_000_000);
        let score =
            |(rank, figure): (Fraction, Measured)| Score { text: figure.text, ..Score::of(Some(rank)) };
        [own.mean_wait, slowdown, own.longest_wait, own.makespan]
            .into_iter()
            .zip(own.measured())
            .map(score)
            .collect()
    }
}

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        &self.rule.about
    }

    fn problem(&self) -> Arc<dyn Checked> {
        self.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.record)
    }

    fn makespan(&self) -> Fraction {
        self.finished().makespan
    }

    fn check(&self) -> Result<()> {
        check::check(&self.problem, &self.record.starts)
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        let placements = self.record.starts.iter().map(|start| Placement {
            task: self.problem.name(start.job),
            machine: start.seats[0].start as usize,
            subcube: None,
            processors: start
                .seats
                .iter()
                .map(|seats| (seats.start as usize, seats.end as usize - 1))
                .collect(),
            start: self.problem.scale.float(start.time.start),
            end: self.problem.scale.float(start.time.end),
        });
        placements.collect()
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        Some(Moment::of(self, step)?.explanation())
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let scale = self.problem.scale;
        Box::new(
            self.record
                .starts
                .iter()
                .map(move |start| format!("{} {}", start.job, scale.value(start.time.start))),
        )
    }

    fn figures(&self) -> Vec<Measured> {
        self.finished().measured()
    }

    fn waits(&self) -> Option<Vec<Wait<'_>>> {
        let wait = |job| Wait {
            job: self.problem.name(job),
            processors: self.problem.jobs[job].size,
            time: self.problem.scale.float(self.wait(self.start_of(job))),
        };
        Some((0..self.problem.jobs.len()).map(wait).collect())
    }

    fn score(&self) -> Score {
        self.scores().swap_remove(0)
    }

    fn other_scores(&self) -> Vec<Score> {
        self.scores().split_off(1)
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (problem, own) = (&self.problem, self.finished());
        let rows = self.record.starts.iter().map(|start| {
            let [from, to, wait] =
                [start.time.start, start.time.end, self.wait(start)].map(|time| problem.scale.exact(time));
            vec![problem.name(start.job).into(), seating::named(&start.seats), from, to, wait]
        });
        let mut phrases = own
            .measured()
            .into_iter()
            .map(|figure| format!("{} {}", figure.name.to_lowercase(), figure.text));
        let headline =
            format!("{}: {}.", self.rule.about.name, phrases.by_ref().take(3).collect::<Vec<_>>().join(", "));
        let rest = format!(
            "It has {}, and {} killed.",
            phrases.take(2).collect::<Vec<_>>().join(", "),
            counted(own.killed, "job")
        );
        Report {
            rows: with_header(&["Job", "Processors", "Start", "End", "Wait"], rows),
            sentences: vec![headline, rest],
            keys: vec![
                ("mean_wait", float(own.mean_wait).into()),
                ("max_wait", float(own.longest_wait).into()),
                ("mean_bounded_slowdown", own.slowdown.into()),
                ("utilisation", own.utilisation.into()),
                ("killed", own.killed.into()),
            ],
            ..Report::default()
        }
    }

    fn view(self: Rc<Self>, _: &str, _: Option<Bound>) -> Box<dyn View> {
        Box::new(BatchView::new(self))
    }

    fn attempt(self: Rc<Self>, _: &Settings, _: Edition) -> Option<Box<dyn Attempt>> {
        Some(Box::new(QueueAttempt::new(self)))
    }

    fn conditions(&self) -> Given {
        self.estimating.given()
    }

    fn stops(&self) -> Vec<Stop> {
        Stop::first(self.record.starts.len(), false).collect()
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        Moment::of(self, stop.step).map(questions::next_start)
    }
}
