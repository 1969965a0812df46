//! A run on a hypercube, as the contract reads it.

use super::attempt::ListAttempt;
use super::bound::lower_bound;
use super::deadline::DEADLINE;
use super::method::Trail;
use super::methods::ldf;
use super::run::{IGNORES_ARRIVALS, Run};
use super::schedule::Piece;
use super::view::CubeView;
use super::{check, figures, questions};
use crate::base::explanation::Explanation;
use crate::base::fraction::{self, Fraction};
use crate::base::message::{Result, counted};
use crate::base::packing::pack;
use crate::base::parameter::{Given, Settings};
use crate::base::time::significant;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::{Bound, Model};
use crate::lab::question::{Judge, MOST_DECISIONS, Question, Stop};
use crate::lab::report::{Measured, Report, Score, Wait, with_header};
use crate::lab::terms;
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};
use std::rc::Rc;
use std::sync::Arc;

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        &self.method.about
    }

    fn problem(&self) -> Arc<dyn Checked> {
        self.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.record)
    }

    fn makespan(&self) -> Fraction {
        self.record.schedule.makespan()
    }

    fn is_feasible(&self) -> bool {
        self.record.is_feasible()
    }

    fn is_proved(&self) -> bool {
        matches!(self.record.trail, Trail::Search { proved: true, .. })
    }

    fn check(&self) -> Result<()> {
        if self.is_feasible() {
            check::check(&self.problem, &self.record.schedule, self.method.model())
        } else {
            Ok(())
        }
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        let schedule = &self.record.schedule;
        let placements = schedule.pieces.iter().map(|piece| Placement {
            task: self.problem.name(piece.job),
            machine: piece.subcube.base as usize,
            subcube: Some(piece.subcube.pattern(self.problem.dimension)),
            processors: Vec::new(),
            start: schedule.unit.float(piece.start),
            end: schedule.unit.float(piece.end),
        });
        placements.collect()
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        (step <= self.record.steps).then(|| self.moment(step, true).explanation)?
    }

    fn explanations(&self) -> Box<dyn Iterator<Item = Explanation> + '_> {
        let Some(template) = self.method.list_rule else {
            return Box::new((1..).map_while(|step| self.explain(step)));
        };
        let (replay, mut blocks) = (self.replay(true), ldf::Blocks::new(&self.problem));
        Box::new(self.record.schedule.pieces.iter().map(move |&piece| {
            let (explanation, _) = ldf::explain(&replay, &blocks, piece, template);
            blocks.place(&self.problem, piece.job, 0);
            explanation
        }))
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let schedule = &self.record.schedule;
        let told = |piece: &Piece| {
            format!("{} {:?} {};", piece.job, piece.subcube, schedule.unit.value(piece.start))
        };
        Box::new(schedule.by_job().map(move |pieces| pieces.iter().map(told).collect()))
    }

    fn by_task(&self) -> Option<Rc<dyn lab::Run>> {
        let given = || Self::given(self.problem.clone(), self.record.schedule.clone(), self.method.model());
        matches!(self.record.trail, Trail::Search { .. } | Trail::Probes(_)).then(|| Rc::new(given()) as _)
    }

    fn assumed(&self) -> Given {
        match self.record.trail {
            Trail::Deadline { deadline, .. } => {
                Given::from([(DEADLINE.name.into(), fraction::exact(self.problem.unit.value(deadline)))])
            }
            _ => Given::new(),
        }
    }

    /// Where jobs keep arriving, the makespans are all alike, and the waits tell the rules apart.
    fn score(&self) -> Score {
        let is_waited_for = self.problem.has_releases() && !self.ignores_arrivals();
        let wait = figures::mean_wait(&self.problem, &self.record.schedule).filter(|_| is_waited_for);
        Score {
            costs: wait.map(|wait| format!("mean wait {}", significant(wait, 4))).into_iter().collect(),
            ..Score::of(self.ending())
        }
    }

    fn waits(&self) -> Option<Vec<Wait<'_>>> {
        let (problem, schedule) = (&self.problem, &self.record.schedule);
        let mut starts = (self.method.model() == Model::Arriving).then(|| vec![0.0; problem.jobs.len()])?;
        schedule.pieces.iter().for_each(|piece| starts[piece.job] = schedule.unit.float(piece.start));
        let waits = problem.jobs.iter().zip(starts).enumerate().map(|(at, (job, start))| Wait {
            job: problem.name(at),
            processors: job.size(),
            time: start - problem.unit.float(job.release),
        });
        Some(waits.collect())
    }

    fn figures(&self) -> Vec<Measured> {
        let (problem, schedule) = (&self.problem, &self.record.schedule);
        let wait = (self.method.model() == Model::Arriving).then(|| figures::mean_wait(problem, schedule));
        vec![
            Measured::makespan(self.ending()),
            Measured::new(terms::PREEMPTIONS, Some(schedule.preemptions() as f64), ""),
            Measured::utilisation(figures::utilisation(problem, schedule)),
            Measured::new(terms::MEAN_WAIT, wait.flatten(), ""),
            Measured::imbalance(&figures::imbalance_curve(problem, schedule)),
        ]
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (problem, schedule) = (&self.problem, &self.record.schedule);
        let rows = schedule.pieces.iter().map(|piece| {
            let [start, end] =
                [piece.start, piece.end].map(|ticks| fraction::exact(schedule.unit.value(ticks)));
            vec![problem.name(piece.job).into(), problem.binary().subcube(piece.subcube), start, end]
        });
        let wait = (self.method.model() == Model::Arriving)
            .then(|| figures::mean_wait(problem, schedule).unwrap_or(0.0));
        let last = wait.map_or(counted(schedule.preemptions(), "preemption"), |wait| {
            format!("mean wait {}", significant(wait, 4))
        });
        let own = match self.record.trail {
            Trail::Deadline { feasible, .. } => Some(("feasible", feasible.into())),
            Trail::Search { iterations, .. } => Some(("iterations", iterations.into())),
            _ => wait.map(|wait| ("mean_wait", wait.into())),
        };
        Report {
            rows: with_header(&["Job", "Subcube", "Start", "End"], rows),
            phrases: Measured::utilisation(figures::utilisation(problem, schedule))
                .phrase("Utilisation")
                .into_iter()
                .chain([last])
                .collect(),
            keys: [("preemptions", schedule.preemptions().into())].into_iter().chain(own).collect(),

            ..Report::default()
        }
    }

    #[cfg(feature = "cli")]
    fn notice(&self) -> Option<String> {
        let cut = match self.record.trail {
            Trail::Search { proved: false, iterations, .. } => {
                Some(format!("The search stopped after {}.", counted(iterations, "iteration")))
            }
            _ => None,
        };
        let all: Vec<_> =
            self.ignores_arrivals().then(|| IGNORES_ARRIVALS.into()).into_iter().chain(cut).collect();
        (!all.is_empty()).then(|| all.join(" "))
    }

    fn view(self: Rc<Self>, _: &str, bound: Option<Bound>) -> Box<dyn View> {
        let bound = bound.unwrap_or_else(|| lower_bound(&self.problem, self.method.model()));
        Box::new(CubeView::new(self, bound))
    }

    fn attempt(self: Rc<Self>, _: &Settings, _: Edition) -> Option<Box<dyn Attempt>> {
        self.method.list_rule.is_some().then(|| Box::new(ListAttempt { run: self, made: Vec::new() }) as _)
    }

    fn stops(&self) -> Vec<Stop> {
        let most = if self.record.probes().is_empty() { usize::MAX } else { MOST_DECISIONS };
        Stop::first(self.record.steps.min(most), false).collect()
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        questions::of_step(self, stop.step)
    }
}
