//! A reason or a warning stays true wherever it is shown.

use super::choice;
use super::views::{SURFACE, words};
use crate::compare::Parting;
use crate::compare::view::CompareView;
use crate::figure::scene::Shape;
use crate::lab::view::{self, Cursor, Lens, Picture, View};
use crate::lab::{Problem, Run};
use crate::open::problem_file::{open_json, write_json};
use crate::testing::{example, given};
use std::sync::Arc;

fn solved(problem: &Problem, command: &str) -> Arc<dyn Run> {
    problem.solve(&choice(command).algorithm, &choice(command).parameters).unwrap()
}

#[test]
fn runs_that_differ_never_give_the_same_reason() {
    let pairs = [
        ("burst", vec!["window tasks=1500", "window-modified tasks=1500"]),
        (
            "heuristics-disagree",
            vec!["olb", "met", "mct", "kpb", "min-min", "max-min", "duplex", "sufferage"],
        ),
        ("heft-paper", vec!["heft", "heft insertion=off", "duplication", "peft", "cpop", "hlfet"]),
        ("duplication", vec!["heft", "duplication"]),
        (
            "zhu-feasibility",
            vec!["ldf", "ldlpt", "ffdh", "feasibility", "feasibility last-job=on", "chen-lai"],
        ),
        ("jumping-the-queue", vec!["fcfs", "sjf", "easy", "conservative"]),
    ];
    for (id, commands) in pairs {
        let runs: Vec<_> = commands.iter().map(|command| solved(&example(id), command)).collect();
        for (one, other) in (0..runs.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let pair = [runs[one].clone(), runs[other].clone()];
            let reasons = Parting::of(&pair).map(|parting| parting.reasons(&pair));
            assert!(id != "burst" || reasons.is_some());
            assert!(
                reasons.is_none_or(|both| both[0].to_string() != both[1].to_string()),
                "{id}: {one} {other}"
            );
        }
    }
}

#[test]
fn a_rules_sentence_holds_its_filter() {
    let text = "pick t\nplace on m where time(t, m) > 100 with least start(t, m)";
    let run = example("lecture").solve("rule", &given(&[("text", text)])).unwrap();
    let told = run.explain(1).unwrap().sentence.to_string();
    assert!(told.contains("Of the machines where “time(t, m) > 100”, it has the least start"), "{told}");
}

#[test]
fn a_stair_is_named_by_the_rows_that_the_job_is_drawn_on() {
    let run = solved(&example("zhu-feasibility"), "feasibility deadline=4");
    let mut view = view::of(run.clone(), "", &[]);
    for step in 1..=view.summary().steps {
        let why = view.seek(&Cursor { step: Some(step), ..Cursor::default() }).explanation.unwrap();
        let used = why.table.rows.iter().filter(|row| !row.cells[3].value.is_empty());
        assert!(
            used.into_iter().all(|row| why.sentence.to_string().contains(&row.heading.text)),
            "{}",
            why.sentence
        );
        assert!(
            words(view.draw(Picture::Chart, SURFACE, Lens::default()).unwrap())
                .iter()
                .all(|word| !word.starts_with("stair"))
        );
    }
}

#[test]
fn a_comparison_has_the_warning_of_each_contender() {
    let problem = example("unequal-hosts");
    let runs =
        ["dispatch-weighted tasks=50", "dispatch-round-robin tasks=50"].map(|each| solved(&problem, each));
    let compared = CompareView::new(&problem, vec![String::new(); 2], runs.into(), &[]);
    assert!(compared.summary().warning.unwrap().contains("overloads H2 and H3"));
}

#[test]
fn a_saved_overhead_holds_for_every_rule_that_fetches() {
    let mut document = example("triangular-loop").document;
    document.front.algorithm = Some("dynamic".into());
    document.front.parameters = given(&[("overhead", "2")]);
    let problem = open_json(&write_json(&open_json(&write_json(&document)).unwrap().document)).unwrap();
    let ends = ["static chunk=1", "dynamic", "guided"].map(|command| solved(&problem, command).makespan());
    assert_eq!(ends, [40, 48, 45].map(Into::into));
}

#[test]
fn every_label_in_a_graphs_drawing_belongs_to_a_task_or_an_edge() {
    let mut view = view::of(solved(&example("heft-paper"), "heft"), "", &[]);
    view.seek(&Cursor::default());
    let scene = view.draw(Picture::Diagram, SURFACE, Lens::default()).unwrap().clone();
    let labels = scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None });
    for label in labels {
        let tip = view
            .tip_at(Picture::Diagram, label.x, label.y)
            .unwrap_or_else(|| panic!("{} is empty ground", label.text));
        assert!(label.text != "108" || tip.task == Some(0));
    }
}

#[test]
fn the_usual_algorithms_never_start_a_job_before_it_arrives() {
    for each in crate::labs::ALL.iter().flat_map(|lab| lab.examples) {
        let problem = example(each.id);
        let unsuited = problem.unsuited_algorithms();
        assert!(problem.usual_pair().iter().all(|id| !unsuited.contains(id)), "{}", each.id);
    }
    let arriving =
        Problem::new(crate::labs::generate("random-jobs", &given(&[("gap", "3")]), 1).unwrap()).unwrap();
    assert!(arriving.unsuited_algorithms().contains(&"ldf"));
    assert_eq!(arriving.usual_pair(), ["buddy", "gray-code"]);
}
