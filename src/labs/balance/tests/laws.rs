//! What holds under every policy.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{example, mean, run, setup, takers};
use crate::figure::palette::LIGHT;
use crate::labs::balance::engine::{Engine, Step};
use crate::labs::balance::figures::Measure;
use crate::labs::balance::policy::Saved;
use crate::labs::balance::world::{Task, World};
use crate::labs::balance::{charts, picture, timeline};
use crate::testing::seeded;

pub fn systems() -> impl Strategy<Value = Value> {
    let host = (
        4..30,
        1..14,
        select(&[0, 0, 0, 3, 20][..]),
        select(&[0, 0, 0, 25][..]),
        select(&[1, 1, 3][..]),
        0..3,
    );
    let spread = || select(&["exponential", "erlang", "hyperexponential", "constant"][..]);
    let model =
        (spread(), spread(), select(&["full", "ring", "star"][..]), 0..9, select(&["delay", "work"][..]));
    (vec(host, 1..9), model).prop_map(|(hosts, (gaps, sizes, network, hop, paid))| {
        let hosts = hosts.into_iter().enumerate().map(|(index, (gap, service, queue, burst, slowdown, group))| {
            json!({"name": format!("H{index}"), "interarrival": gap, "service": service, "queue": queue, "burst": burst, "slowdown": slowdown, "group": format!("G{group}")})
        });
        let model = json!({"gaps": gaps, "sizes": sizes, "network": network, "hop-cost": hop, "paid-as": paid, "burst-at": 150, "slow-from": 100, "slow-until": 400});
        json!({"kind": "balance", "hosts": hosts.collect::<Vec<_>>(), "model": model})
    })
}

/// Counted where they are, and not by the engine's own tally.
fn present(world: &World) -> usize {
    world.hosts.iter().map(|host| host.tasks()).sum::<usize>() + world.shared.len() + world.flights.len()
}

/// The tasks as served, by id, and the integral over time of the number present.
pub fn played(file: &Value, command: &str) -> (Vec<Task>, f64) {
    let mut engine = Engine::new(&setup(file, command), 0);
    let mut served = Vec::new();
    let mut area = 0.0;
    while !engine.is_done() {
        area += present(&engine.world) as f64 * (engine.next_time() - engine.world.now);
        if let Step::Served(task) = engine.step() {
            served.push(task);
        }
    }
    assert_eq!(present(&engine.world), 0);
    assert_eq!(served.len(), engine.inflow.created as usize);
    served.sort_by_key(|task| task.id);
    (served, area)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_task_is_lost_or_served_twice(file in systems(), seed: u32) {
        for policy in takers(&file) {
            let (served, _) = played(&file, &format!("{} tasks=600 seed={seed}", policy.about.id));
            prop_assert!(served.len() >= 600 && served.iter().zip(0..).all(|(task, id)| task.id == id));
        }
    }

    #[test]
    fn every_policy_meets_the_same_tasks(mut file in systems(), seed: u32) {
        file["model"]["hop-cost"] = 0.into();
        let tasks = |id| played(&file, &format!("{id} tasks=400 seed={seed}")).0;
        let unbalanced = tasks("none");
        for policy in takers(&file) {
            prop_assert_eq!(&tasks(policy.about.id), &unbalanced);
        }
    }

    /// Costs are paid as work, since a result on its way back is in no queue to be counted.
    #[test]
    fn littles_law_holds(mut file in systems(), seed: u32) {
        file["model"]["paid-as"] = "work".into();
        for policy in takers(&file) {
            let command = format!("{} tasks=600 seed={seed}", policy.about.id);
            let (served, area) = played(&file, &command);
            let total = mean(&run(&file, &command), Measure::Response) * served.len() as f64;
            prop_assert!((total / area - 1.0).abs() < 1e-9, "{}: {} and {}", command, total, area);
        }
    }

    #[test]
    fn seeking_gives_the_same_state_as_playing(file in systems(), policy: proptest::sample::Index, share in 0.5..1.0) {
        let run = run(&file, &format!("{} tasks=30000", policy.get(&takers(&file)).about.id));
        let course = &run.record.course;
        prop_assert!(course.checkpoints.len() > 2);
        let time = share * course.last_arrival;
        let step = (share * course.decisions as f64) as usize;

        let mut engine = Engine::new(&run.setup, 0);
        while engine.next_time() <= time {
            engine.step();
        }
        engine.world.now = time;
        prop_assert!(run.at_time(time).world.save() == engine.world.save());

        let mut engine = Engine::new(&run.setup, 0);
        while engine.world.decisions < step {
            engine.step();
        }
        prop_assert!(run.at_decision(step).world.save() == engine.world.save());
    }

    #[test]
    fn every_decision_is_told_and_drawn(file in systems(), width in 40.0..900.0) {
        for policy in takers(&file) {
            let run = run(&file, &format!("{} tasks=300", policy.about.id));
            for step in (1..=run.record.course.decisions).take(25) {
                let moment = run.at_decision(step);
                let told = &moment.story.as_ref().unwrap().explanation;
                prop_assert!(told.line < policy.about.pseudocode.len());
                prop_assert!(told.table.rows.iter().all(|row| row.cells.len() == told.table.columns.len()));
                if let Some((first, _)) = moment.moves.first().filter(|_| moment.world.now > 0.0) {
                    prop_assert!(told.sentence.to_string().contains(moment.world.problem.name(first.to)), "{}", told.sentence);
                }
                let scene = picture::scene(&run, &moment, width, 160.0, &LIGHT);
                assert!(!format!("{:?}", scene.shapes).contains("NaN"));
            }
            let scene = timeline::scene(&charts::imbalance("", &run, &[], &LIGHT), &run.setup.problem, width, 100.0, &LIGHT).1;
            assert!(!format!("{:?}", scene.shapes).contains("NaN"));
        }
    }
}

#[test]
fn the_warm_up_is_left_out() {
    // The burst is over long before the thousandth task.
    let response = |warmup| {
        mean(
            &run(&example("burst"), &format!("shared-queue tasks=3000 warmup={warmup}")),
            Measure::Response99,
        )
    };
    assert!(response(1000) < response(0) / 1.5);
}

/// Nothing queues, so each period is a decision with 4 × 3 messages, however many of them are passed over.
#[test]
fn idle_periods_are_counted_and_can_be_replayed() {
    let host = |name| serde_json::json!({"name": name, "interarrival": 12e6, "service": 10});
    let file = serde_json::json!({"kind": "balance", "hosts": [host("A"), host("B"), host("C"), host("D")]});
    for id in ["random", "butt-1", "butt-2", "butt-3", "butt-3-aware"] {
        let run = super::run(&file, &format!("{id} period=100 tasks=50"));
        let course = &run.record.course;
        assert_eq!(course.decisions, (course.last_arrival / 100.0) as usize);
        assert_eq!(super::mean(&run, Measure::Messages), 12.0 * (course.end / 100.0).floor() / 50.0);
        let moment = run.at_decision(123_456);
        assert!(moment.story.is_some() && moment.world.now == 12_345_600.0);
        assert_eq!(run.at_time(12_345_650.0).world.decisions, 123_456);
    }
}
