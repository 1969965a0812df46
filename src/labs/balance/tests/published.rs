//! Agreement with queueing theory, and with an independent simulation of the same rules.

use serde_json::{Value, json};

use super::{example, mean, run, setup};
use crate::labs::balance::figures::Measure;
use crate::labs::balance::theory;

const SHORT_RUNS: usize = 100;
const LONG_RUNS: usize = 4;

/// A command; the short runs' mean response, its interval and one run's spread; the long runs' mean and
/// interval; transfers; and imbalance.
type Row = (&'static str, [f64; 3], [f64; 2], Option<[f64; 2]>);

fn assert_short(file: &Value, command: &str, expected: f64, interval: f64, spread: f64) -> [f64; 2] {
    let short = run(file, &format!("{command} replications={SHORT_RUNS}"));
    let found = mean(&short, Measure::Response);
    let tolerance = 3.0 * spread / (SHORT_RUNS as f64).sqrt() + interval;
    assert!((found - expected).abs() <= tolerance, "{command}: {found} is not {expected} ± {tolerance}");
    [Measure::Transfers, Measure::Imbalance].map(|measure| mean(&short, measure))
}

fn assert_rows(file: &Value, rows: &[Row]) {
    for &(command, [short, interval, spread], [long, long_interval], others) in rows {
        let found = assert_short(file, command, short, interval, spread);
        // These come without an interval, to a tenth.
        for (found, expected) in found.into_iter().zip(others.into_iter().flatten()) {
            assert!(
                (found - expected).abs() <= 0.1 + 0.05 * expected,
                "{command}: {found} is not {expected}"
            );
        }
        // The interval is over 30 runs, with t = 2.045. It is given to two places.
        let long_spread = (long_interval + 0.005) * 30_f64.sqrt() / 2.045;
        let found = mean(
            &run(file, &format!("{command} tasks=1000000 warmup=50000 replications={LONG_RUNS}")),
            Measure::Response,
        );
        assert!(
            (found - long).abs() <= 3.0 * long_spread / (LONG_RUNS as f64).sqrt() + long_interval,
            "{command}, long: {found} is not {long}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn four_hosts_agree() {
    assert_rows(&example("butt-4-hosts"), &[
        ("none", [58.5, 0.9, 14.0], [60.5, 0.5], Some([0.0, 71.0])),
        ("random", [38.95, 0.18, 2.9], [39.30, 0.09], Some([3.2, 36.8])),
        ("random period=400", [42.55, 0.24, 3.8], [43.07, 0.11], Some([2.2, 42.4])),
        ("window upper=20", [48.08, 0.29, 4.6], [48.69, 0.14], Some([0.6, 51.7])),
        ("window lower=10 upper=15", [43.28, 0.20, 3.2], [43.72, 0.10], Some([1.2, 43.3])),
        ("window", [36.48, 0.12, 1.9], [36.71, 0.06], Some([2.8, 32.4])),
        ("window period=400", [43.31, 0.34, 5.5], [43.79, 0.17], Some([1.7, 44.7])),
        ("window-modified", [38.61, 0.15, 2.4], [38.89, 0.08], Some([2.3, 36.2])),
        ("butt-1", [39.98, 0.17, 2.7], [40.35, 0.08], Some([7.8, 38.8])),
        ("butt-2", [47.62, 0.46, 7.5], [48.96, 0.33], Some([6.7, 51.3])),
        ("butt-3", [37.06, 0.13, 2.1], [37.35, 0.07], Some([6.7, 34.1])),
        ("butt-3 period=1200", [46.84, 0.35, 5.6], [47.40, 0.17], Some([1.7, 50.3])),
        ("two-choices", [18.57, 0.05, 0.8], [18.65, 0.03], Some([75.0, 7.7])),
        ("shortest-queue", [15.54, 0.04, 0.7], [15.61, 0.02], Some([47.4, 4.3])),
        ("shared-queue", [13.92, 0.04, 0.7], [13.98, 0.02], None),
    ]);
}

#[test]
#[rustfmt::skip]
fn four_hosts_with_costs_agree() {
    let [mut high, mut low] = ["butt-high-costs", "butt-low-costs"].map(example);
    assert_rows(&high, &[
        ("butt-3", [37.75, 0.14, 2.2], [38.04, 0.07], Some([6.8, 34.1])),
        ("butt-3-aware", [37.87, 0.14, 2.2], [38.15, 0.07], Some([7.0, 34.3])),
    ]);
    assert_rows(&low, &[
        ("butt-3", [37.41, 0.13, 2.1], [37.70, 0.07], Some([6.7, 34.1])),
        ("butt-3-aware", [37.53, 0.13, 2.1], [37.81, 0.07], Some([7.0, 34.2])),
    ]);
    let overhead = mean(&run(&high, "butt-3 replications=400"), Measure::LinkOverhead);
    assert!((overhead - 2.9).abs() < 0.2, "{overhead}");

    (high["model"], low["model"]) = (json!({"paid-as": "work"}), json!({"paid-as": "work"}));
    assert_rows(&high, &[
        ("butt-3", [52.42, 0.30, 4.9], [53.31, 0.18], Some([10.3, 43.5])),
        ("butt-3-aware", [52.17, 0.30, 4.9], [53.06, 0.18], Some([10.5, 43.5])),
    ]);
    assert_rows(&low, &[
        ("butt-3", [42.11, 0.19, 3.0], [42.55, 0.11], Some([8.1, 37.4])),
        ("butt-3-aware", [42.20, 0.19, 3.0], [42.65, 0.11], Some([8.3, 37.5])),
    ]);
}

#[test]
#[rustfmt::skip]
fn sixteen_hosts_agree() {
    assert_rows(&example("butt-16-hosts"), &[
        ("none", [30.40, 0.30, 4.8], [33.32, 0.30], Some([0.0, 48.8])),
        ("intra-cluster", [25.54, 0.15, 2.3], [26.22, 0.08], Some([1.8, 32.4])),
        ("inter-cluster", [25.49, 0.14, 2.3], [26.11, 0.08], Some([1.8, 32.3])),
        ("joint-membership", [25.30, 0.14, 2.2], [25.95, 0.08], Some([2.4, 32.2])),
        ("membership-exchange", [23.64, 0.09, 1.4], [23.92, 0.05], Some([2.1, 27.3])),
        ("two-choices", [11.87, 0.02, 0.3], [11.92, 0.01], Some([93.8, 5.9])),
        ("shortest-queue", [8.24, 0.01, 0.1], [8.25, 0.01], Some([58.9, 0.5])),
        ("shared-queue", [8.06, 0.01, 0.1], [8.07, 0.01], None),
    ]);
}

#[test]
fn the_group_policies_rank_as_in_chapter_7_under_load() {
    let mut file = example("butt-16-hosts");
    file["hosts"].as_array_mut().unwrap().iter_mut().for_each(|host| host["interarrival"] = 11.into());
    let rows = [
        ("none", 63.8, 0.9),
        ("intra-cluster", 49.8, 0.7),
        ("inter-cluster", 44.1, 0.4),
        ("joint-membership", 40.8, 0.3),
        ("membership-exchange", 33.6, 0.2),
    ];
    for (id, expected, interval) in rows {
        // The interval is over 1,000 runs.
        assert_short(&file, id, expected, interval, interval * 1000_f64.sqrt() / 1.96);
    }
}

fn in_theory(file: &Value) -> Option<f64> {
    theory::unbalanced(&setup(file, "none").problem).map(|theory| theory.mean_response)
}

#[test]
fn no_balancing_is_a_set_of_m_m_1_queues() {
    for (id, expected) in [("butt-4-hosts", 60.65), ("butt-16-hosts", 33.21)] {
        assert!((in_theory(&example(id)).unwrap() - expected).abs() < 0.005);
        let found = run(&example(id), "none tasks=400000 warmup=40000 replications=10")
            .record
            .figure(Measure::Response);
        assert!((found.mean - expected).abs() < 1.5 * found.half_width.unwrap(), "{id}: {found:?}");
    }
}

#[test]
fn one_half_busy_host_responds_as_the_textbooks_say() {
    let host = |model| json!({"kind": "balance", "model": model, "hosts": [{"name": "A", "interarrival": 2, "service": 1}]});
    let cases = [
        (json!({}), 2.0),
        (json!({"sizes": "constant"}), 1.5),
        (json!({"sizes": "erlang", "stages": 4}), 1.625),
        (json!({"sizes": "hyperexponential", "variation": 2}), 3.5),
        // σ = e^(−2(1 − σ)) = 0.20319, and σ = (3 − √5) / 2.
        (json!({"gaps": "constant"}), 1.255),
        (json!({"gaps": "erlang"}), 1.618),
        (json!({"gaps": "constant", "sizes": "constant"}), 1.0),
    ];
    for (model, expected) in cases {
        let file = host(model);
        assert!((in_theory(&file).unwrap() - expected).abs() < 1e-3, "{file}");
        let run = run(&file, "none tasks=500000");
        assert!((mean(&run, Measure::Response) / expected - 1.0).abs() < 0.025, "{file}");
        assert!((mean(&run, Measure::Utilisation) - 50.0).abs() < 0.5, "{file}");
    }
    // An M/M/1 response is exponential.
    let run = run(&host(json!({})), "none tasks=500000");
    for (measure, odds) in [(Measure::Response95, 20.0), (Measure::Response99, 100.0)] {
        assert!((mean(&run, measure) / (2.0 * f64::ln(odds)) - 1.0).abs() < 0.03);
    }
    assert_eq!(in_theory(&host(json!({"gaps": "erlang", "sizes": "erlang"}))), None);
}

#[test]
fn overload_is_named_and_stops_the_run_before_memory_does() {
    let mut file = example("hot-host");
    assert!(
        theory::overload(&setup(&file, "none"))
            .unwrap()
            .starts_with("H1 is overloaded: its own tasks ask for 125%")
    );
    let stopped = super::try_run(&file, "none tasks=100000000").err().unwrap();
    assert!(stopped.to_string().contains("most of them at H1"), "{stopped}");
    file["model"] = json!({"load": 200});
    assert!(theory::overload(&setup(&file, "none")).unwrap().starts_with("The system is overloaded"));
    assert_eq!(theory::overload(&setup(&example("butt-4-hosts"), "none")), None);
}
