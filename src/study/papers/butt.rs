//! Butt 1993, chapters 5, 6 and 7.

use super::{Paper, trials};
use crate::base::estimate::Estimate;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::labs;
use crate::study::plan::{Origin, Outcome, Plan, Point};
use crate::study::tally::Tally;
use crate::study::verdict::{Claim, Part, Verdict, number};

pub static STATIC: Paper = Paper {
    id: "butt-static",
    lab: &labs::graph::LAB,
    name: "Butt 1993, chapter 5: task graphs",
    reading: "The thesis’s two graphs; only Uniform varies between trials, and the thesis prints a single draw of it. \
        Its text puts the 30 tasks on a ring, but its program ignores hops, as a full network does. \
        It names no network for the 27 tasks. HEFT is not in the thesis.",
    parameters: &[trials("200")],
    plan: static_plan,
    judge: |tally| {
        vec![
            tally.figures("27 tasks", 0, &[(0, 435.0), (1, 265.0), (2, 215.0)]),
            tally.figures("30 tasks, ignoring hops", 2, &[(1, 280.0), (2, 280.0)]),
            tally.figures("30 tasks, on the ring", 3, &[(1, 280.0), (2, 280.0)]),
            tally.figures("30 tasks, on the ring", 3, &[(0, 425.0), (1, 280.0)]),
        ]
    },
    proviso: None,
    kept: None,
};

fn static_plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let networks = |id, sweep| {
        Ok(Point::new("", "", &Origin::example(id)?, &[]).swept(sweep, "network", &["full", "ring"]))
    };
    let points =
        [networks("butt-27", "network, for 27 tasks")?, networks("butt-30", "network, for 30 tasks")?];
    Plan::new(
        points.concat(),
        "butt-uniform,butt-simple,butt-precedence,heft",
        settings.whole("trials"),
        seed,
    )
}

pub static DYNAMIC: Paper = Paper {
    id: "butt-dynamic",
    lab: &labs::balance::LAB,
    name: "Butt 1993, chapter 6: four hosts",
    reading: "Table 6.1’s hosts, with 6,400 tasks a trial. The thesis gives no period for Window (ours is 20) and no run length. \
        Its 77 without balancing contradicts queueing theory, which gives 60.65; its whole-number times may explain why its figures run high. \
        Costs are paid as work, as in its program.",
    parameters: &[trials("30")],
    plan: dynamic_plan,
    judge: judge_dynamic,
    proviso: Some("with a run length and a period for Window that we chose"),
    kept: None,
};

const POLICIES: &str = "none,random,window:upper=20,window:lower=10:upper=15,window,window-modified,butt-1,butt-2,butt-3,butt-3-aware";

fn dynamic_plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let costs =
        |label, id| Ok(Point::new("transfer costs", label, &Origin::example(id)?, &[("paid-as", "work")]));
    let free = costs("free", "butt-4-hosts")?;
    let points = [
        vec![free.clone(), costs("low", "butt-low-costs")?, costs("high", "butt-high-costs")?],
        free.swept("period", "period", &["100", "200", "400", "800", "1200"]),
        free.swept("arrival rate, %", "load", &["60", "80", "100", "110"]),
    ];
    Plan::new(points.concat(), POLICIES, settings.whole("trials"), seed)
}

fn judge_dynamic(tally: &Tally) -> Vec<Claim> {
    let third = |point: usize| {
        let figures: [fn(&[Outcome]) -> f64; 2] = [|all| all[8].value, |all| all[8].beside.into()];
        figures.map(|figure| tally.estimate(point..point + 1, figure))
    };
    let [often, seldom] = [third(4), third(7)];
    let [from, to] = [often, seldom].map(|figures| figures.map(|figure| number(figure.mean)));
    let text = format!(
        "From period 200 to 1,200: mean response {} to {}, moved {}% to {}%",
        from[0], to[0], from[1], to[1]
    );
    // The two periods are run on different trials, so their margins add up as squares.
    let rise = |words: &str, unit: &str, from: Estimate, to: Estimate| {
        let half_width = from.half_width.zip(to.half_width).map(|(one, other)| one.hypot(other));
        let ours = Estimate { mean: to.mean - from.mean, half_width };
        Part::new(Verdict::of_direction(ours), words, ours, unit)
    };
    vec![
        tally.figures("Without balancing", 0, &[(0, 77.0)]),
        tally.figures("Thresholds", 0, &[(2, 55.0), (3, 49.0), (4, 41.0)]),
        tally.order("With free transfers", 0..1, &[5, 1]),
        tally.figures("The three algorithms", 0, &[(6, 57.0), (7, 46.0), (8, 43.0)]),
        tally.figures("Low costs", 1, &[(8, 51.0), (9, 47.0)]),
        tally.figures("High costs", 2, &[(8, 66.0), (9, 55.0)]),
        Claim::of_parts(
            "With a longer period, Algorithm III has a longer mean response and moves fewer tasks.",
            text,
            [
                rise("the mean response rises by", "", often[0], seldom[0]),
                rise("the share of tasks moved falls by", " points", seldom[1], often[1]),
            ],
        ),
    ]
}

pub static CLUSTERS: Paper = Paper {
    id: "butt-clusters",
    lab: &labs::balance::LAB,
    name: "Butt 1993, chapter 7: sixteen hosts",
    reading: "Only the thesis’s ranking survives, and of its hosts only that their mean service time is 8. \
        We assume four groups from light to heavy; with equal groups the four policies tie. \
        An arrival rate of 118% is a task every 11 at each host.",
    parameters: &[trials("40")],
    plan: |settings, seed| {
        let hosts = |load| Ok(Point::new("", "", &Origin::example("butt-16-hosts")?, &[("load", load)]));
        let points = [
            hosts("100")?.swept("arrival rate, %", "load", &["76", "87", "100", "118"]),
            hosts("118")?.swept("network period, at 118%", "network-period", &["200", "600", "1200"]),
        ];
        Plan::new(
            points.concat(),
            "none,intra-cluster,inter-cluster,joint-membership,membership-exchange",
            settings.whole("trials"),
            seed,
        )
    },
    judge: |tally| {
        vec![
            tally.order("Under heavy load (118%)", 3..4, &[4, 3, 2, 1, 0]),
            tally.order("Under moderate load (100%)", 2..3, &[4, 3, 1, 0]),
        ]
    },
    proviso: Some("on hosts that we invented"),
    kept: None,
};
