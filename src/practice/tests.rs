mod homework;
mod marking;
mod moodle;
mod released;
mod students;

use super::building::Building;
use super::exercise::exercise;
use super::quiz::Quiz;
use crate::base::parameter::ParameterValues;
use crate::lab::Problem;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::Level;
use crate::labs;
use crate::open::problem_file::{open_json, write_json};
use crate::testing::example;

fn judged(problem: &Problem, id: &str, at: usize, answer: &[&str]) -> (bool, String) {
    let quiz = Quiz::new(problem.solve(id, &ParameterValues::new()).unwrap()).unwrap();
    let judgement = quiz.judge(at, &answer.iter().map(|&text| text.into()).collect::<Vec<_>>()).unwrap();
    (judgement.is_right, judgement.words.to_string())
}

#[test]
fn an_answer_is_explained_with_the_students_own_choice() {
    for (id, algorithm, at, answer, is_right, words) in [
        ("lecture", "min-min", 0, &["T2", "M1"][..], true, "That is the move"),
        (
            "lecture",
            "min-min",
            0,
            &["T3", "M1"],
            false,
            "T3 cannot finish before 60, while T2 can finish at 20",
        ),
        ("lecture", "min-min", 0, &["T2", "M2"], false, "On M2 it would run from 0 to 100"),
        (
            "lecture",
            "sufferage",
            0,
            &["T1", "M2"],
            false,
            "The sufferage of T1 is 40, while that of T2 is 80",
        ),
        ("lecture", "mct", 0, &["T2", "M1"], false, "T1 comes before it"),
        ("lecture", "olb", 0, &["T1", "M2"], true, "The tie rule takes T1 on M1"),
        ("heft-paper", "heft", 0, &["14,7"], true, "14.667"),
        ("heft-paper", "heft", 0, &["14"], false, "too low"),
        ("heft-paper", "heft", 11, &["T4", "P1"], false, "T4 is the right task"),
        ("heft-paper", "heft", 11, &["T4", "P2"], true, "The tie rule takes T3 on P3"),
        ("heft-paper", "heft", 11, &["T2", "P3"], false, "T2 has a priority of 77. T3 has 80"),
        ("zhu-feasibility", "feasibility", 1, &["R3, between two stairs: split it"], true, "R3"),
        ("zhu-feasibility", "chen-lai", 2, &["3"], true, "3"),
        ("zhu-feasibility", "ldf", 0, &["J1", "1***"], true, "The tie rule takes J1 on 0***"),
        ("zhu-feasibility", "ldf", 1, &["J2", "00**"], false, "busy until time 2"),
        ("zhu-minimum-finish", "ldf", 1, &["J3", "11**"], true, "The tie rule takes J2"),
        ("zhu-minimum-finish", "minimum-finish", 0, &["infeasible"], true, "infeasible"),
    ] {
        let (right, said) = judged(&example(id), algorithm, at, answer);
        assert!(right == is_right && said.contains(words), "{algorithm} {answer:?}: {said}");
    }
}

#[test]
fn every_choice_that_ties_is_right() {
    let equal = r#""machines": 2, "tasks": [{"name": "A", "time": 1}, {"name": "B", "time": 1}, {"name": "C", "time": 1}]"#;
    for (kind, more, ids) in [
        ("bag", "", "min-min max-min sufferage xsufferage duplex lpt kpb"),
        ("graph", r#", "edges": []"#, "min-min sufferage butt-simple"),
    ] {
        let problem = open_json(&format!(r#"{{"kind": "{kind}", {equal}{more}}}"#)).unwrap();
        for id in ids.split(' ') {
            assert!(judged(&problem, id, 0, &[if id == "kpb" { "A" } else { "C" }, "M2"]).0, "{id}");
        }
    }
}

#[test]
fn every_exercise_can_be_asked_and_any_pick_judged() {
    for (lab, about) in
        labs::ALL.into_iter().flat_map(|lab| (lab.algorithms)().into_iter().map(move |about| (lab, about)))
    {
        if !about.can.is_predictable {
            continue;
        }
        let problem = Problem::new(exercise(lab, &Entrant::plain(about), Level::Medium, 3).unwrap()).unwrap();
        let quiz = Quiz::new(problem.solve(about.id, &ParameterValues::new()).unwrap()).unwrap();
        for at in 0..quiz.stops.len() {
            let fields = quiz.question(at).unwrap().fields;
            let Some(firsts) = fields[0].options.first() else { continue };
            let answers = firsts.iter().enumerate().flat_map(|(index, first)| match fields.get(1) {
                // A start, which is a small whole number.
                Some(field) if field.options.is_empty() => {
                    (0..60).map(|start| vec![first.clone(), start.to_string()]).collect()
                }
                Some(field) => {
                    field.options[index].iter().map(|second| vec![first.clone(), second.clone()]).collect()
                }
                None => vec![vec![first.clone()]],
            });
            assert!(
                answers.filter(|answer| quiz.judge(at, answer).unwrap().is_right).count() > 0,
                "{} {at}",
                about.id
            );
        }
    }
}

#[test]
fn a_built_schedule_is_judged_at_each_move() {
    let problem = example("heft-paper");
    let mut building = Building::new(&problem).unwrap();
    building.put(1, 0, "").unwrap();
    assert_eq!(building.progress().fault.unwrap(), "T2 needs the data of T1, which is not placed yet.");
    building.put(0, 2, "0").unwrap();
    assert_eq!(building.progress().fault.unwrap(), "T2 starts at 0, but the data of T1 is there only at 27.");
    building.remove(1);
    for at in problem.solve("heft", &ParameterValues::new()).unwrap().placements() {
        assert_eq!(building.progress().makespan, None);
        building.drop_at(at.task[1..].parse::<usize>().unwrap() - 1, at.machine, 1000.0).unwrap();
    }
    assert_eq!(building.progress().makespan.unwrap(), "80");
}

#[test]
fn a_seed_gives_the_exercise_that_it_gave_in_the_first_release() {
    #[derive(serde::Deserialize)]
    struct Case {
        kind: String,
        algorithm: String,
        level: Level,
        seed: u32,
        crc: u32,
    }
    let cases: Vec<Case> = serde_json::from_str(include_str!("../../tests/released/exercises.json")).unwrap();
    for Case { kind, algorithm, level, seed, crc } in cases {
        let lab = labs::of_kind(&kind).unwrap();
        let mut ours = flate2::Crc::new();
        let entrant = Entrant::plain(lab.algorithm(&algorithm).unwrap());
        ours.update(write_json(&exercise(lab, &entrant, level, seed).unwrap()).as_bytes());
        assert_eq!(ours.sum(), crc, "{kind}, {algorithm}, seed {seed}");
    }
}
