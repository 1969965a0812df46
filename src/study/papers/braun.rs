//! Braun et al. 2001, section 4: eleven heuristics on twelve classes of table.

use super::{FullSize, Paper, SIZE, TRIALS_BY_SIZE, is_full, trials_by_size};
use crate::base::estimate::Estimate;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::labs;
use crate::study::plan::{Origin, Plan, Point};
use crate::study::tally::Tally;
use crate::study::verdict::{Claim, Part, Verdict, number};

pub static PAPER: Paper = Paper {
    id: "braun",
    lab: &labs::bag::LAB,
    name: "Braun et al. 2001: eleven heuristics",
    reading: "Twelve classes of table. Full size is the paper’s: 100 tables of 512 × 16 in each, which takes a core about an hour. \
        Quick is a preview: 3 of 48 × 6, with a quarter of the searches’ runs and 20,000 expansions for A*. \
        The paper’s charts are lost, so only its orders and ratios are tested. \
        Our SA and GSA keep the best that they have seen, and so cannot fall behind their Min-min seed as the paper’s do.",
    parameters: &[SIZE, TRIALS_BY_SIZE],
    plan,
    judge,
    proviso: None,
    kept: Some(FullSize { kept: include_str!("../../../studies/braun.json"), trials: TRIALS }),
};

/// The paper’s, in each class.
const TRIALS: usize = 100;
const IDS: [&str; 11] =
    ["olb", "met", "mct", "min-min", "max-min", "duplex", "ga", "sa", "gsa", "tabu", "a-star"];
const MIN_MIN: usize = 3;
const MAX_MIN: usize = 4;
const GA: usize = 6;
const CONSISTENCIES: [&str; 3] = ["consistent", "partial", "inconsistent"];
/// Of the tasks, and of the machines.
const HETEROGENEITIES: [[&str; 2]; 4] = [["high", "high"], ["high", "low"], ["low", "high"], ["low", "low"]];

/// Best first, for high heterogeneity of both kinds.
const ORDERS: [&str; 3] = [
    "ga min-min duplex a-star gsa mct tabu sa max-min olb met",
    "ga min-min duplex a-star mct gsa sa tabu max-min olb met",
    "ga a-star min-min duplex mct met sa gsa max-min tabu olb",
];

fn plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let [tasks, machines, expansions, runs] =
        if is_full(settings) { ["512", "16", "1000000", "4"] } else { ["48", "6", "20000", "1"] };
    let origin = Origin::generator("braun")?;
    let points = CONSISTENCIES.into_iter().flat_map(|consistency| {
        HETEROGENEITIES.map(|[by_task, by_machine]| {
            let given = [
                ("tasks", tasks),
                ("machines", machines),
                ("expansions", expansions),
                ("random-runs", runs),
                ("seeded-runs", runs),
                ("consistency", consistency),
                ("task-heterogeneity", by_task),
                ("machine-heterogeneity", by_machine),
            ];
            Point::new(
                &format!("{consistency}: task / machine heterogeneity"),
                &format!("{by_task} / {by_machine}"),
                &origin,
                &given,
            )
        })
    });
    let plan = Plan::new(points.collect(), &IDS.join(","), trials_by_size(settings, 3, TRIALS)?, seed)?;
    Ok(Plan { is_preview: !is_full(settings), ..plan })
}

/// "partial high / low".
fn class_name(class: usize) -> String {
    format!("{} {}", CONSISTENCIES[class / 4], HETEROGENEITIES[class % 4].join(" / "))
}

fn order(tally: &Tally, class: usize, is_listed: fn(usize) -> bool) -> Claim {
    let published = ORDERS[class].split(' ').filter_map(|id| IDS.iter().position(|&each| each == id));
    let published: Vec<_> = published.filter(|&entrant| is_listed(entrant)).collect();
    tally.order(
        &format!("On {} high / high tables", CONSISTENCIES[class]),
        4 * class..4 * class + 1,
        &published,
    )
}

fn judge(tally: &Tally) -> Vec<Claim> {
    let gain = |class: usize| tally.gain(class..class + 1, GA, MIN_MIN);
    let excess = |class: usize| {
        let shortfall = tally.gain(class..class + 1, MIN_MIN, GA);
        Estimate { mean: -shortfall.mean, ..shortfall }
    };
    let gains = || (0..8).map(|class| gain(class).mean);
    let low = gains().fold(f64::MAX, f64::min);
    let high = gains().fold(f64::MIN, f64::max);
    let widest = (0..12).map(|class| excess(class).mean).fold(f64::MIN, f64::max);
    let all = || tally.trials(tally.everywhere());
    let wins = all().filter(|(_, outcomes)| outcomes[MIN_MIN].value < outcomes[MAX_MIN].value).count();
    let greedy = (0..3).map(|class| order(tally, class, |entrant| entrant <= MAX_MIN));
    greedy
        .chain((0..3).map(|class| order(tally, class, |_| true)))
        .chain([
            Claim::law(
                "Min-min’s makespan is below Max-min’s on every table.",
                format!("On {wins} of {}", all().count()),
                wins == all().count(),
            ),
            Claim::of_parts(
                "GA’s mean makespan is 5 to 10% below Min-min’s, in each consistent and partial class.",
                format!("{} to {}%", number(low), number(high)),
                (0..8).map(|class| {
                    let words = format!("on {} tables, GA gains", class_name(class));
                    Part::new(Verdict::of_gain(gain(class), [5.0, 10.0]), &words, gain(class), "%")
                }),
            ),
            Claim::of_parts(
                "Min-min’s mean makespan is within 12% of GA’s in every class.",
                format!("Up to {}% above", number(widest)),
                (0..12).map(|class| {
                    let words = format!("on {} tables, Min-min is above GA by", class_name(class));
                    let ours = excess(class);
                    Part::new(Verdict::of_limit(ours, 12.0), &words, ours, "%").worse_when_high(ours)
                }),
            ),
        ])
        .collect()
}
