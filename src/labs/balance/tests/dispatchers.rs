//! The dispatchers against theory, and against their rules worked by hand.

use crate::lab::Problem;
use crate::labs::balance::figures::Measure;
use crate::labs::balance::run::BalanceRun;
use crate::labs::balance::theory;
use crate::testing::{command, example, own, read};
use crate::text::options::Options;

fn run(problem: &Problem, text: &str) -> BalanceRun {
    let (id, given) = command(text);
    own(problem.solve(id, &given))
}

fn equal(hosts: usize) -> Problem {
    let hosts: Vec<_> =
        (0..hosts).map(|at| format!(r#"{{"name":"H{at}","interarrival":"10/9","service":1}}"#)).collect();
    read(format!(r#"{{"kind":"balance","hosts":[{}]}}"#, hosts.join(",")).as_bytes(), &Options::default())
}

#[test]
fn they_come_within_3_percent_of_theory() {
    for (hosts, text, expected) in [
        (16, "dispatch-random", 10.0),
        (16, "dispatch-round-robin", 5.480),
        (256, "dispatch-choices", 2.614),
        (256, "dispatch-choices d=3", 2.028),
    ] {
        let run = run(&equal(hosts), &format!("{text} tasks=2000000 warmup=100000"));
        let mean = run.record.figure(Measure::Response).mean;
        let formula = theory::dispatched(&run.setup).unwrap().0;
        assert!(
            (formula - expected).abs() < 5e-4 && (mean / expected - 1.0).abs() < 0.03,
            "{text}: {mean}, {formula}"
        );
    }
}

/// Asking all of eight hosts gives about 1.9, where the limit for many hosts is 1.29.
#[test]
fn the_limit_for_many_hosts_is_given_only_where_it_holds() {
    for (hosts, d) in [(8, 8), (8, 2), (64, 2)] {
        let run = run(&equal(hosts), &format!("dispatch-choices d={d} tasks=10"));
        assert!(theory::dispatched(&run.setup).is_none(), "{hosts} {d}");
    }
    let fewest = run(&equal(101), "dispatch-choices tasks=2000000 warmup=100000");
    let (formula, _) = theory::dispatched(&fewest.setup).unwrap();
    assert!((fewest.record.figure(Measure::Response).mean / formula - 1.0).abs() < 0.03);
}

/// The hosts get 10/9 of one fast host's work. A third of that is 185% of a slow host, and a seventh is 79%.
#[test]
fn slow_hosts_are_slow_from_the_start_and_a_dispatcher_that_overloads_them_says_so() {
    let warning = |id| theory::overload(&run(&example("unequal-hosts"), id).setup);
    assert!(warning("dispatch-round-robin").unwrap().contains("overloads H2 and H3"));
    assert_eq!(warning("dispatch-weighted"), None);
    assert_eq!(run(&example("unequal-hosts"), "none").setup.problem.paces[1].end_of(0.0, 1.0), 5.0);
}

#[test]
fn with_an_old_board_asking_all_is_worse_than_asking_two() {
    let [all, two] =
        [8, 2].map(|d| run(&example("old-board"), &format!("dispatch-choices d={d} staleness=100")));
    assert!(all.record.figure(Measure::Response).mean > 1.5 * two.record.figure(Measure::Response).mean);
    assert!(theory::dispatched(&two.setup).is_none());
}

#[test]
fn each_decision_is_its_rules() {
    let chosen = |run: &BalanceRun, step| run.at_decision(step).story.unwrap().dispatched_to.unwrap();
    let first = |text| {
        (1..=7).map(|step| chosen(&run(&example("unequal-hosts"), text), step) + 1).collect::<Vec<_>>()
    };
    assert_eq!(first("dispatch-weighted tasks=20"), [1, 1, 2, 1, 3, 1, 1]);
    assert_eq!(first("dispatch-round-robin tasks=20"), [1, 2, 3, 1, 2, 3, 1]);

    let least = run(&example("unequal-hosts"), "dispatch-least-connections tasks=200");
    let weights = [5, 1, 1];
    let mut credits = [0; 3];
    let asking = run(&example("dispatcher"), "dispatch-choices d=8 tasks=200");
    for step in 1..200 {
        let counts = |run: &BalanceRun| {
            let hosts = run.at_decision(step).world.hosts;
            hosts
                .iter()
                .enumerate()
                .map(|(host, own)| own.tasks() - usize::from(host == chosen(run, step)))
                .collect::<Vec<_>>()
        };
        let shares: Vec<_> =
            counts(&least).iter().zip(weights).map(|(&count, weight)| 5 * count as i64 / weight).collect();
        let tied: Vec<_> = (0..3).filter(|&host| Some(&shares[host]) == shares.iter().min()).collect();
        tied.iter().for_each(|&host| credits[host] += weights[host]);
        let richest = *tied.iter().rev().max_by_key(|&&host| credits[host]).unwrap();
        credits[richest] -= tied.iter().map(|&host| weights[host]).sum::<i64>();
        assert_eq!(chosen(&least, step), richest);
        assert_eq!(counts(&asking).iter().min(), Some(&counts(&asking)[chosen(&asking, step)]));
    }
}
