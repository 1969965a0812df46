use super::custom::StudyDefinition;
use super::finder::Finder;
use super::plan::Outcome;
use super::tally::Tally;
use crate::base::estimate::Estimate;
use crate::base::fraction::Fraction;
use crate::lab::Problem;
use crate::lab::entrant::Entrant;
use crate::labs;

mod evidence;
mod exports;
mod significance;
mod verdicts;

fn setup(name: &str, given: &[(&str, &str)]) -> StudyDefinition {
    StudyDefinition {
        name: name.into(),
        given: given.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        seed: 1,
        ..StudyDefinition::default()
    }
}

fn tally(setup: &StudyDefinition, order: impl Fn(usize) -> Vec<usize>) -> Tally {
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
                ..Outcome::default()
            }),
        );
    }
    let group = tally.findings().overall.unwrap();
    let first = group.results[0].as_ref().unwrap();
    let duel = &group.duels[0][1];
    assert_near(first.value.mean, 7.5);
    assert_near(first.value.half_width.unwrap(), 3.1824 * (115.0_f64 / 3.0).sqrt() / 2.0);
    assert_near(first.geometric_mean, 32.0_f64.sqrt());
    assert_eq!([first.spread[0], first.spread[2], first.spread[4]], [2.0, 6.0, 16.0]);
    assert_near(first.above_bound.unwrap(), 275.0);
    assert_near(first.degradation, 50.0);
    assert_near(first.mean_rank, (1.0 + 1.5 + 2.0 + 2.0) / 4.0);
    assert_eq!((duel.wins, duel.ties, duel.losses, duel.clearest), (1, 1, 2, Some(0)));
    assert_near(duel.difference.unwrap().mean, 2.5);
    assert_near(duel.difference.unwrap().half_width.unwrap(), 3.1824 * (59.0_f64 / 3.0).sqrt() / 2.0);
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

#[test]
fn the_finder_finds_small_examples() {
    let beats = Fraction::new(101, 100);
    let half_again = Fraction::new(3, 2);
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
