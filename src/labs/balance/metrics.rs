//! A simulation's metrics, and what queueing theory says of them.

use super::figures::Measure;
use super::policy::Role;
use super::problem::BalanceProblem;
use super::run::BalanceRun;
use super::theory;
use crate::base::explanation::listed;
use crate::base::message::counted;
use crate::base::time::significant;
use crate::lab::metric::{Amount, Audience, Metric};
use crate::lab::terms::{Term, term};

const INTERVAL: Term =
    term("ci95", "Half the interval", "Half the width of the mean response’s 95% interval.");
const THEORY: Term = term("theory", "Theory gives", "");
const UNBALANCED: Term = term("unbalanced_theory", "Without balancing, theory gives", "");
const OVERLOADED: Term = Term { name: "Without balancing,", ..UNBALANCED };

fn measured(run: &BalanceRun, measure: Measure) -> Metric {
    let about = measure.about();
    let estimate = run.record.figure(measure);
    let (mean, margin) = estimate.texts();
    let is_spared = matches!(run.setup.policy.role, Role::Free | Role::Pooled | Role::Dispatching(_))
        && run.setup.problem.has_costs();
    let cost = match measure {
        Measure::Transfers if is_spared => Some(format!("{:.0}% free", estimate.mean)),
        Measure::Transfers => Some(format!("{:.1}%", estimate.mean)),
        Measure::Messages => Some(format!("{:.2}", estimate.mean)),
        _ => None,
    };
    let own = term(about.key, about.name, about.means);
    Metric {
        margin,
        cost,
        readings: run.record.readings(measure),
        ..Metric::new(own, Amount::Real(estimate.mean), mean + about.unit)
    }
}

fn in_theory(run: &BalanceRun) -> Vec<Metric> {
    // A run that starts with queues is about their clearing, of which a formula for the long run says nothing.
    let audience = if run.setup.problem.has_given_queues() { Audience::Programs } else { Audience::Curious };
    let dispatched = theory::dispatched(&run.setup).map(|(mean, scope)| Metric {
        meaning: format!(
            "This is the policy’s mean response in the long run. The formula holds because {scope}. A short run may be far from it."
        )
        .into(),
        ..Metric::real(THEORY, Some(mean), 4).only_for(audience)
    });
    let unbalanced = match theory::unbalanced(&run.setup.problem) {
        Some(theory) if theory.mean_response.is_finite() => Metric {
            meaning: format!(
                "This is the mean response without balancing in the long run, by the formula for {} queues. A short run may be far from it.",
                theory.queue
            )
            .into(),
            ..Metric::real(UNBALANCED, Some(theory.mean_response), 4).only_for(audience)
        },
        // The run's warning names these hosts already, unless a dispatcher shares their tasks out.
        Some(_) => overloaded(&run.setup.problem).only_for(match run.setup.policy.role {
            Role::Dispatching(_) => Audience::Curious,
            _ => Audience::Programs,
        }),
        None => Metric {
            meaning: "No formula covers these hosts exactly.".into(),
            ..Metric::new(UNBALANCED, Amount::Missing, "no answer".into()).only_for(Audience::Programs)
        },
    };
    match dispatched {
        Some(own) => vec![own, unbalanced.only_for(Audience::Programs)],
        None => vec![unbalanced],
    }
}

/// There is no mean response to give, so it says why.
fn overloaded(problem: &BalanceProblem) -> Metric {
    let names: Vec<_> = theory::overloaded(problem).map(|host| problem.name(host)).collect();
    let verb = if names.len() == 1 { "is" } else { "are" };
    let text = format!("{} {verb} overloaded", counted(names.len(), "host"));
    Metric {
        meaning: format!("Without balancing, the queue at {} grows without limit.", listed(&names)).into(),
        ..Metric::new(OVERLOADED, Amount::Missing, text)
    }
}

pub fn of(run: &BalanceRun) -> Vec<Metric> {
    let others = Measure::ALL.into_iter().filter(|&measure| measure != Measure::Response);
    let half_width = run.record.figure(Measure::Response).half_width;
    let mut all = vec![measured(run, Measure::Response)];
    all.extend(in_theory(run));
    all.extend(others.map(|measure| measured(run, measure)));
    all.push(Metric::real(INTERVAL, half_width, 3).only_for(Audience::Programs));
    all
}

/// Says how long the run was, and what theory gives where it holds.
pub fn remarks(BalanceRun { setup, .. }: &BalanceRun) -> Vec<String> {
    let length =
        format!("It ran {} of {}.", counted(setup.replications, "replication"), counted(setup.tasks, "task"));
    let unbalanced = theory::unbalanced(&setup.problem).filter(|theory| theory.mean_response.is_finite());
    let unbalanced = unbalanced.map(|theory| {
        format!("Without balancing, {} theory gives {}.", theory.queue, significant(theory.mean_response, 4))
    });
    let own = theory::dispatched(setup)
        .map(|(mean, _)| format!("For this policy, theory gives {}.", significant(mean, 4)));
    [length].into_iter().chain(unbalanced).chain(own).collect()
}
