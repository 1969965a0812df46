//! Polling, balancing between neighbours and dispatch by size, against an independent simulation and theory.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{equal_hosts, example, mean, run, setup, try_run, with_queues};
use crate::labs::balance::engine::{Engine, Step};
use crate::labs::balance::figures::Measure;
use crate::labs::balance::{bands, theory};
use crate::testing::seeded;

fn assert_response(file: &Value, command: &str, tasks: usize, expected: f64, tolerance: f64) {
    let found =
        mean(&run(file, &format!("{command} tasks={tasks} warmup={}", tasks / 20)), Measure::Response);
    assert!((found / expected - 1.0).abs() < tolerance, "{command}: {found} is not {expected}");
}

#[test]
fn polling_agrees_with_an_independent_simulation() {
    let commands =
        ["none", "sender-initiated", "receiver-initiated", "symmetric", "sender-initiated threshold=2"];
    for (busy, tasks, expected) in [
        (50, 200_000, [2.00, 1.09, 1.33, 1.03, 1.39]),
        (70, 300_000, [3.33, 1.40, 1.51, 1.13, 1.59]),
        (90, 2_000_000, [10.0, 3.22, 2.13, 1.63, 2.41]),
    ] {
        for (command, expected) in commands.into_iter().zip(expected) {
            assert_response(&equal_hosts(16, busy), command, tasks, expected, 0.03);
        }
    }
}

#[test]
fn a_host_polls_different_others_until_one_suits_and_each_poll_is_a_message() {
    for (id, is_sender) in [("sender-initiated", true), ("receiver-initiated", false)] {
        let run = run(&equal_hosts(6, 90), &format!("{id} threshold=2 tasks=300"));
        let mut polls = 0;
        for step in 1..=100 {
            let moment = run.at_decision(step);
            let looks = &moment.marks.looks;
            let moved = moment.moves.first().map(|(moved, _)| moved);
            let count_before = |host: usize| {
                let after = moment.world.hosts[host].tasks();
                moved.map_or(after, |moved| {
                    after + usize::from(moved.from == host) - usize::from(moved.to == host)
                })
            };
            let suits = |host| if is_sender { count_before(host) < 2 } else { count_before(host) > 2 };
            let (last, earlier) = looks.split_last().unwrap();
            assert!(earlier.iter().all(|look| !suits(look.to) && look.to != last.to));
            assert!(looks.iter().all(|look| look.from != Some(look.to)));
            assert_eq!(
                moved.map(|moved| if is_sender { moved.to } else { moved.from }),
                suits(last.to).then_some(last.to)
            );
            assert!(looks.len() == 3 || (looks.len() < 3 && moved.is_some()));
            polls += looks.len() as u64;
            assert_eq!(moment.world.effort.messages, polls);
        }
    }
}

/// Nothing arrives or ends during the first periods, and every host has a task in service.
fn queues_after(queues: &[usize], id: &str, rounds: usize) -> Vec<usize> {
    let mut file = with_queues(queues, queues.len());
    file["model"] = json!({"gaps": "constant", "sizes": "constant"});
    run(&file, &format!("{id} period=1 tasks=20")).at_decision(rounds).world.queues()
}

#[test]
fn neighbours_even_out_the_worked_example() {
    assert_eq!(queues_after(&[12, 1, 3, 6], "dimension-exchange", 1), [7, 6, 4, 5]);
    assert_eq!(queues_after(&[12, 1, 3, 6], "dimension-exchange", 2), [6, 6, 5, 5]);
    assert_eq!(queues_after(&[12, 1, 3, 6], "diffusion", 1), [7, 4, 4, 7]);
}

#[test]
fn diffusion_follows_the_problems_network() {
    let mut file = with_queues(&[13, 1, 5, 9], 4);
    file["model"] = json!({"network": "star", "hop-cost": 0});
    // The hub has 3 neighbours, so it gives each a quarter of the difference.
    assert_eq!(run(&file, "diffusion tasks=20").at_decision(1).world.queues(), [7, 4, 7, 10]);
}

#[test]
fn a_policy_says_what_it_needs() {
    let refusal = |file: &Value, id| try_run(file, id).err().unwrap().to_string();
    assert!(refusal(&equal_hosts(6, 50), "dimension-exchange").contains("power of two"));
    let mut constant = equal_hosts(2, 50);
    constant["model"]["sizes"] = "constant".into();
    assert!(refusal(&constant, "dispatch-by-size").contains("sizes that vary"));
}

#[test]
fn dispatchers_that_know_sizes_agree_with_pollaczek_and_khinchine() {
    for (sizes, id, expected, tolerance) in [
        ("exponential", "dispatch-random", 3.33, 0.03),
        ("exponential", "dispatch-by-size", 2.33, 0.03),
        ("pareto", "dispatch-random", 24.7, 0.1),
        ("pareto", "dispatch-by-size", 2.51, 0.1),
        // For four hosts at 70%, tables of Erlang's formula give a chance of 0.4287 to wait.
        ("exponential", "dispatch-least-work", 1.0 + 0.4287 / 1.2, 0.03),
    ] {
        let mut file = equal_hosts(4, 70);
        file["model"]["sizes"] = sizes.into();
        let formula = theory::of_policy(&setup(&file, id)).unwrap();
        assert!((formula / expected - 1.0).abs() < 0.003, "{sizes} {id}: {formula}");
        assert_response(&file, id, if sizes == "pareto" { 3_000_000 } else { 500_000 }, expected, tolerance);
    }
}

#[test]
fn the_bands_hold_equal_work_whatever_the_sizes() {
    for sizes in ["exponential", "erlang", "hyperexponential", "pareto"] {
        let mut file = example("butt-4-hosts");
        file["model"] = json!({"sizes": sizes, "spread": 20, "shape": 1});
        let setup = setup(&file, "dispatch-by-size tasks=200000");
        let run = super::run(&file, "dispatch-by-size tasks=200000");
        let world = run.at_time(f64::MAX).world;
        assert!(bands::limits(&setup.problem).is_sorted());
        for host in &world.hosts {
            let busy = host.busy_time(world.now) / world.now;
            assert!((busy / setup.problem.demand() - 1.0).abs() < 0.05, "{sizes}: {busy}");
        }
    }
}

#[test]
fn the_huge_tasks_example_says_the_truth() {
    let [by_size, shared] = ["dispatch-by-size", "shared-queue"]
        .map(|id| mean(&run(&example("heavy-tail"), &format!("{id} tasks=20000")), Measure::Response));
    assert!(by_size < shared);
}

fn endings(file: &Value, command: &str) -> Vec<(u32, f64)> {
    let mut engine = Engine::new(&setup(file, command), 0);
    let mut endings = Vec::new();
    while !engine.is_done() {
        if let Step::Served(task) = engine.step() {
            endings.push((task.id, engine.world.now));
        }
    }
    endings.sort_by_key(|&(id, _)| id);
    endings
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn after_d_rounds_on_a_d_cube_no_two_queues_differ_by_more_than_d(
        queues in (1..5_usize).prop_flat_map(|dimension| vec(1..200_usize, 1 << dimension)),
    ) {
        let dimension = queues.len().ilog2() as usize;
        let after = queues_after(&queues, "dimension-exchange", dimension);
        prop_assert!(after.iter().max().unwrap() - after.iter().min().unwrap() <= dimension);
        prop_assert_eq!(after.iter().sum::<usize>(), queues.iter().sum::<usize>());
    }

    #[test]
    fn under_least_work_every_task_ends_when_it_would_in_a_shared_queue(
        hosts in 1..9_usize,
        busy in 30..130_usize,
        sizes in select(&["exponential", "pareto", "constant"][..]),
        seed: u32,
    ) {
        let mut file = equal_hosts(hosts, busy);
        file["model"]["sizes"] = sizes.into();
        let [least, shared] = ["dispatch-least-work", "shared-queue"].map(|id| endings(&file, &format!("{id} tasks=500 seed={seed}")));
        prop_assert_eq!(least, shared);
    }
}
