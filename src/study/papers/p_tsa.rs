//! The P-TSA paper's comparison with Min-min and Max-min as machines grow.

use super::{Paper, trials};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::labs;
use crate::study::plan::{Origin, Plan, Point};
use crate::study::tally::Tally;
use crate::study::verdict::Claim;

pub static PAPER: Paper = Paper {
    id: "p-tsa",
    lab: &labs::graph::LAB,
    name: "P-TSA against Min-min and Max-min",
    reading: "The paper’s random graph and its molecular dynamics graph are lost. Random layered graphs of 50 and of 41 tasks \
        stand in for them, with mean data equal to mean time. Our Min-min and Max-min count transfers when they choose a machine. \
        HEFT is not in the paper.",
    parameters: &[trials("100")],
    plan,
    judge,
    proviso: Some("on graphs that we invented"),
    kept: None,
};

fn plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let origin = Origin::generator("layered")?;
    let graphs = |tasks, width| Point::new("", "", &origin, &[("tasks", tasks), ("width", width)]);
    let points = [
        graphs("50", "7").swept("machines, for 50 tasks", "machines", &["10", "20", "30", "40", "60"]),
        graphs("41", "6").swept("machines, for 41 tasks", "machines", &["2", "4", "8", "16", "32", "64"]),
    ];
    Plan::new(points.concat(), "p-tsa,min-min,max-min,heft", settings.whole("trials"), seed)
}

fn judge(tally: &Tally) -> Vec<Claim> {
    let graphs = [
        ("On the random graph", 0..5, [16.6, 17.8], 12.5),
        ("On molecular dynamics", 5..11, [23.7, 26.7], 11.6),
    ];
    let claims = graphs.into_iter().flat_map(|(graph, points, savings, utilisation)| {
        let saving = |rival: usize| {
            let ours = tally.estimate(points.clone(), |all| 100.0 * (1.0 - all[0].value / all[rival].value));
            Claim::gain(
                &format!("{graph}, P-TSA’s makespan is shorter than {}’s by", tally.labels[rival]),
                savings[rival - 1],
                "%",
                ours,
            )
        };
        let busier = tally
            .estimate(points.clone(), |all| f64::from(all[0].beside - (all[1].beside + all[2].beside) / 2.0));
        [
            saving(1),
            saving(2),
            Claim::gain(
                &format!("{graph}, its utilisation is above theirs by"),
                utilisation,
                " points",
                busier,
            ),
        ]
    });
    claims.collect()
}
