//! Mu'alem and Feitelson's finding that backfilling does not need good estimates.

use super::{Paper, trials};
use crate::base::estimate::Estimate;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::labs;
use crate::study::plan::{Origin, Outcome, Plan, Point};
use crate::study::tally::Tally;
use crate::study::verdict::{Claim, Verdict, with_margin};

pub static PAPER: Paper = Paper {
    id: "mualem",
    lab: &labs::batch::LAB,
    name: "Mu’alem and Feitelson 2001: doubled estimates",
    reading: "Each backfilling rule runs twice on one workload: with the users’ estimates, and with every one doubled. \
        The paper replays real logs, and we generate workloads, so only the direction can be compared. \
        A rise of less than 5% counts as harmless.",
    parameters: &[trials("200")],
    plan,
    judge,
    proviso: Some("on workloads that we invented"),
    kept: None,
};

/// In percent.
const HARMLESS: f64 = 5.0;

fn plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let point = Point::new("", "", &Origin::generator("workload")?, &[("jobs", "1000")]);
    let contenders = "easy,easy:inflate=200,conservative,conservative:inflate=200";
    Plan::new(vec![point], contenders, settings.whole("trials"), seed)
}

fn judge(tally: &Tally) -> Vec<Claim> {
    let claim = |given: usize, name: &str, figure: fn(&Outcome) -> f64| {
        let before = tally.estimate(0..1, |outcomes| figure(&outcomes[given])).mean;
        let rise = tally.estimate(0..1, |outcomes| {
            100.0 * (figure(&outcomes[given + 1]) - figure(&outcomes[given])) / before
        });
        let change = if rise.mean > 0.0 { "rises" } else { "falls" };
        let size = rise.mean.abs();
        Claim::new(
            format!("Doubled estimates do no harm to {}’s {name}.", tally.labels[given]),
            format!("It {change} by {}%", with_margin(Estimate { mean: size, ..rise })),
            Verdict::of_limit(rise, HARMLESS),
        )
    };
    let both = |given| {
        [
            claim(given, "mean wait", |own| own.value),
            claim(given, "bounded slowdown", |own| own.beside.into()),
        ]
    };
    [0, 2].into_iter().flat_map(both).collect()
}
