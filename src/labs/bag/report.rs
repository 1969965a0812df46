//! A run on independent tasks, as the contract reads it.

use super::attempt::HeuristicAttempt;
use super::explain::Moment;
use super::run::{Maker, Run};
use super::view::BagView;
use super::{objectives, pieces};
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::packing::pack;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::significant;
use crate::lab::algorithm::{Abilities, Algorithm, GIVEN};
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::{Bound, Model};
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::report::{MOST_REPLAYED, Measured, Report, Score};
use crate::lab::terms;
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};
use crate::machines::figures::{imbalance_curve, mean_completion, utilisation};
use crate::machines::questions::placement;
use crate::machines::rules::Value;
use crate::machines::state::State;
use crate::machines::{check, listed, rules};
use std::rc::Rc;
use std::sync::Arc;

static GIVEN_IN_PIECES: Algorithm =
    Algorithm { can: Abilities { model: Model::Preemptive, ..GIVEN.can }, ..GIVEN };

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        match self.maker {
            Maker::Heuristic(heuristic) => &heuristic.about,
            Maker::Classic(classic) => &classic.about,
            Maker::Rule(_) => &rules::ABOUT,
            Maker::Other if self.is_cut() => &GIVEN_IN_PIECES,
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
        let check = if self.about().can.model == Model::Preemptive { pieces::check } else { check::check };
        check(&self.problem, self.slots())
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        listed::placements(&self.problem, self.slots())
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        (step <= self.steps()).then(|| self.stage(step).explanation)?
    }

    fn explanations(&self) -> Box<dyn Iterator<Item = Explanation> + '_> {
        let (&Maker::Heuristic(heuristic), []) = (&self.maker, &self.record.rounds[..]) else {
            return Box::new((1..).map_while(|step| self.explain(step)));
        };
        let (problem, settings, tried) = (&*self.problem, &self.settings, &self.record.tried[..]);
        let mut moment =
            Moment { problem, settings, tried, state: State::after(problem, &[]), favoured: None };
        Box::new(self.slots().iter().map(move |slot| {
            let explanation = (heuristic.explain)(&moment).explanation;
            moment.state.record(problem, slot);
            explanation
        }))
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let told = |slots: &[Slot]| listed::told(&self.problem, slots);
        match self.record.rounds.is_empty() {
            true => Box::new(
                (1..=self.steps())
                    .map(move |step| told(&self.slots()[self.made_by(step - 1)..self.made_by(step)])),
            ),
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
        .into_iter()
        .chain(objectives::dated(problem, slots).into_iter().map(|(term, value)| Measured {
            text: value.map_or("–".into(), Value::show),
            ..Measured::new(term, value.map(Value::to_float), "")
        }))
        .collect()
    }

    fn aim(&self) -> Option<Measured> {
        let (at, term) = self.objective()?;
        let value = objectives::of(&self.problem, self.slots())[at]?;
        Some(Measured { text: value.show(), ..Measured::new(term, Some(value.to_float()), "") })
    }

    fn other_scores(&self) -> Vec<Score> {
        let score = |(objective, value): (_, Option<Value>)| Score {
            rank: value.map(Value::to_fraction),
            text: value.map_or("–".into(), Value::show),
            costs: Vec::new(),
            is_least: self.is_best_for(objective),
        };
        objectives::OTHERS.into_iter().zip(objectives::of(&self.problem, self.slots())).map(score).collect()
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (problem, slots) = (&self.problem, self.slots());
        let mean = mean_completion(problem, slots)
            .map(|mean| format!("mean completion time {}", significant(mean, 4)));
        let phrases =
            Measured::utilisation(utilisation(problem, slots, self.end()))
                .phrase("Utilisation")
                .into_iter()
                .chain(mean)
                .chain(objectives::dated(problem, slots).into_iter().filter_map(|(term, value)| {
                    Some(format!("{} {}", term.name.to_lowercase(), value?.show()))
                }));
        let [mean, weighted, lateness, late] =
            objectives::of(problem, slots).map(|value| value.map(Value::to_float));
        let values = [mean.into(), weighted.into(), lateness.into(), late.map(|count| count as u64).into()];
        let keys = objectives::OTHERS.map(|objective| objective.key).into_iter().zip(values).collect();
        Report { rows: listed::rows(problem, slots), phrases: phrases.collect(), keys, ..Report::default() }
    }

    fn view(self: Rc<Self>, _: &str, bound: Option<Bound>) -> Box<dyn View> {
        Box::new(BagView::new(self, bound))
    }

    fn attempt(self: Rc<Self>, settings: &Settings, edition: Edition) -> Option<Box<dyn Attempt>> {
        Some(Box::new(HeuristicAttempt::new(self, settings, edition)?))
    }

    fn stops(&self) -> Vec<Stop> {
        Stop::first(self.steps(), false).collect()
    }

    fn ask(&self, Stop { step, .. }: Stop) -> Option<(Question, Judge<'_>)> {
        let (problem, (&made, before)) =
            (&*self.problem, self.slots().get(..=self.made_by(step - 1))?.split_last()?);
        let waiting = State::after(problem, before).waiting().collect();
        let favouring = move |favoured| self.reason_for(problem, &self.record.tried, made, before, favoured);
        self.has_reasons().then(|| placement(self.about(), problem, waiting, favouring))
    }
}
