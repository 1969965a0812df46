//! A simulation, as the contract reads it.

use super::attempt::DecisionAttempt;
use super::figures::Measure;
use super::policy::Role;
use super::run::Run;
use super::view::BalanceView;
use super::{questions, theory};
use crate::base::estimate::Estimate;
use crate::base::explanation::Explanation;
use crate::base::fraction::Fraction;
use crate::base::message::{Result, counted};
use crate::base::packing::pack;
use crate::base::parameter::Settings;
use crate::base::time::{places_for, significant};
use crate::lab::algorithm::Algorithm;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::bound::Bound;
use crate::lab::question::{Judge, Question, Stop};
use crate::lab::report::{MOST_REPLAYED, Measured, Report, Score, with_header};
use crate::lab::view::View;
use crate::lab::{self, Checked, Placement};
use std::rc::Rc;
use std::sync::Arc;

impl lab::Run for Run {
    fn about(&self) -> &'static Algorithm {
        &self.setup.policy.about
    }

    fn problem(&self) -> Arc<dyn Checked> {
        self.setup.problem.clone()
    }

    fn pack(&self) -> Vec<u8> {
        pack(&self.record)
    }

    fn makespan(&self) -> Fraction {
        let end = self.record.course.end;
        let parts = 10_i128.pow(places_for(end, 7).max(6) as u32);
        Fraction::new((end * parts as f64).round() as i128, parts)
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn placements(&self) -> Vec<Placement<'_>> {
        Vec::new()
    }

    fn explain(&self, step: usize) -> Option<Explanation> {
        Some((step <= self.record.course.decisions).then(|| self.at_decision(step).story)??.explanation)
    }

    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new((1..=self.record.course.decisions.min(MOST_REPLAYED)).map(|step| {
            self.at_decision(step)
                .moves
                .iter()
                .map(|(each, _)| format!("{} {} {};", each.task.id, each.from, each.to))
                .collect()
        }))
    }

    fn decided_at(&self, step: usize) -> Option<f64> {
        (step <= self.record.course.decisions).then(|| self.at_decision(step).world.now)
    }

    fn figures(&self) -> Vec<Measured> {
        let first = [Measure::Response, Measure::Transfers];
        let all =
            first.into_iter().chain(Measure::ALL.into_iter().filter(|measure| !first.contains(measure)));
        let figure = |measure: Measure| {
            let (about, estimate) = (measure.about(), self.record.figure(measure));
            let half_width = estimate.half_width.filter(|_| measure == Measure::Response);
            let (mean, margin) = Estimate { half_width, ..estimate }.texts();
            let text = [Some(mean + about.unit), margin].into_iter().flatten().collect::<Vec<_>>().join(" ");
            Measured {
                name: about.name,
                means: about.means,
                key: Some(about.key),
                value: Some(estimate.mean),
                text,
            }
        };
        all.map(figure).collect()
    }

    fn score(&self) -> Score {
        let [response, moved, messages] = [Measure::Response, Measure::Transfers, Measure::Messages]
            .map(|measure| self.record.figure(measure).mean);
        let is_spared = matches!(self.setup.policy.role, Role::Free | Role::Pooled | Role::Dispatching(_))
            && self.setup.problem.has_costs();
        Score {
            rank: Some(Fraction::from((response * 1e15) as i128)),
            text: Estimate { mean: response, half_width: None }.texts().0,
            costs: vec![
                if is_spared { format!("{moved:.0}% free") } else { format!("{moved:.1}%") },
                format!("{messages:.2}"),
            ],
            is_least: false,
        }
    }

    fn other_scores(&self) -> Vec<Score> {
        let score = |measure| {
            let mean = self.record.figure(measure).mean;
            Score {
                rank: Some(Fraction::from((mean * 1e15) as i128)),
                text: Estimate { mean, half_width: None }.texts().0,
                ..self.score()
            }
        };
        [Measure::Response95, Measure::Response99].map(score).into()
    }

    #[cfg(feature = "cli")]
    fn report(&self) -> Report {
        let (setup, response, theory) =
            (&self.setup, self.record.figure(Measure::Response), theory::unbalanced(&self.setup.problem));
        let rows = Measure::ALL.into_iter().map(|measure| {
            let (about, (mean, interval)) = (measure.about(), self.record.figure(measure).texts());
            vec![about.name.into(), mean + about.unit, interval.unwrap_or_default()]
        });
        let means = Measure::ALL.map(|measure| (measure.about().key, Some(self.record.figure(measure).mean)));
        let own = theory::dispatched(setup);
        let others = [
            ("ci95", response.half_width),
            ("unbalanced_theory", theory.as_ref().map(|theory| theory.mean_response)),
        ];
        let result = format!(
            "{}: mean response {}, over {} of {}.",
            setup.policy.about.name,
            response.texts().0,
            counted(setup.replications, "replication"),
            counted(setup.tasks, "task")
        );
        let theory = theory.filter(|theory| theory.mean_response.is_finite()).map(|theory| {
            format!(
                "Without balancing, {} theory gives {}.",
                theory.queue,
                significant(theory.mean_response, 4)
            )
        });
        Report {
            rows: with_header(
                &["Figure", "Mean", if setup.replications > 1 { "95% interval" } else { "" }],
                rows,
            ),
            sentences: [result]
                .into_iter()
                .chain(theory)
                .chain(
                    own.map(|(mean, _)| {
                        format!("For this dispatcher, theory gives {}.", significant(mean, 4))
                    }),
                )
                .collect(),
            keys: means
                .into_iter()
                .chain(others)
                .chain(own.map(|(mean, _)| ("theory", Some(mean))))
                .map(|(key, value)| (key, value.into()))
                .collect(),

            ..Report::default()
        }
    }

    fn warning(&self) -> Option<String> {
        let all: Vec<_> = self.missed_event().into_iter().chain(theory::overload(&self.setup)).collect();
        (!all.is_empty()).then(|| all.join(" "))
    }

    fn view(self: Rc<Self>, label: &str, _: Option<Bound>) -> Box<dyn View> {
        Box::new(BalanceView::new(label.into(), self))
    }

    fn stops(&self) -> Vec<Stop> {
        questions::varied_decisions(self)
    }

    fn ask(&self, stop: Stop) -> Option<(Question, Judge<'_>)> {
        questions::of_decision(self, stop.step, Edition::Second)
    }

    fn attempt(self: Rc<Self>, _: &Settings, edition: Edition) -> Option<Box<dyn Attempt>> {
        Some(Box::new(DecisionAttempt::new(self, edition)))
    }
}
