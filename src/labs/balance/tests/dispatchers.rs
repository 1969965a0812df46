//! The dispatchers against theory, and against their rules worked by hand.

use crate::lab::Problem;
use crate::labs::balance::figures::Measure;
use crate::labs::balance::run::Run;
use crate::labs::balance::theory;
use crate::testing::{command, example, own, read};
use crate::text::options::Options;

fn run(problem: &Problem, text: &str) -> Run {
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
        let (mean, formula) =
            (run.record.figure(Measure::Response).mean, theory::dispatched(&run.setup).unwrap().0);
        assert!(
            (formula - expected).abs() < 5e-4 && (mean / expected - 1.0).abs() < 0.03,
            "{text}: {mean}, {formula}"
        );
    }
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
    let chosen = |run: &Run, step| run.at_decision(step).story.unwrap().dispatched_to.unwrap();
    let first = |text| {
        (1..=7).map(|step| chosen(&run(&example("unequal-hosts"), text), step) + 1).collect::<Vec<_>>()
    };
    assert_eq!(first("dispatch-weighted tasks=20"), [1, 1, 2, 1, 3, 1, 1]);
    assert_eq!(first("dispatch-round-robin tasks=20"), [1, 2, 3, 1, 2, 3, 1]);

    let (least, weights, mut credits) =
        (run(&example("unequal-hosts"), "dispatch-least-connections tasks=200"), [5, 1, 1], [0; 3]);
    let asking = run(&example("dispatcher"), "dispatch-choices d=8 tasks=200");
    for step in 1..200 {
        let counts = |run: &Run| {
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
