//! What the queues, the curve and the ranking show.

use std::sync::Arc;

use serde_json::json;

use super::{equal_hosts, example, run, try_run};
use crate::figure::lines::{Lines, Series};
use crate::figure::palette::LIGHT;
use crate::figure::scene::{Label, Scene, Shape};
use crate::lab::view::{Cursor, Lens, Picture, Surface, Viewing};
use crate::labs::balance::picture::{self, Ages};
use crate::labs::balance::{LAB, charts, timeline};

fn labels(scene: &Scene) -> impl Iterator<Item = &Label> {
    scene.shapes.iter().filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None })
}

fn has_label(scene: &Scene, start: &str) -> bool {
    labels(scene).any(|label| label.text.starts_with(start))
}

#[test]
fn a_task_shrinks_as_it_is_served_and_takes_the_colour_of_its_age() {
    let host = json!({"name": "A", "interarrival": 1000, "service": 10, "queue": 3});
    let file =
        json!({"kind": "balance", "model": {"gaps": "constant", "sizes": "constant"}, "hosts": [host]});
    let run = run(&file, "none tasks=1");
    let ages = Ages::of(&run.setup.problem);
    let first_width = |time: f64| {
        let scene = picture::scene(&run, &run.at_time(time), 600.0, 100.0, &LIGHT);
        let is_task =
            |shape: &&Shape| matches!(shape, Shape::Box { fill, .. } if *fill == Some(ages.colour(time)));
        scene.shapes.iter().find(is_task).unwrap().rect().unwrap().width()
    };
    assert!((first_width(7.5) / first_width(0.0) - 0.25).abs() < 1e-9);
    assert!((first_width(25.0) / first_width(0.0) - 0.5).abs() < 1e-9);
    assert_ne!(ages.colour(7.5), ages.colour(25.0));
}

#[test]
fn what_a_policy_looked_at_is_drawn() {
    for (id, command, label) in [
        ("hot-host", "sender-initiated", "poll 1: "),
        ("hot-host", "two-choices", "choice 2: "),
        ("hot-host", "window", "flags that H1 holds"),
        ("old-board", "dispatch-choices staleness=100", "board: "),
        ("heavy-tail", "dispatch-by-size", "up to "),
        ("butt-16-hosts", "intra-cluster", "G1, managed by H1"),
    ] {
        let run = run(&example(id), &format!("{command} tasks=600"));
        assert!(
            has_label(&picture::scene(&run, &run.at_decision(1), 700.0, 300.0, &LIGHT), label),
            "{command}"
        );
    }
}

#[test]
fn no_labels_overlap_or_leave_the_queues_picture() {
    for each in LAB.examples {
        let file = example(each.id);
        let run = run(&file, &format!("{} tasks=400", file["algorithm"].as_str().unwrap_or("random")));
        for (width, height) in [(340.0, 260.0), (460.0, 240.0), (1200.0, 480.0)] {
            for step in 1..=8 {
                let scene = picture::scene(&run, &run.at_decision(step), width, height, &LIGHT);
                let all: Vec<_> = labels(&scene).map(|label| label.bounds().inset(0.1, 0.1)).collect();
                for (at, one) in all.iter().enumerate() {
                    assert!(one.left >= 0.0 && one.right <= width && one.bottom <= height, "{}", each.id);
                    assert!(
                        all[..at].iter().all(|other| one.within(*other).is_none()),
                        "{} {width}",
                        each.id
                    );
                }
            }
        }
    }
}

#[test]
fn policies_stand_side_by_side_on_one_clock() {
    let file = example("hot-host");
    let others = vec![("Beside".into(), try_run(&file, "none").unwrap())];
    let viewing = Viewing { label: "Own".into(), others, is_alone: true, bound: None };
    let mut view = try_run(&file, "symmetric").unwrap().view(viewing);
    view.seek(&Cursor { time: Some(5000.0), ..Cursor::default() });
    let scene = view
        .draw(Picture::Diagram, Surface { width: 900.0, height: 300.0, dark: false }, Lens::default())
        .unwrap();
    let waiting = run(&file, "none").at_time(5000.0).world.waiting(0);
    assert!(
        has_label(scene, "Own")
            && has_label(scene, "Beside")
            && has_label(scene, &format!("… {waiting} wait"))
    );
}

#[test]
fn a_runaway_baseline_leaves_the_chart_and_events_are_marked() {
    let mut file = example("hot-host");
    file["events"] = json!([{"host": "H3", "at": 700, "until": 900, "stopped": true}]);
    let own = run(&file, "window");
    let lines = charts::imbalance("Own", &own, &[("None".into(), Arc::new(run(&file, "none")))], &LIGHT);
    let (smooth, scene) = timeline::scene(&lines, &own.setup.problem, 900.0, 220.0, &LIGHT);
    let peak = smooth.series[1].points.iter().map(|point| point.1).fold(0.0, f64::max);
    assert!(peak > 0.5 * timeline::ceiling(&smooth));
    assert!(has_label(&scene, "None rises off the chart") && has_label(&scene, "H3 is stopped"));
    let note = labels(&scene).find(|label| label.text.starts_with("None rises")).unwrap();
    assert!(note.bounds().right < scene.plot.right - 100.0, "The cursor starts at the end of the run.");
}

#[test]
fn the_chosen_curve_leaves_the_chart_only_if_it_is_the_highest() {
    let ceiling = |peaks: [f64; 3]| {
        let rising =
            |peak| Series { name: String::new(), colour: LIGHT.ink, points: vec![(0.0, 0.0), (1.0, peak)] };
        let series = peaks.map(rising).into();
        timeline::ceiling(&Lines { series, span: (0.0, 1.0), unit: "", warmed_up_at: 0.0, steps_made: None })
    };
    assert!(ceiling([600.0, 10.0, 300.0]) > 300.0);
    assert!(ceiling([600.0, 300.0, 10.0]) < 300.0);
    assert!(ceiling([20.0, 10.0, 600.0]) < 600.0);
}

#[test]
fn smoothing_looks_only_back() {
    let step = [(0.0, 3.0), (1.0, 3.0), (2.0, 9.0), (3.0, 9.0)];
    assert_eq!(timeline::smoothed(&step, 2.0), [(0.0, 3.0), (1.0, 3.0), (2.0, 7.0), (3.0, 9.0)]);
}

/// On equal hosts, no balancing and a random dispatcher have the same mean response in the long run.
#[test]
fn chance_is_seldom_taken_for_a_difference_and_a_large_gain_always_shows() {
    let is_close = |one: &str, other: &str, seed: usize| {
        let [one, other] = [one, other].map(|id| {
            try_run(&equal_hosts(4, 60), &format!("{id} seed={seed}")).unwrap().metrics().remove(0)
        });
        one.is_within_chance_of(&other).unwrap()
    };
    assert!((1..=40).filter(|&seed| is_close("none", "dispatch-random", seed)).count() >= 34);
    assert!((1..=10).all(|seed| !is_close("none", "symmetric", seed)));
}

#[test]
fn in_a_still_picture_no_task_covers_another() {
    let mut file = example("hot-host");
    file["events"] = json!([{"host": "H2", "at": 400, "burst": 20}]);
    let others = vec![("Beside".into(), try_run(&file, "symmetric tasks=600").unwrap())];
    let viewing = Viewing { label: "Own".into(), others, is_alone: true, bound: None };
    let mut view = try_run(&file, "window tasks=600").unwrap().view(viewing);
    let ages = Ages::of(&run(&file, "none tasks=1").setup.problem);
    let colours = [0.0, 30.0, 70.0, 150.0, 500.0].map(|age| Some(ages.colour(age)));
    let mut has_cover = |time: usize, is_running: bool| {
        view.seek(&Cursor { time: Some(time as f64), is_running: Some(is_running), ..Cursor::default() });
        let surface = Surface { width: 900.0, height: 300.0, dark: false };
        let shapes = &view.draw(Picture::Diagram, surface, Lens::default()).unwrap().shapes;
        let is_task = |shape: &&Shape| matches!(shape, Shape::Box { fill, .. } if colours.contains(fill));
        let tasks: Vec<_> =
            shapes.iter().filter(is_task).map(|task| task.rect().unwrap().inset(0.1, 0.1)).collect();
        (0..tasks.len()).any(|at| tasks[..at].iter().any(|other| tasks[at].within(*other).is_some()))
    };
    assert!((400..440).any(|time| has_cover(time, true)));
    assert!(!(400..440).any(|time| has_cover(time, false)));
}

#[test]
fn theory_is_shown_only_where_it_speaks_of_the_run() {
    let shows_theory = |id: &str, policy: &str| {
        let viewing = Viewing { label: "Own".into(), others: Vec::new(), is_alone: true, bound: None };
        let view = try_run(&example(id), &format!("{policy} tasks=100")).unwrap().view(viewing);
        view.summary().metrics.iter().any(|metric| metric.key.ends_with("theory"))
    };
    for policy in ["symmetric", "dispatch-random"] {
        assert!(shows_theory("light-load", policy));
        // One starts with 40 tasks at a host, and the other has an event.
        assert!(!shows_theory("cube-of-hosts", policy));
        assert!(!shows_theory("stopped-host", policy));
    }
}

#[test]
fn the_page_tells_of_an_overloaded_host_once() {
    let hosts =
        [("H1", 8), ("H2", 40)].map(|(name, gap)| json!({"name": name, "interarrival": gap, "service": 10}));
    let file = json!({"kind": "balance", "hosts": hosts});
    for policy in ["none", "sender-initiated", "dispatch-least-connections"] {
        let run = super::try_run(&file, &format!("{policy} tasks=200")).unwrap();
        let summary = crate::lab::view::of(run, "", &[]).summary();
        let texts = summary.metrics.iter().map(|metric| &metric.text).chain(&summary.warning);
        assert_eq!(texts.filter(|text| text.contains("is overloaded")).count(), 1, "{policy}");
    }
}
