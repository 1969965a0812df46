//! Bursts, slowdowns and stops: in files, in the sheet and in a run.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::laws::{played, systems};
use super::{equal_hosts, example, mean, run, setup, takers};
use crate::lab::gesture::Disturbance;
use crate::lab::sheet::{self, Block, Edit};
use crate::lab::{Document, Problem};
use crate::labs::balance::engine::{Engine, Step};
use crate::labs::balance::figures::Measure;
use crate::labs::balance::sheet::EVENTS;
use crate::open::problem_file::{open_json, write_json};
use crate::testing::seeded;

fn written(document: &Document) -> Value {
    serde_json::from_str(&write_json(document)).unwrap()
}

fn with_events(mut file: Value, events: Value) -> Value {
    file["events"] = events;
    file
}

#[test]
fn a_stopped_host_keeps_its_queue_and_slowdowns_that_overlap_multiply() {
    let model = json!({"gaps": "constant", "sizes": "constant"});
    let file = json!({"kind": "balance", "model": model, "hosts": [{"name": "A", "interarrival": 1000, "service": 10}]});
    let events = json!([
        {"host": "A", "at": 0, "burst": 2},
        {"host": "A", "at": 4, "until": 20, "stopped": true},
        {"host": "A", "at": 26, "until": 100, "slowdown": 2},
        {"host": "A", "at": 30, "until": 42, "slowdown": 3},
    ]);
    // The first task ends at 26. The second does 2 by time 30 and 2 more by 42, and ends at 54. The last takes 10.
    assert_eq!(
        mean(&run(&with_events(file, events), "none tasks=1"), Measure::Response),
        (26.0 + 54.0 + 10.0) / 3.0
    );
}

#[test]
fn the_keys_of_a_host_become_events_that_are_written_and_read_back() {
    let host = json!({"name": "A", "interarrival": 20, "service": 10, "burst": 3, "slowdown": 4});
    let old = json!({"kind": "balance", "model": {"burst-at": 20, "slow-until": 1500}, "hosts": [host]});
    let document = open_json(&old.to_string()).unwrap().document;
    let new = written(&document);
    let events = json!([
        {"host": "A", "at": 20, "burst": 3, "shifts-sizes": true},
        {"host": "A", "at": 1000, "until": 1500, "slowdown": 4},
    ]);
    assert_eq!(new["events"], events);
    assert!(new.get("model").is_none() && new["hosts"][0].get("burst").is_none());
    assert!(open_json(&new.to_string()).unwrap().document == document);
}

#[test]
fn a_wrong_event_is_refused_with_its_place_and_cause() {
    for (event, message) in [
        (json!({"host": "H9", "at": 1, "burst": 1}), "Event 1: There is no host “H9”."),
        (json!({"host": "H1", "at": 1}), "exactly one of"),
        (json!({"host": "H1", "at": 1, "burst": 2, "slowdown": 2}), "exactly one of"),
        (json!({"host": "H1", "at": 1, "stopped": true}), "A stop needs “until”"),
        (json!({"host": "H1", "at": 1, "until": 2, "burst": 2}), "it has no “until”"),
        (json!({"host": "H1", "at": 5, "until": 2, "stopped": true}), "cannot end at time 2"),
        (json!({"host": "H1", "at": -1, "burst": 2}), "Event 1, at host “H1”: Its time must be 0 or more"),
        (json!({"host": "H1", "at": 1, "burst": 2.5}), "whole number of tasks"),
        (json!({"host": "H1", "at": 1, "burst": 100_001}), "more than the limit"),
        (json!({"host": "H1", "at": 1, "slowdown": 0}), "must be more than 0"),
    ] {
        let error = open_json(&with_events(equal_hosts(2, 50), json!([event])).to_string()).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn events_are_added_moved_and_typed_and_stay_with_their_hosts() {
    let mut document = open_json(&example("hot-host").to_string()).unwrap().document;
    let mut edited = |tab, edit| {
        let mut sheet = document.content.clone().sheet(tab, false);
        sheet::apply(&mut *sheet, &edit).unwrap();
        document.content = sheet.content();
        written(&Problem::new(document.clone()).unwrap().document)["events"].clone()
    };
    edited(0, Edit::AddEvent { host: 0, at: 50.0, kind: Disturbance::Burst });
    edited(EVENTS, Edit::AddEvent { host: 2, at: 0.1, kind: Disturbance::Stop });
    edited(0, Edit::MoveEvent { event: 1, at: 70.2 });
    edited(EVENTS, Edit::Fill { block: Block { top: 1, left: 4, bottom: 1, right: 4 }, text: "7".into() });
    let stop = json!({"host": "H3", "at": 70.2, "until": 470.2, "stopped": true});
    assert_eq!(
        edited(0, Edit::SwapTasks { first: 0, second: 1 }),
        json!([{"host": "H1", "at": 50, "burst": 7}, stop])
    );
    assert_eq!(edited(0, Edit::RemoveTasks { first: 1, count: 1 }), json!([stop]));
    assert_eq!(edited(0, Edit::RemoveEvent { event: 0 }), Value::Null);
}

#[test]
fn a_sweep_of_the_utilisation_sets_the_arrival_rate() {
    let mut document = open_json(&equal_hosts(4, 70).to_string()).unwrap().document;
    document.content = document.content.with("utilisation", "40").unwrap();
    assert_eq!(written(&document)["model"], json!({"load": 40}));
}

/// Lists each step before this time, with the task that it ended and all the queues after it.
fn history(file: &Value, command: &str, until: f64) -> Vec<(f64, Option<u32>, Vec<usize>)> {
    let mut engine = Engine::new(&setup(file, command), 0);
    let mut history = Vec::new();
    while !engine.is_done() && engine.next_time() < until {
        let served = if let Step::Served(task) = engine.step() { Some(task.id) } else { None };
        history.push((engine.world.now, served, engine.world.queues()));
    }
    history
}

fn events() -> impl Strategy<Value = (f64, Value)> {
    (0..3, 1..300_u32, 1..200_u32).prop_map(|(kind, whole, amount)| {
        // No other task arrives at such a time.
        let at = f64::from(whole) + 0.125;
        let until = at + f64::from(amount);
        let event = match kind {
            0 => json!({"host": "H0", "at": at, "burst": amount}),
            1 => json!({"host": "H0", "at": at, "until": until, "slowdown": 2.5}),
            _ => json!({"host": "H0", "at": at, "until": until, "stopped": true}),
        };
        (at, event)
    })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn an_event_changes_nothing_before_its_time(file in systems(), (at, event) in events(), seed: u32) {
        let disturbed = with_events(file.clone(), json!([event]));
        for policy in takers(&file) {
            let command = format!("{} tasks=300 seed={seed}", policy.about.id);
            prop_assert!(history(&file, &command, at) == history(&disturbed, &command, at), "{}", command);
        }
    }

    #[test]
    fn an_event_leaves_every_other_arrival_and_size_as_it_was(file in systems(), (at, event) in events(), seed: u32) {
        let other = json!({"host": "H0", "at": 100.5, "burst": 5});
        let [before, after] = [json!([other]), json!([event, other])].map(|events| {
            let served = played(&with_events(file.clone(), events), &format!("none tasks=300 seed={seed}")).0;
            let others = served.into_iter().filter(|task| task.since != at);
            others.map(|task| (task.origin, task.since, task.size)).collect::<Vec<_>>()
        });
        prop_assert_eq!(before, after);
    }
}
