//! A run on independent tasks, as the contract reads it.

use super::run::{Maker, Run};
use super::view::BagView;
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::packing::pack;
use crate::base::slot::Slot;
use crate::base::time::significant;
use crate::lab::algorithm::{Algorithm, GIVEN};
use crate::lab::bound::Bound;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::report::{MOST_REPLAYED, Measured, Report};
use crate::lab::terms;
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};
use crate::machines::figures::{imbalance_curve, mean_completion, utilisation};
use crate::machines::questions::placement;
use crate::machines::state::State;
use crate::machines::{check, listed, rules};
use std::rc::Rc;
use std::sync::Arc;

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        match self.maker {
            Maker::Heuristic(heuristic) => &heuristic.about,
            Maker::Rule(_) => &rules::ABOUT,
            Maker::Other => &GIVEN,
        }
    }

    fn problem(&self) -> Arc<dyn Checked> {
        self.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        if let Maker::Rule(_) = self.maker { pack(&self.record.slots) } else { pack(&self.record) }
    }

    fn makespan(&self) -> Fraction {
        self.problem.scale.value(self.end())
    }

    fn check(&self) -> Result<()> {
        check::check(&self.problem, self.slots())
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        listed::placements(&self.problem, self.slots())
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        (step <= self.steps()).then(|| self.stage(step).explanation)?
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let told = |slots: &[Slot]| listed::told(&self.problem, slots);
        match self.record.rounds.is_empty() {
            true => Box::new(self.slots().chunks(1).map(told)),
            false => {
                Box::new((1..=self.steps().min(MOST_REPLAYED)).map(move |step| told(&self.stage(step).slots)))
            }
        }
    }

    fn figures(&self) -> Vec<Measured> {
        let (problem, slots) = (&self.problem, self.slots());
        vec![
            Measured::makespan(self.ending()),
            Measured::utilisation(utilisation(problem, slots, self.end())),
            Measured::new(terms::MEAN_COMPLETION, mean_completion(problem, slots), ""),
            Measured::imbalance(&imbalance_curve(problem, slots)),
        ]
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (problem, slots) = (&self.problem, self.slots());
        let mean = mean_completion(problem, slots)
            .map(|mean| format!("mean completion time {}", significant(mean, 4)));
        let phrases = Measured::utilisation(utilisation(problem, slots, self.end()))
            .phrase("Utilisation")
            .into_iter()
            .chain(mean);
        Report { rows: listed::rows(problem, slots), phrases: phrases.collect(), ..Report::default() }
    }

    fn view(self: Rc<Self>, _: &str, bound: Option<Bound>) -> Box<dyn View> {
        Box::new(BagView::new(self, bound))
    }

    fn stops(&self) -> Vec<Stop> {
        Stop::first(self.steps(), false).collect()
    }

    fn ask(&self, Stop { step, .. }: Stop) -> Option<(Question, Judge<'_>)> {
        let (problem, (&made, before)) = (&*self.problem, self.slots()[..step].split_last()?);
        let waiting = State::after(problem, before).waiting().collect();
        let favouring = move |favoured| self.reason_for(problem, &self.record.tried, made, before, favoured);
        self.has_reasons().then(|| placement(self.about(), problem, waiting, favouring))
    }
}
