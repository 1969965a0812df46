//! The page says only what it knows, and within which model.

use proptest::prelude::*;

use super::editing::{editor, fill};
use super::views::{drawn, recorded, words};
use super::{choice, finish, runner};
use crate::base::random::Random;
use crate::compare::Parting;
use crate::compare::bounds::Bounds;
use crate::compare::view::CompareView;
use crate::lab::bound::Model;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::Exercises;
use crate::lab::small::Small;
use crate::lab::view::{self, Cursor, Picture};
use crate::lab::{Problem, Run};
use crate::labs;
use crate::practice::quiz::Quiz;
use crate::study::custom::{CUSTOM, StudyDefinition};
use crate::study::tally::Tally;
use crate::testing::{example, given, read, seeded};
use crate::text::slots;
use std::sync::Arc;

fn file(text: &str) -> Problem {
    read(text.as_bytes(), &Default::default())
}

fn solved(problem: &Problem, command: &str) -> Arc<dyn Run> {
    problem.solve(&choice(command).algorithm, &choice(command).parameters).unwrap()
}

fn loaded(interval: usize, load: usize) -> Problem {
    file(&format!(
        r#"{{"kind":"bag","machines":1,"planning":{{"interval":{interval},"load":{load}}},"tasks":[{{"name":"T1","time":100}}]}}"#
    ))
}

fn studied(name: &str, values: &[(&str, &str)], trials: usize) -> Tally {
    let mut tally = Tally::new(
        StudyDefinition { name: name.into(), given: given(values), seed: 1, ..StudyDefinition::default() }
            .plan()
            .unwrap(),
    );
    for trial in 0..trials.min(tally.plan.trials()) {
        tally.record(trial, &tally.plan.run(trial, &|| 0.0).unwrap());
    }
    tally
}

#[test]
fn a_load_slows_a_task_by_no_more_than_itself_and_cannot_be_ignored() {
    for (interval, load) in [(1, 10), (3, 1), (50, 100)] {
        let run = solved(&loaded(interval, load), "mct");
        assert!(run.makespan() <= (100 + load as i128).into() && run.check().is_ok(), "{interval} {load}");
    }
    let unslowed = slots::read(b"task,machine,start,end\nT1,M1,0,100").unwrap();
    assert!(loaded(50, 100).judge(&unslowed).err().unwrap().to_string().contains("background load"));
}

#[test]
fn utilisation_counts_the_wait_for_outputs() {
    let mut editor = editor("lecture");
    editor.show_tab(3);
    editor.edit(&fill(1, 2, "90"), false).unwrap();
    let run = solved(editor.problem(), "min-min");
    assert_eq!(run.metrics()[1].value(), Some(100.0 * 230.0 / (2.0 * 250.0)));
    assert_eq!(view::of(run, "", &[]).seek(&Cursor::default()).metrics[1].text, "46%");
}

/// With copies, Topcuoglu's graph can end at 69.
#[test]
fn an_optimum_without_copies_is_none_with_them() {
    let problem = example("heft-paper");
    let mut runner = runner(&problem);
    ["best", "duplication"].iter().for_each(|id| drop(finish(&mut runner, &choice(id))));
    let ranked: Vec<_> = runner
        .ranking(0)
        .into_iter()
        .filter(|each| each.result.is_some())
        .map(|each| (each.id, each.model, each.optimal))
        .collect();
    assert_eq!(ranked, [("best", "Without copies", true), ("duplication", "With copies", false)]);
    let copying = "task,machine,start,end\nT1,P1,0,14\nT4,P1,14,27\nT6,P1,27,40\nT8,P1,46,51\nT3,P2,21,34\nT7,P2,34,49\nT9,P2,50,62\nT10,P2,62,69\nT1,P3,0,9\nT2,P3,9,27\nT5,P3,27,37";
    let run = problem.judge(&slots::read(copying.as_bytes()).unwrap()).unwrap();
    assert_eq!((run.about().can.model, run.makespan()), (Model::Copying, 69.into()));
}

#[test]
fn rules_that_ignore_arrivals_are_kept_apart_everywhere() {
    let problem = file("job,dimension,time,arrives\nJ1,0,2,10");
    let (runs, bounds) = recorded(&problem, &["ldf", "buddy"].map(choice));
    let models = CompareView::new(&problem, vec![String::new(); 2], runs, &bounds).comparison().models;
    assert_eq!(models, [Some("Ignoring arrivals"), Some("As jobs arrive")]);

    let mut runner = runner(&problem);
    ["ldf", "buddy"].iter().for_each(|id| drop(finish(&mut runner, &choice(id))));
    let first = runner.ranking(0).remove(0);
    assert!(first.is_own_model && first.optimal);
    assert_eq!((first.result.unwrap(), first.costs), ("12".into(), vec!["mean wait 0".into()]));

    let findings =
        studied(CUSTOM, &[("generator", "random-jobs"), ("gap", "10"), ("algorithms", "ldf,buddy")], 5)
            .findings();
    let all = findings.overall.unwrap();
    assert_eq!(
        (
            findings.ignoring_arrivals,
            all.results[1].as_ref().unwrap().mean_rank,
            all.results[1].as_ref().unwrap().degradation,
            all.duels[0][1].wins
        ),
        (vec![0], 1.0, 0.0, 0)
    );
}

#[test]
fn policies_first_differ_at_one_moment_where_one_of_them_moves_a_task() {
    let problem = example("butt-4-hosts");
    let runs = ["window", "shortest-queue"].map(|id| solved(&problem, id));
    let first_move =
        |run: &Arc<dyn Run>| run.decisions().find(|deed| !deed.what.is_empty()).unwrap().time.unwrap();
    let parting = Parting::of(&runs).unwrap();
    assert_eq!(parting.time, Some(first_move(&runs[0]).min(first_move(&runs[1]))));
    let [window, shortest] = &parting.reasons(&runs)[..] else { panic!() };
    assert!(window.to_string().ends_with(": It moves nothing.") && !shortest.to_string().contains("stays"));
    assert!(Parting::of(&[runs[0].clone(), runs[0].clone()]).is_none());
}

#[test]
fn a_paper_is_judged_only_when_whole_and_a_bound_is_not_rounded_past_itself() {
    assert!(studied("zhu", &[("trials", "3")], 17).findings().claims.is_empty());
    let claims = studied("zhu", &[("trials", "3")], 18).findings().claims;
    assert!(claims[0].ours.ends_with("1.9375 over all") && claims[2].ours.ends_with("1.875 over all"));
}

#[test]
fn problems_like_this_one_keep_what_matters() {
    let cases = [
        ("braun-consistent", "consistency", "consistent"),
        ("braun-inconsistent", "consistency", "inconsistent"),
        ("shared-file", "generator", "grid"),
        ("butt-30", "network", "ring"),
    ];
    for (id, name, value) in cases {
        assert_eq!(editor(id).like().settings[name], value, "{id}");
    }
    assert_eq!(editor("restrictions").like().settings, given(&[("redraw", "50")]));
    for (lab, example) in labs::ALL
        .iter()
        .filter(|lab| !lab.is_simulation)
        .flat_map(|lab| lab.examples.iter().map(move |each| (lab, each)))
    {
        let editor = editor(example.id);
        let mut given = given(&[("trials", "3"), ("algorithms", lab.usual.algorithm)]);
        given.extend(
            editor.like().settings.into_iter().chain(
                lab.portable(&editor.outline().front.parameters)
                    .into_iter()
                    .filter(|_| example.id == "zhu-feasibility"),
            ),
        );
        let own = (String::new(), editor.problem().document.clone());
        let files = if given.contains_key("generator") { Vec::new() } else { vec![own] };
        let plan = StudyDefinition { name: CUSTOM.into(), given, files, ..StudyDefinition::default() }
            .plan()
            .unwrap();
        assert_eq!(plan.run(0, &|| 0.0).map(drop), Ok(()), "{}", example.id);
    }
}

#[test]
fn a_burst_after_the_last_arrival_gets_a_warning() {
    let mut document = example("burst").document;
    document.content = document.content.with("burst-at", "10000").unwrap();
    let view = view::of(solved(&Problem::new(document).unwrap(), "none tasks=500 warmup=0"), "", &[]);
    assert!(view.summary().warning.unwrap().contains("before the burst at 10000"));
}

#[test]
fn a_ratio_that_is_not_1_does_not_read_as_1() {
    let problem = file("job,dimension,time\nA,1,30000\nB,0,1\nC,0,1\nD,0,2");
    let remarks = view::of(solved(&problem, "ldf"), "", &[]).summary().remarks;
    assert!(remarks[0].starts_with("The makespan here is ≈1.00003 times"), "{remarks:?}");
}

#[test]
fn rounding_that_is_carried_into_an_answer_is_right() {
    let quiz = Quiz::new(solved(&example("heft-paper"), "heft")).unwrap();
    let answers =
        ["44.4", "44.3", "44.6", "44"].map(|answer| quiz.judge(1, &[answer.into()]).unwrap().is_right);
    assert_eq!(answers, [true, true, false, false]);
}

#[test]
fn a_stars_tree_names_its_tasks_and_a_shared_queue_has_a_curve() {
    let mut tree = view::of(solved(&example("lecture"), "a-star"), "", &[]);
    tree.seek(&Cursor { step: Some(2), ranks: true, ..Cursor::default() });
    assert!(["T1", "T2"].iter().all(|name| words(drawn(&mut *tree, Picture::Course)).contains(name)));
    let mut queues = view::of(solved(&example("butt-4-hosts"), "shared-queue tasks=300"), "", &[]);
    queues.seek(&Cursor { options: given(&[("chart", "queues")]), ..Cursor::default() });
    assert!(words(drawn(&mut *queues, Picture::Curve)).contains(&"Shared queue"));
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A schedule counts in every model whose rules it keeps, and not only in its algorithm's.
    #[test]
    fn no_bound_is_above_a_valid_schedule_and_nothing_optimal_is_beaten(seed: u64, tasks in 1..7_usize, size in 2..4_usize, has_arrivals: bool) {
        for lab in labs::ALL {
            let Exercises::Picked(form) = &lab.exercises else { continue };
            let problem = Problem::new(Small::random(form, tasks, size, has_arrivals, &mut Random::new(seed)).document()).unwrap();
            let mut runner = runner(&problem);
            let mut runs = Vec::new();
            for about in (lab.algorithms)() {
                let length = if about.can.is_exact { "100000" } else { "20" };
                let choice = Entrant::plain(about).or_with(&given(&[("iterations", length), ("population", "8")])).choice();
                if problem.setup(about.id, &choice.parameters).is_ok() {
                    runs.push(problem.reopen(&choice, &finish(&mut runner, &choice)).unwrap());
                }
            }
            let ranking = runner.ranking(0);
            let mut bounds = Bounds::after(problem.checked.clone(), &runs);
            for (run, other) in runs.iter().flat_map(|run| runs.iter().map(move |other| (run, other))) {
                let model = run.about().can.model;
                let theirs = other.about().can.model;
                if theirs == model || (theirs == Model::Unbroken && [Model::Copying, Model::Preemptive].contains(&model)) {
                    prop_assert!(other.check().is_ok() && bounds.of(model).is_none_or(|bound| bound.time <= other.makespan()));
                    let is_starred = ranking.iter().any(|each| each.id == run.about().id && each.optimal);
                    prop_assert!(!is_starred || run.makespan() <= other.makespan(), "{} {}", run.about().id, other.about().id);
                }
            }
        }
    }
}
