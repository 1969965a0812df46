//! A simulation, as the contract reads it.

use std::sync::Arc;

use super::attempt::DecisionAttempt;
use super::run::BalanceRun;
use super::view::BalanceView;
use super::{metrics, questions, theory};
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::packing::pack;
use crate::base::parameter::Settings;
use crate::base::time::places_for;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::metric::Metric;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::view::{View, Viewing};
use crate::lab::{self, Deed, LabProblem, MOST_REPLAYED, Outcome, RunNotes};

impl lab::Simulation for BalanceRun {
    fn end(&self) -> Fraction {
        let end = self.record.course.end;
        let parts = 10_i128.pow(places_for(end, 7).max(6) as u32);
        Fraction::new((end * parts as f64).round() as i128, parts)
    }

    fn imbalance(&self) -> Vec<(f64, f64)> {
        self.record.course.curves.imbalance()
    }
}

impl lab::Run for BalanceRun {
    fn about(&self) -> &'static Algorithm {
        &self.setup.policy.about
    }

    fn problem(&self) -> Arc<dyn LabProblem> {
        self.setup.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.record)
    }

    fn outcome(&self) -> Outcome<'_> {
        Outcome::Simulation(self)
    }

    fn metrics(&self) -> Vec<Metric> {
        metrics::of(self)
    }

    fn notes(&self) -> RunNotes {
        let warnings: Vec<_> = self.missed_event().into_iter().chain(theory::overload(&self.setup)).collect();
        RunNotes {
            warning: (!warnings.is_empty()).then(|| warnings.join(" ")),
            remarks: metrics::remarks(self),
            ..RunNotes::default()
        }
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        Some((step <= self.record.course.decisions).then(|| self.at_decision(step).story)??.explanation)
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = Deed> + '_> {
        Box::new((1..=self.record.course.decisions.min(MOST_REPLAYED)).map(|step| {
            let moment = self.at_decision(step);
            let moves =
                moment.moves.iter().map(|(each, _)| format!("{} {} {};", each.task.id, each.from, each.to));
            Deed { time: Some(moment.world.now), what: moves.collect() }
        }))
    }

    fn view(self: Arc<Self>, viewing: Viewing) -> Box<dyn View> {
        Box::new(BalanceView::new(self, viewing))
    }

    fn stops(&self) -> Vec<Stop> {
        questions::varied_decisions(self)
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        questions::of_decision(self, stop.step, Edition::Second)
    }

    fn attempt(self: Arc<Self>, _: &Settings, edition: Edition) -> Option<Box<dyn Attempt>> {
        Some(Box::new(DecisionAttempt::new(self, edition)))
    }
}
