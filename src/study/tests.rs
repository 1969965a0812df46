use super::custom::Setup;
use super::finder::Finder;
use super::plan::Outcome;
use super::tally::Tally;
use super::verdict::Verdict::{self, DoesNot, Reproduces, SameOrder};
use crate::base::estimate::Estimate;
use crate::base::fraction::{Fraction, float};
use crate::lab::Problem;
use crate::lab::entrant::Entrant;
use crate::labs;

fn setup(name: &str, given: &[(&str, &str)]) -> Setup {
    Setup {
        name: name.into(),
        given: given.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        seed: 1,
        ..Setup::default()
    }
}

fn tally(setup: &Setup, order: impl Fn(usize) -> Vec<usize>) -> Tally {
    let mut tally = Tally::new(setup.plan().unwrap());
    for trial in order(tally.plan.trials()) {
        tally.record(trial, &tally.plan.run(trial, &|| 0.0).unwrap());
    }
    tally
}

fn forwards(count: usize) -> Vec<usize> {
    (0..count).collect()
}

#[track_caller]
fn assert_near(ours: f64, expected: f64) {
    assert!((ours - expected).abs() < 1e-3, "{ours} is not {expected}");
}

/// Worked out on paper, with Student's t from a printed table: 3.1824 for 3 degrees of freedom.
#[test]
fn the_statistics_match_a_worked_example() {
    let mut tally = Tally::new(
        setup("custom", &[("generator", "braun"), ("algorithms", "olb,met"), ("trials", "4")])
            .plan()
            .unwrap(),
    );
    for (trial, values) in [[2.0, 4.0], [4.0, 4.0], [8.0, 4.0], [16.0, 8.0]].into_iter().enumerate() {
        tally.record(
            trial,
            &values.map(|value| Outcome {
                value,
                bound: 2.0,
                beside: 50.0,
                seconds: 1.0,
                ignores_arrivals: false,
            }),
        );
    }
    let group = tally.findings().overall.unwrap();
    let (first, duel) = (&group.results[0], &group.duels[0][1]);
    assert_near(first.value.mean, 7.5);
    assert_near(first.value.half_width.unwrap(), 3.1824 * (115.0_f64 / 3.0).sqrt() / 2.0);
    assert_near(first.geometric_mean, 32.0_f64.sqrt());
    assert_eq!([first.spread[0], first.spread[2], first.spread[4]], [2.0, 6.0, 16.0]);
    assert_near(first.above_bound.unwrap(), 275.0);
    assert_near(first.degradation, 50.0);
    assert_near(first.mean_rank, (1.0 + 1.5 + 2.0 + 2.0) / 4.0);
    assert_eq!((duel.wins, duel.ties, duel.losses, duel.clearest), (1, 1, 2, Some(0)));
    assert_near(duel.difference.mean, 2.5);
    assert_near(duel.difference.half_width.unwrap(), 3.1824 * (59.0_f64 / 3.0).sqrt() / 2.0);
}

#[test]
fn the_interval_of_many_trials_is_the_normal_one() {
    for count in [100_000, 4_000_000] {
        let values: Vec<_> = (0..count).map(|at| f64::from(at % 2 * 2)).collect();
        assert_near(Estimate::of(&values).half_width.unwrap() * f64::from(count).sqrt(), 1.96);
    }
}

#[test]
fn results_do_not_depend_on_the_order_of_the_trials() {
    for given in [
        [
            ("generator", "braun"),
            ("tasks", "9"),
            ("algorithms", "mct,sa,best"),
            ("sweep", "machines"),
            ("values", "2, 3"),
        ],
        [
            ("generator", "fft"),
            ("stages", "1"),
            ("algorithms", "heft,butt-uniform"),
            ("sweep", "communication"),
            ("values", "0 200"),
        ],
        [
            ("generator", "random-jobs"),
            ("jobs", "6"),
            ("algorithms", "ldf,best,buddy"),
            ("sweep", "dimension"),
            ("values", "2;3"),
        ],
        [
            ("generator", "random-hosts"),
            ("tasks", "200"),
            ("algorithms", "none,random"),
            ("sweep", "period"),
            ("values", "20,90"),
        ],
    ] {
        let setup = setup("custom", &[&given[..], &[("trials", "3")]].concat());
        let [ahead, back] = [tally(&setup, forwards), tally(&setup, |count| (0..count).rev().collect())];
        assert_eq!(serde_json::json!(ahead.findings()), serde_json::json!(back.findings()));
        assert_eq!(ahead.findings().points.len(), 2);
    }
}

fn verdicts(paper: &str, trials: &str) -> Vec<Verdict> {
    tally(&setup(paper, &[("trials", trials)]), forwards)
        .findings()
        .claims
        .iter()
        .map(|claim| claim.verdict)
        .collect()
}

/// As independent simulations and Zhu's theorems have them.
#[test]
fn the_papers_get_the_expected_verdicts() {
    assert_eq!(verdicts("butt-static", "20"), [SameOrder, Reproduces, DoesNot, SameOrder]);
    assert_eq!(verdicts("zhu", "8"), [Reproduces; 6]);
    assert!(!verdicts("p-tsa", "5").contains(&Reproduces));
}

fn judged(tally: &Tally) -> Vec<Verdict> {
    (tally.plan.paper.unwrap().judge)(tally).iter().map(|claim| claim.verdict).collect()
}

/// With figures by point, round and algorithm in place of runs. The slower a policy, the fewer tasks it moves.
fn fed(paper: &str, figure: impl Fn(usize, usize, &str) -> f64) -> Vec<Verdict> {
    let mut tally = Tally::new(setup(paper, &[("trials", "100")]).plan().unwrap());
    for trial in 0..tally.plan.trials() {
        let (point, round) = (tally.plan.point_of(trial), trial / tally.plan.points.len());
        let outcomes = tally.plan.entrants.iter().map(|entrant| {
            let settings = entrant.given.values().map(|value| format!(" {value}"));
            let value = figure(point, round, &(entrant.about.id.to_string() + &settings.collect::<String>()));
            Outcome { value, bound: 0.0, beside: 100.0 / value as f32, ..Outcome::default() }
        });
        tally.record(trial, &outcomes.collect::<Vec<_>>());
    }
    judged(&tally)
}

/// The figures must reproduce every claim, and none once they are turned upside down.
#[track_caller]
fn assert_published(paper: &str, claims: usize, figure: impl Fn(usize, &str) -> f64) {
    assert_eq!(fed(paper, |point, _, id| figure(point, id)), vec![Reproduces; claims]);
    assert_eq!(fed(paper, |point, _, id| 1e4 / figure(point, id)), vec![DoesNot; claims]);
}

fn place(best_first: &str, id: &str) -> f64 {
    best_first.split(' ').position(|each| each == id).unwrap() as f64
}

/// Runs only the points that the claims are about.
fn verdicts_at(paper: &str, trials: &str, judged_points: &[usize]) -> Vec<Verdict> {
    let setup = setup(paper, &[("trials", trials)]);
    let plan = setup.plan().unwrap();
    judged(&tally(&setup, |count| {
        (0..count).filter(|&trial| judged_points.contains(&plan.point_of(trial))).collect()
    }))
}

#[test]
fn brauns_orders_and_ratios_are_judged_as_published() {
    let orders = [
        "ga min-min duplex a-star gsa mct tabu sa max-min olb met",
        "ga min-min duplex a-star mct gsa sa tabu max-min olb met",
        "ga a-star min-min duplex mct met sa gsa max-min tabu olb",
    ];
    let with_ga = |ga: f64, point: usize, id: &str| match id {
        "ga" => ga,
        _ => 100.0 + place(orders[point / 4], id) - place(orders[point / 4], "min-min"),
    };
    assert_eq!(fed("braun", |point, _, id| with_ga(93.0, point, id)), [Reproduces; 9]);
    // Upside down, Min-min beats GA, and so is still within 12% of it.
    assert_eq!(fed("braun", |point, _, id| 1e4 / with_ga(93.0, point, id))[..8], [DoesNot; 8]);
    assert_eq!(fed("braun", |point, _, id| with_ga(97.0, point, id))[7..], [SameOrder, Reproduces]);
    assert_eq!(fed("braun", |point, _, id| with_ga(85.0, point, id))[7..], [SameOrder, DoesNot]);
}

/// As an independent simulation has it. On inconsistent tables MCT and MET are too close to call.
#[test]
fn brauns_greedy_rules_keep_their_order_at_full_size() {
    let mut tally = Tally::new(setup("braun", &[("size", "full"), ("trials", "3")]).plan().unwrap());
    for trial in 0..tally.plan.trials() {
        let problem = Problem::new(tally.plan.stage(trial).unwrap().document).unwrap();
        // The searches would take minutes, so they get no figure.
        let outcomes = tally.plan.entrants.iter().map(|entrant| {
            let is_greedy = ["olb", "met", "mct", "min-min", "max-min"].contains(&entrant.about.id);
            let run = is_greedy.then(|| problem.solve(entrant.about.id, &Default::default()).unwrap());
            Outcome {
                ignores_arrivals: false,
                value: run.map_or(1.0, |run| float(run.makespan())),
                bound: 0.0,
                beside: 0.0,
                seconds: 0.0,
            }
        });
        tally.record(trial, &outcomes.collect::<Vec<_>>());
    }
    let verdicts = judged(&tally);
    assert_eq!([verdicts[0], verdicts[1], verdicts[6]], [Reproduces; 3]);
}

#[test]
fn the_lectures_grid_figures_are_judged_as_published() {
    let of =
        |id: &str, figures: [f64; 4]| figures[place("max-min min-min sufferage xsufferage", id) as usize];
    let mean = |id: &str| of(id, [2390.0, 2452.0, 2329.0, 2174.0]);
    // Were every grid alike, XSufferage would never be behind the best.
    assert_eq!(fed("xsufferage", |_, _, id| mean(id)), [Reproduces, Reproduces, Reproduces, SameOrder]);
    assert_eq!(fed("xsufferage", |_, _, id| 1e7 / mean(id)), [DoesNot; 4]);
    // It loses one grid in ten, so that the means are the lecture's 17.3, 21.2, 14.1 and 6.2% behind.
    let behind = |round: usize, id: &str| match round % 10 {
        0 => of(id, [0.0, 0.0, 0.0, 6.2]) / 0.1,
        _ => of(id, [17.3, 21.2, 14.1, 0.0]) / 0.9,
    };
    assert_eq!(fed("xsufferage", |_, round, id| 100.0 + behind(round, id))[3], Reproduces);
}

#[test]
fn butts_four_hosts_are_judged_as_published_and_as_simulated() {
    assert_published("butt-dynamic", 7, |point, id| match (point, id) {
        (0, "none") => 77.0,
        (0, "window 20") => 55.0,
        (0, "window 10 15") => 49.0,
        (0, "window") => 41.0,
        (0, "butt-1") => 57.0,
        (0, "butt-2") => 46.0,
        (0 | 4, "butt-3") => 43.0,
        (1, "butt-3") => 51.0,
        (1, "butt-3-aware") => 47.0,
        (2, "butt-3") => 66.0,
        (2, "butt-3-aware") => 55.0,
        // Of the rest, the thesis says only that Modified Window beats Random, and that a long period is slower.
        (_, "window-modified") => 59.0,
        _ => 60.0,
    });
    // As queueing theory and an independent simulation have them. Modified Window's lead is too slight to call.
    let mut verdicts = verdicts_at("butt-dynamic", "10", &[0, 1, 2, 4, 7]);
    verdicts.remove(2);
    assert_eq!(verdicts, [DoesNot, SameOrder, DoesNot, DoesNot, DoesNot, Reproduces]);
}

#[test]
fn butts_sixteen_hosts_are_judged_as_published_and_as_simulated() {
    let ranking = "membership-exchange joint-membership inter-cluster intra-cluster none";
    assert_published("butt-clusters", 2, |_, id| 30.0 + place(ranking, id));
    // An independent simulation finds clear gaps only under heavy load.
    assert_eq!(verdicts_at("butt-clusters", "20", &[2, 3])[0], Reproduces);
}

#[test]
fn the_finder_finds_small_examples() {
    let (beats, half_again) = (Fraction::new(101, 100), Fraction::new(3, 2));
    for (lab, pair, least) in [
        (&labs::bag::LAB, "min-min,max-min", beats),
        (&labs::bag::LAB, "max-min,min-min", beats),
        (&labs::graph::LAB, "heft,cpop", beats),
        (&labs::cube::LAB, "ldf", half_again),
    ] {
        let entrants = Entrant::list(lab, pair).unwrap();
        let finder = Finder::new(lab, entrants.get(1).cloned(), entrants[0].clone(), &|| 0.0).unwrap();
        let (document, winner) = finder.find(1).unwrap();
        let problem = Problem::new(document).unwrap();
        let [long, short] = [entrants[0].about.id, &winner.algorithm]
            .map(|id| problem.solve(id, &Default::default()).unwrap());
        assert!(long.makespan() / short.makespan() >= least, "{pair}");
        assert!(long.placements().len() <= 6, "{pair}");
    }
}
