//! A run on a task graph, as the contract reads it.

use super::LAB;
use super::attempt::RankedAttempt;
use super::close_calls::CloseCallAttempt;
use super::run::Run;
use super::state::State;
use super::typed::Seen;
use super::view::GraphView;
use super::work_and_span::WorkAndSpan;
use super::{check, figures, questions};
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::packing::pack;
use crate::base::parameter::Settings;
use crate::base::time::significant;
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::Bound;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::report::{Measured, Report};
use crate::lab::terms;
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};
use crate::machines::figures::utilisation;
use crate::machines::listed;
use crate::machines::rules::attempt::RuleAttempt;
use std::rc::Rc;
use std::sync::Arc;

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        self.about
    }

    fn problem(&self) -> Arc<dyn Checked> {
        self.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        if self.about.can.is_typed { pack(&self.slots) } else { pack(&(&self.slots, &self.tried)) }
    }

    fn makespan(&self) -> Fraction {
        self.problem.table.scale.value(self.end())
    }

    fn check(&self) -> Result<()> {
        check::check(&self.problem, &self.slots)
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        listed::placements(&self.problem.table, &self.slots)
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        Some(self.reason(step)?.explanation)
    }

    fn explanations(&self) -> Box<dyn Iterator<Item = Explanation> + '_> {
        let mut state = super::state::State::after(&self.problem, &[]);
        Box::new((1..=self.steps()).filter_map(move |step| {
            let Some(scheduler) = &self.scheduler else { return self.explain(step) };
            let explanation = scheduler.explain(&state).explanation;
            self.after(step)[self.after(step - 1).len()..].iter().for_each(|&slot| state.record(slot));
            Some(explanation)
        }))
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(
            (1..=self.steps()).map(|step| {
                listed::told(&self.problem.table, &self.after(step)[self.after(step - 1).len()..])
            }),
        )
    }

    fn figures(&self) -> Vec<Measured> {
        let ratios = figures::ratios(&self.problem, self.end());
        vec![
            Measured::makespan(self.ending()),
            Measured::utilisation(utilisation(&self.problem.table, &self.slots, self.end())),
            Measured::new(terms::LENGTH_RATIO, ratios.length, ""),
            Measured::new(terms::SPEED_UP, ratios.speed_up, ""),
            Measured::new(terms::EFFICIENCY, ratios.efficiency, ""),
            Measured::imbalance(&figures::imbalance_curve(self)),
        ]
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (table, ratios) = (&self.problem.table, figures::ratios(&self.problem, self.end()));
        let mut report = Report { rows: listed::rows(table, &self.slots), ..Report::default() };
        report
            .phrases
            .extend(Measured::utilisation(utilisation(table, &self.slots, self.end())).phrase("Utilisation"));
        for (key, name, ratio) in [
            ("length_ratio", "length ratio", ratios.length),
            ("speed_up", "speed-up over one machine", ratios.speed_up),
            ("efficiency", "efficiency", ratios.efficiency),
        ] {
            report.keys.extend(ratio.map(|ratio| (key, ratio.into())));
            report.phrases.extend(ratio.map(|ratio| format!("{name} {}", significant(ratio, 3))));
        }
        let WorkAndSpan { work, span, parallelism, brent_bound } = WorkAndSpan::of(&self.problem);
        let figures = [
            ("work", Some(work)),
            ("span", Some(span)),
            ("parallelism", parallelism),
            ("brent_bound", brent_bound),
        ];
        report.keys.extend(figures.map(|(key, value)| (key, value.map(crate::base::fraction::float).into())));
        report
    }

    #[cfg(feature = "cli")]
    fn preliminaries(&self) -> Box<dyn Iterator<Item = (String, Explanation)> + '_> {
        Box::new(self.groundwork().into_iter().flat_map(|work| {
            (1..=work.steps()).map(|step| (format!("{}, {step}", work.name()), work.explain(step).1))
        }))
    }

    fn view(self: Rc<Self>, _: &str, bound: Option<Bound>) -> Box<dyn View> {
        Box::new(GraphView::new(self, bound))
    }

    fn attempt(self: Rc<Self>, settings: &Settings, _: Edition) -> Option<Box<dyn Attempt>> {
        let world = Box::new(Seen::new(State::after(&self.problem, &[])));
        let placing = RuleAttempt::new(&LAB, self.about, settings, world)?;
        Some(match self.scheduler.as_ref()?.deciding_ranks() {
            Some(ranks) => Box::new(RankedAttempt::new(ranks.clone(), placing)),
            None => Box::new(CloseCallAttempt::new(&self, placing)),
        })
    }

    fn ranks(&self) -> Vec<(&str, f64)> {
        let Some(work) = self.groundwork() else { return Vec::new() };
        let rank = |step| Some((self.problem.name(work.explain(step).0), work.figure(step)?.value));
        (1..=work.steps()).filter_map(rank).collect()
    }

    fn stops(&self) -> Vec<Stop> {
        let ranks = self.groundwork().filter(|work| work.figure(1).is_some()).map_or(0, |work| work.steps());
        Stop::first(ranks, true).chain(Stop::first(self.steps(), false)).collect()
    }

    fn ask(&self, Stop { ranks, step, .. }: Stop) -> Option<(Question, Judge<'_>)> {
        match ranks {
            true => questions::of_rank(self, self.groundwork()?, step),
            false => Some(questions::of_placing(self, self.scheduler.as_deref()?, step)),
        }
    }
}
