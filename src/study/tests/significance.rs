//! The expected figures are those of SciPy 1.17.1, with its defaults.

use super::{forwards, setup, tally};
use crate::study::plan::Outcome;
use crate::study::report::Group;
use crate::study::significance::{LEVEL, friedman, holm, sign_p, signed_ranks};
use crate::study::tally::Tally;

#[track_caller]
fn assert_close(ours: f64, expected: f64) {
    assert!((ours / expected - 1.0).abs() < 1e-8, "{ours} is not {expected}");
}

#[test]
fn wilcoxons_p_is_scipys_with_ties_zeros_and_small_samples() {
    let many = |count: u32, of: fn(f64) -> f64| (0..count).map(|at| of(at.into())).collect::<Vec<_>>();
    for (log_ratios, p) in [
        (many(12, |i| i + 1.0), 0.00048828125),
        (vec![3.0, -1.0, 4.0, 6.0, -2.0], 0.3125),
        (vec![2.0], 1.0),
        (vec![2.0, -2.0, 2.0, 5.0, 5.0, -1.0, 7.0, 3.0], 0.0625),
        (vec![0.0, 0.0, 3.0, -1.0, 4.0, 6.0, 0.0, 2.0, 8.0], 0.0625),
        (many(30, |i| i * 7.0 % 23.0 - 8.5 + i / 100.0), 0.047259049490094185),
        (many(30, |i| i * 7.0 % 11.0 - 4.0), 0.09072862705511989),
        (many(80, |i| i * 37.0 % 101.0 - 41.5 + i / 1000.0), 0.014829599754413175),
        (many(200, |i| i * 5.0 % 9.0 - 3.0), 5.723974103070605e-7),
    ] {
        let pairs: Vec<_> = log_ratios.iter().map(|log| [3.0 * (log / 100.0).exp(), 3.0]).collect();
        assert_close(signed_ranks(&pairs).p, p);
    }
}

#[test]
fn the_sign_tests_p_is_scipys() {
    for (wins, losses, p) in [
        (12, 0, 0.00048828125),
        (3, 2, 1.0),
        (5, 5, 1.0),
        (0, 1, 1.0),
        (1, 9, 0.021484375),
        (71, 29, 3.2160015295666335e-5),
        (5100, 4900, 0.04658552770494645),
        (900, 100, 1.3403435580012363e-161),
    ] {
        assert_close(sign_p(wins, losses), p);
    }
}

#[test]
fn friedmans_test_is_scipys_with_and_without_ties() {
    let plain = vec![vec![1, 2, 3], vec![2, 3, 5], vec![4, 1, 6], vec![1, 5, 7]];
    let tied = vec![vec![1, 1, 2, 3], vec![2, 2, 2, 2], vec![3, 1, 4, 4], vec![1, 2, 3, 3], vec![2, 1, 5, 4]];
    for (rows, chi_squared, p) in
        [(plain, 6.5, 0.03877420783172202), (tied, 10.459459459459453, 0.015038443924392615)]
    {
        let rows: Vec<Vec<f64>> =
            rows.into_iter().map(|row| row.into_iter().map(f64::from).collect()).collect();
        let test = friedman(&rows).unwrap();
        assert_close(test.chi_squared, chi_squared);
        assert_close(test.p, p);
    }
}

/// Worked by Holm's rule: 4 × 0.005, 3 × 0.01, 2 × 0.03, and the last no lower than that.
#[test]
fn holms_correction_keeps_the_order() {
    holm(&[0.01, 0.04, 0.03, 0.005])
        .into_iter()
        .zip([0.03, 0.06, 0.06, 0.02])
        .for_each(|(a, b)| assert_close(a, b));
}

fn group_of<const N: usize>(rows: &[[f64; N]]) -> Group {
    let algorithms = ["olb", "met", "mct"][..N].join(",");
    let trials = rows.len().to_string();
    let given = [("generator", "braun"), ("algorithms", &algorithms), ("trials", &trials)];
    let mut tally = Tally::new(setup("custom", &given).plan().unwrap());
    for (trial, row) in rows.iter().enumerate() {
        tally.record(trial, &row.map(|value| Outcome { value, ..Outcome::default() }));
    }
    tally.findings().overall.unwrap()
}

#[test]
fn the_ratio_and_its_interval_are_scipys() {
    let group = group_of(&[[0.9, 1.0], [8.0, 10.0], [110.0, 100.0], [0.95, 1.0], [7.0, 7.0]]);
    let duel = &group.duels[0][1];
    let words = group.headline.unwrap();
    assert_close(duel.ratio.unwrap(), 0.9446909553872446);
    duel.ratio_interval
        .unwrap()
        .into_iter()
        .zip([0.81516393, 1.09479942])
        .for_each(|(a, b)| assert_close(a, b));
    assert_eq!(
        words,
        "These 5 trials cannot tell OLB from MET: OLB’s makespan is 5.5% shorter (−9.5 to 18.5), and it wins 3 of 5, with 1 tie."
    );
}

#[test]
fn twelve_wins_of_twelve_are_sure_whatever_the_problems_sizes() {
    let rows: Vec<_> = (0..12).map(|power| [0.9, 1.0].map(|share| share * 10_f64.powi(power))).collect();
    let group = group_of(&rows);
    assert!(group.duels[0][1].is_surely_lower && !group.duels[1][0].is_surely_lower);
    assert!(group.headline.unwrap().starts_with("OLB’s makespan is 10.0% shorter than MET’s"));
}

#[test]
fn a_bar_joins_only_those_that_do_not_surely_differ() {
    let rows: Vec<_> = (0..20).map(|at| [1.0, 2.0 + f64::from(at % 2), 3.0 - f64::from(at % 2)]).collect();
    let bars = group_of(&rows).undivided(&[0, 1, 2]);
    assert_eq!(bars.iter().map(|bar| (bar.start, bar.end)).collect::<Vec<_>>(), [(1, 3)]);
}

/// Of 400 studies 20 should reject, and 99% of the time from 9 to 32 do. The exact sign test rejects fewer.
#[test]
fn two_copies_of_one_random_algorithm_differ_in_one_study_of_twenty() {
    let given = [
        ("generator", "random-hosts"),
        ("hosts", "3"),
        ("tasks", "40"),
        ("algorithms", "random,random"),
        ("trials", "17"),
    ];
    let duels: Vec<_> = (0..400)
        .map(|seed| {
            tally(&crate::study::custom::StudyDefinition { seed, ..setup("custom", &given) }, forwards)
        })
        .map(|tally| tally.findings().overall.unwrap().duels[0][1].clone())
        .collect();
    for p in
        [|duel: &crate::study::duel::Duel| duel.wilcoxon_p, |duel: &crate::study::duel::Duel| duel.sign_p]
    {
        let rejections = duels.iter().filter(|duel| p(duel) < LEVEL).count();
        assert!((9..=32).contains(&rejections), "{rejections}");
    }
}
