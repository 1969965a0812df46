//! The lecture's table of four heuristics on random grids.

use super::{FullSize, Paper, SIZE, TRIALS_BY_SIZE, is_full, trials_by_size};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::labs;
use crate::study::evidence::geometric_mean;
use crate::study::plan::{Origin, Plan, Point};
use crate::study::report::degradation;
use crate::study::tally::Tally;
use crate::study::verdict::Claim;

pub static PAPER: Paper = Paper {
    id: "xsufferage",
    lab: &labs::bag::LAB,
    name: "The lecture: XSufferage on a grid",
    reading: "Random grids with shared files. The lecture gives no speeds, bandwidths, load traces or interval: \
        we plan again every 500 seconds, under a load that slows a machine by up to 100%, so only relative figures can be compared. \
        Full size is its 1,000 grids; quick is a preview on 150 smaller ones. Its mean ranks add up to 10.7, not 10, and are left out.",
    parameters: &[SIZE, TRIALS_BY_SIZE],
    plan,
    judge,
    proviso: Some("with speeds, bandwidths and loads that we invented"),
    kept: Some(FullSize { kept: include_str!("../../../studies/xsufferage.json"), trials: TRIALS }),
};

const TRIALS: usize = 1000;

fn plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let size = if is_full(settings) {
        &[][..]
    } else {
        &[("clusters", "6"), ("hosts", "8"), ("groups", "6"), ("tasks", "80")]
    };
    let point = Point::new(
        "",
        "",
        &Origin::generator("grid")?,
        &[size, &[("interval", "500"), ("load", "100")]].concat(),
    );
    let trials = trials_by_size(settings, 150, TRIALS)?;
    let plan = Plan::new(vec![point], "max-min,min-min,sufferage,xsufferage", trials, seed)?;
    Ok(Plan { is_preview: !is_full(settings), ..plan })
}

fn judge(tally: &Tally) -> Vec<Claim> {
    let geometric =
        |entrant: usize| geometric_mean(tally.trials(0..1).map(|(_, outcomes)| outcomes[entrant].value));
    let against = |rival: usize, published: f64| {
        let words = format!("XSufferage’s geometric mean makespan is below {}’s by", tally.labels[rival]);
        let logs = tally.estimate(0..1, |outcomes| libm::log(outcomes[rival].value / outcomes[3].value));
        let saving = crate::base::estimate::Estimate {
            mean: 100.0 * (1.0 - geometric(3) / geometric(rival)),
            half_width: logs.half_width.map(|half| 100.0 * half * geometric(3) / geometric(rival)),
        };
        Claim::gain(&words, (1000.0 * (1.0 - 2174.0 / published)).round() / 10.0, "%", saving)
    };
    vec![
        against(0, 2390.0),
        against(1, 2452.0),
        against(2, 2329.0),
        tally.figures_by(
            "Makespan, in percent behind the best",
            0..1,
            &[(3, 6.2), (2, 14.1), (0, 17.3), (1, 21.2)],
            degradation,
        ),
    ]
}
