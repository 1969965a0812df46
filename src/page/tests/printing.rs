//! Paper holds all that its answers need, and none of the answers.

use super::choice;
use super::views::{SURFACE, recorded, words};
use crate::figure::gantt::Viewport;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::Level;
use crate::lab::view::{self, Cursor};
use crate::lab::{Document, Problem};
use crate::labs;
use crate::page::statement::{parameters, tables};
use crate::practice::exercise::exercise;
use crate::practice::quiz::Quiz;
use crate::testing::{example, given};

fn captions(document: &Document) -> Vec<String> {
    tables(document).into_iter().map(|(caption, _)| caption).collect()
}

#[test]
fn every_table_and_setting_that_bears_on_the_answer_is_stated() {
    assert_eq!(captions(&example("shared-file").document), ["Lengths", "Clusters", "Files", "Inputs"]);
    assert_eq!(captions(&example("butt-30").document), ["Tasks", "Edges", "Network", "Settings"]);
    let mut doubled = example("heft-paper").document;
    doubled.content = doubled.content.with("communication", "200").unwrap();
    assert_eq!(tables(&doubled)[2].1[1], ["Communication, %", "200"]);
    assert_eq!(parameters(&example("braun-consistent"), &choice("kpb")).unwrap(), " With k = 20.");
}

#[test]
fn a_table_is_printed_whole_or_says_that_it_is_not() {
    let table = |tasks| {
        tables(&labs::generate("braun", &given(&[("tasks", tasks), ("machines", "20")]), 1).unwrap())
            .remove(0)
    };
    let (caption, rows) = table("100");
    assert_eq!((caption.as_str(), rows[100][0].as_str(), rows[0][20].as_str()), ("Run times", "T100", "M20"));
    assert_eq!(table("300").0, "Run times, only the first 200 of 301 rows");
}

#[test]
fn a_group_policys_question_gives_the_queues() {
    for id in ["intra-cluster", "inter-cluster", "membership-exchange"] {
        let quiz = Quiz::new(
            example("butt-16-hosts").solve(id, &given(&[("tasks", "2000"), ("warmup", "0")])).unwrap(),
        )
        .unwrap();
        let columns = quiz.question(0).unwrap().givens.unwrap().columns;
        assert_eq!(columns.last().unwrap().text, "Waiting", "{id}");
    }
}

#[test]
fn a_fresh_problem_gets_a_deadline_that_can_be_met() {
    let lab = example("zhu-feasibility").lab();
    let document =
        exercise(lab, &Entrant::new(lab, &choice("feasibility deadline=4")).unwrap(), Level::Medium, 1)
            .unwrap();
    assert!(document.front.parameters.is_empty());
    let problem = Problem::new(document).unwrap();
    let least =
        crate::base::fraction::exact(problem.solve("minimum-finish", &given(&[])).unwrap().makespan());
    assert!(
        parameters(&problem, &choice("feasibility"))
            .unwrap()
            .starts_with(&format!(" With deadline = {least}."))
    );
}

#[test]
fn a_blank_chart_does_not_show_the_bound() {
    for (id, algorithm) in [("lecture", "min-min"), ("heft-paper", "heft"), ("zhu-minimum-finish", "ldf")] {
        let (mut runs, bounds) = recorded(&example(id), &[choice(algorithm)]);
        let mut view = view::of(runs.remove(0), "", &bounds);
        let shows = [false, true].map(|conceals| {
            view.seek(&Cursor { step: Some(0), conceals: Some(conceals), ..Cursor::default() });
            words(view.gantt(SURFACE, Viewport::WHOLE))
                .iter()
                .any(|text| text.contains("optimum") || text.contains("bound"))
        });
        assert_eq!(shows, [true, false], "{id}");
    }
}
