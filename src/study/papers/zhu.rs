//! Zhu 1990: the bounds of chapter II, and the preemptions of chapter III.

use super::{Paper, trials};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::base::time::significant;
use crate::labs;
use crate::study::plan::{Origin, Outcome, Plan, Point};
use crate::study::tally::Tally;
use crate::study::verdict::{Claim, Part, Verdict, number};

pub static PAPER: Paper = Paper {
    id: "zhu",
    lab: &labs::cube::LAB,
    name: "Zhu 1990: bounds and preemptions",
    reading: "The thesis proves bounds and runs no experiment. We test them on random jobs on a 4-cube, and on the worst cases \
        (LDLPT’s is ours). Where the optimum is not proved, a ratio is to the lower bound, and so errs high. \
        Both preemptive algorithms get the least feasible deadline.",
    parameters: &[trials("60")],
    plan,
    judge,
    proviso: None,
    kept: None,
};

const JOBS: [usize; 4] = [5, 10, 20, 40];

fn plan(settings: &Settings, seed: u64) -> Result<Plan> {
    let counts = JOBS.map(|count| count.to_string());
    let mut points = Point::new("", "", &Origin::generator("random-jobs")?, &[]).swept(
        "jobs",
        "jobs",
        &counts.each_ref().map(String::as_str),
    );
    for (label, id) in [("LDF", "ldf-worst"), ("LDLPT", "ldlpt-worst")] {
        points.push(Point::new("worst case of", label, &Origin::generator(id)?, &[("m", "4")]));
    }
    Plan::new(points, "ldf,ldlpt,ffdh,feasibility,chen-lai", settings.whole("trials"), seed)
}

fn judge(tally: &Tally) -> Vec<Claim> {
    let most = |points, figure: &dyn Fn(&[Outcome]) -> f64| {
        tally.trials(points).map(|(_, all)| figure(all)).fold(0.0, f64::max)
    };
    let worst = |points, entrant: usize| most(points, &|all| all[entrant].value / all[entrant].bound);
    let bounded = |entrant: usize, words: &str, bound: f64| {
        let text = format!(
            "At worst {} on random jobs, and {} over all",
            significant(worst(0..4, entrant), 5),
            significant(worst(0..6, entrant), 5)
        );
        Claim::law(
            format!("{}’s makespan is at most {words} times the optimum.", tally.labels[entrant]),
            text,
            worst(0..6, entrant) <= bound,
        )
    };
    let preemptions = |entrant: usize| tally.estimate(0..4, |all| all[entrant].beside.into()).mean;
    let most_preemptions = [0, 1, 2, 3].map(|point| most(point..point + 1, &|all| all[3].beside.into()));
    let extra = tally.estimate(0..4, |all| (all[4].beside - all[3].beside).into());
    vec![
        bounded(0, "2 − 1/16", 31.0 / 16.0),
        Claim::law(
            "LDF’s bound is reached: 1.9375.",
            format!("{} on its worst case", worst(4..5, 0)),
            worst(4..5, 0) == 31.0 / 16.0,
        ),
        bounded(1, "2 − 1/8", 15.0 / 8.0),
        bounded(2, "2", 2.0),
        Claim::law(
            "Zhu’s test preempts n jobs at most n − 2 times, and at most 15 on this cube.",
            format!("At most {} for 5, 10, 20 and 40 jobs", most_preemptions.map(number).join(", ")),
            JOBS.iter().zip(most_preemptions).all(|(&jobs, most)| most <= (jobs - 2).min(15) as f64),
        ),
        Claim::of_parts(
            "Chen–Lai preempts more often.",
            format!("On average {} against {}", number(preemptions(4)), number(preemptions(3))),
            [Part::new(Verdict::of_direction(extra), "it has more preemptions by", extra, "")],
        ),
    ]
}
