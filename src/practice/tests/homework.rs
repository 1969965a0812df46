//! What homework asks, and how single answers are judged.

use std::collections::BTreeSet;

use crate::base::message::Result;
use crate::base::parameter::ParameterValues;
use crate::lab::entrant::Choice;
use crate::lab::exercise::Level;
use crate::lab::question::Question;
use crate::lab::{Placement, Run};
use crate::labs;
use crate::practice::homework::{Assignment, Exercise, Homework};
use crate::practice::statement;
use crate::testing::{example, given};

/// The problem is an example's id, or a file.
pub fn exercise(kind: &str, algorithm: &str, problem: Option<&str>) -> Exercise {
    let problem = problem.map(|text| labs::example(text).map_or(text, |example| example.file).into());
    let choice = Choice { algorithm: algorithm.into(), parameters: ParameterValues::new() };
    Exercise { kind: kind.into(), choice, level: Level::Medium, problem }
}

pub fn homework(exercises: Vec<Exercise>) -> Homework {
    Homework { title: "Week 1".into(), salt: "7".into(), exercises, edition: Some(2) }
}

pub fn set(exercises: Vec<Exercise>) -> Result<Assignment> {
    Assignment::open(&format!("https://example.edu/?a=b#homework={}", homework(exercises).packed()?))
}

pub fn set_as_released(exercises: Vec<Exercise>) -> Assignment {
    Assignment::open(&Homework { edition: None, ..homework(exercises) }.packed().unwrap()).unwrap()
}

/// "T2 M1, T3 M2, 160"
pub fn answers(text: &str) -> Vec<Vec<String>> {
    text.split(", ").map(|answer| answer.split(' ').map(String::from).collect()).collect()
}

/// A ✓ or a ✗ for each.
fn judged(kind: &str, algorithm: &str, example: &str, text: &str) -> String {
    match set(vec![exercise(kind, algorithm, Some(example))]).unwrap().work("a", 0, &answers(text)) {
        Ok(worked) => worked.are_right.iter().map(|&is_right| if is_right { '✓' } else { '✗' }).collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_slip_is_charged_once_and_a_tie_not_at_all() {
    assert_eq!(judged("bag", "min-min", "lecture", "T2 M1, T3 M2, T1 M1, 160"), "✓✓✓✓");
    // With T2 on M2, T3 ends soonest on M1, at 60, and T1 then ties at 200.
    assert_eq!(judged("bag", "min-min", "lecture", "T2 M2, T3 M1, T1 M2, 200"), "✗✓✓✓");
    assert_eq!(judged("bag", "min-min", "lecture", "T2 M2, T3 M2, T1 M1, 160"), "✗✗✓✗");
    assert_eq!(
        judged("bag", "lpt", "equal-machines", "T2 M3, T1 M1, T4 M2, T3 M2, T7 M3, T5 M1, T6 M2, 11"),
        "✓✓✓✓✓✓✓✓"
    );
    assert_eq!(judged("cube", "ldf", "bad-order", "J4 1*, J3 00, J1 01, J2 00, 2"), "✓✓✓✓✓");
    assert_eq!(judged("cube", "ldf", "bad-order", "J1 00, J4 1*, J2 01, J3 00, 2"), "✗✓✓✓✓");
    assert_eq!(judged("batch", "easy", "jumping-the-queue", "A 0, D 3, E 4, B 6, C 15"), "✓✓✓✓✓");
    assert_eq!(judged("batch", "fcfs", "jumping-the-queue", "A 0, B 6, C 10, E 13, D 13"), "✓✓✓✓✓");
    assert_eq!(judged("batch", "fcfs", "jumping-the-queue", "A 0, B 7, C 11, D 14, E 14"), "✓✗✓✓✓");
    assert_eq!(judged("batch", "conservative", "jumping-the-queue", "A 0, D 3, E 4, B 6, C 15"), "✓✗✓✓✓");
}

#[test]
fn a_missed_preemption_is_charged_once() {
    let srtf = |text| judged("batch", "srtf", "shortest-remaining-time", text);
    assert_eq!(srtf("A 0, B 1, D 5, A 10, 6.5"), "✓✓✓✓✓");
    // If A runs to its end, the jobs wait 0, 7, 15 and 9.
    assert_eq!(srtf("A 0, B 8, D 12, C 17, 7.75"), "✓✗✓✓✓");
    assert_eq!(srtf("A 0, B 8, C 12, D 21, 7.5"), "✓✗✗✓✗");
    // C has not arrived at 1, so the student may go on as if they had been right.
    assert_eq!(srtf("A 0, C 1, D 5, A 10, 6.5"), "✓✗✓✓✓");
    assert_eq!(srtf("A 999999999999999, A 0"), "✗✗");
}

#[test]
fn a_start_that_cannot_be_is_taken_and_marked_wrong() {
    let fcfs = |text| judged("batch", "fcfs", "jumping-the-queue", text);
    assert_eq!(fcfs("A 0, B 0, C 0, D 0, E 0"), "✓✗✗✗✗");
    // B has too few processors at 1, and has not arrived at 0. The others are where the rule has them.
    assert_eq!(fcfs("A 0, B 1, C 10, D 13, E 13"), "✓✗✓✓✓");
    assert_eq!(fcfs("A 0, B 60, C 10, D 13, E 13"), "✓✗✓✓✓");
    // B runs for 4, and C for 3.
    assert_eq!(fcfs("A 0, B 6.5, C 10.5, D 13.5, E 13.5"), "✓✗✓✓✓");
    assert_eq!(fcfs("A 999999999999999, B 6"), "✗✓");
    assert_eq!(judged("batch", "easy", "jumping-the-queue", "A 0, E 4, D 3, B 6, C 15"), "✓✗✓✓✓");
}

#[test]
fn a_start_is_right_to_three_digits_at_any_scale() {
    for (time, right, wrong) in
        [("100/3", "33.3", "33.9"), ("1234", "1230", "1233"), ("0.0003", "0.0003", "0.0004")]
    {
        let job = |name| format!(r#"{{"name": "{name}", "processors": 1, "time": "{time}"}}"#);
        let file = format!(r#"{{"kind": "batch", "processors": 1, "jobs": [{}, {}]}}"#, job("A"), job("B"));
        assert_eq!(judged("batch", "fcfs", &file, &format!("A 0, B {right}")), "✓✓", "{time}");
        assert_eq!(judged("batch", "fcfs", &file, &format!("A 0, B {wrong}")), "✓✗", "{time}");
    }
}

#[test]
fn a_rank_may_be_built_on_more_digits_of_a_slip_than_were_typed() {
    let chain = r#"{"kind": "graph", "machines": 3, "edges": [{"from": "A", "to": "B", "data": 5}],
        "tasks": [{"name": "A", "times": [5, 5, 6]}, {"name": "B", "times": [17, 17, 18]}]}"#;
    // B's rank is 17⅓. On 18⅓, that of A is 5⅓ + 5 + 18⅓, and on 18.3 it is 28.6.
    for (ranks, marks) in
        [("18.3, 28.7", "✗✓"), ("18.3, 28.6", "✗✓"), ("18.3, 29", "✗✗"), ("17.3, 28.7", "✓✗")]
    {
        assert_eq!(judged("graph", "heft", chain, ranks), marks, "{ranks}");
    }
}

#[test]
fn a_rule_for_one_machine_ends_on_its_own_figure() {
    let file = r#"{"kind": "bag", "machines": 1,
        "tasks": [{"name": "A", "time": 4, "due": 9, "weight": 4}, {"name": "B", "time": 2, "due": 8}]}"#;
    assert_eq!(judged("bag", "spt", file, "B M1, A M1, 4"), "✓✓✓");
    assert_eq!(judged("bag", "spt", file, "A M1, B M1, 5"), "✗✓✓");
    assert_eq!(judged("bag", "wspt", file, "A M1, B M1, 22"), "✓✓✓");
    assert_eq!(judged("bag", "edd", file, "B M1, A M1, -3"), "✓✓✓");
    let released = set_as_released(vec![exercise("bag", "spt", Some(file))]);
    assert_eq!(released.work("a", 0, &answers("B M1, A M1, 6")).unwrap().are_right, [true; 3]);
}

fn questions(assignment: &Assignment, student: &str) -> Vec<Question> {
    let mut worked = assignment.work(student, 0, &[]).unwrap();
    std::iter::from_fn(|| worked.question().inspect(|_| worked.answer(&["none of them".into()]).unwrap()))
        .collect()
}

fn time_of(question: &Question) -> f64 {
    question.prompt.0[1].text.parse().unwrap()
}

#[test]
fn no_question_shows_the_credits_that_an_earlier_one_asked_about() {
    for id in ["butt-1", "butt-2", "butt-3", "butt-3-aware"] {
        let assignment = set(vec![exercise("balance", id, None)]).unwrap();
        let mut spent = 0;
        for student in ["a", "b", "c"] {
            let all = questions(&assignment, student);
            let periods: BTreeSet<_> = all.iter().map(|each| (time_of(each) / 200.0) as u32).collect();
            assert_eq!(periods.len(), 4, "{id}");
            spent +=
                all.iter().filter(|each| each.givens.as_ref().unwrap().columns[0].text == "Credit").count();
        }
        assert!(spent > 0, "{id}");
    }
}

#[test]
fn a_policy_that_acts_late_is_run_until_it_has() {
    let exercises = || vec![exercise("balance", "window", Some("butt-16-hosts"))];
    assert_eq!(questions(&set(exercises()).unwrap(), "a").len(), 4);
    assert!(!questions(&set_as_released(exercises()), "a").is_empty());
}

#[test]
fn a_released_window_question_takes_every_host_that_its_queues_allowed() {
    let assignment = set_as_released(vec![exercise("balance", "window", None)]);
    let mut misleading = 0;
    for student in (0..12).map(|number| number.to_string()) {
        for (at, question) in questions(&assignment, &student).into_iter().enumerate() {
            for row in question.givens.unwrap().rows {
                let [waiting, flags] = [0, 1].map(|column| row.cells[column].value.parse::<u32>().unwrap());
                let given = vec![vec![row.heading.text]; at + 1];
                assert_eq!(assignment.work(&student, 0, &given).unwrap().are_right[at], waiting > 10);
                misleading += usize::from(waiting > 10 && flags == 0);
            }
        }
    }
    assert!(misleading > 0);
}

#[test]
fn a_printed_key_answers_all_that_its_sheet_asks() {
    let file = r#"{"kind": "balance", "hosts": [{"name": "H1", "interarrival": 10, "service": 5, "queue": 1},
        {"name": "H2", "interarrival": 10, "service": 5, "queue": 12}, {"name": "H3", "interarrival": 10, "service": 5, "queue": 12}]}"#;
    let problem = crate::open::problem_file::open_json(file).unwrap();
    let key = statement::key(problem.lab(), &*problem.solve("window", &given(&[("tasks", "500")])).unwrap());
    assert!(key.starts_with("The answer is H2 or H3."), "{key}");
    // A takes the lowest 5 of the 8 processors.
    let queue = example("jumping-the-queue");
    let key = statement::key(queue.lab(), &*queue.solve("easy", &ParameterValues::new()).unwrap());
    assert!(key.contains("Steps: A (on 0–4) 0–6;"), "{key}");
}

#[test]
fn a_wrong_rank_is_carried_into_the_ranks_and_the_order_that_follow() {
    // The ranks are asked for as B, C, A: 26, 21.5, and 26 + 4 + 26.
    assert_eq!(judged("graph", "heft", "insertion", "26, 21.5, 56, A M1, B M2, C M2, 8"), "✓✓✓✓✓✓✓");
    assert_eq!(judged("graph", "heft", "insertion", "20, 21.5, 50, A M1, C M2, B M2, 8"), "✗✓✓✓✓✓✓");
    assert_eq!(judged("graph", "heft", "insertion", "26, 21.5, 56, A M1, C M2, B M2, 8"), "✓✓✓✓✗✓✓");
    // 14.7 + 13 + 16.7, where the exact rank is 44.333.
    assert_eq!(judged("graph", "heft", "heft-paper", "14.7, 44.4, 35.7, 42.9"), "✓✓✓✗");
}

/// From the algorithm's own run, which shares no code with the rule that judges.
fn key(run: &dyn Run, names: &[String]) -> Vec<Vec<String>> {
    let ranks = run
        .ranks()
        .into_iter()
        .filter(|_| names[0].starts_with("Rank"))
        .map(|rank| vec![format!("{:.3}", rank.1)]);
    let step = |at: Placement| {
        let place = at.subcube.or((!at.processors.is_empty()).then(|| at.start.to_string()));
        vec![at.task.into(), place.unwrap_or_else(|| run.problem().row_name(at.machine))]
    };
    let last = vec![
        run.metrics()
            .iter()
            .find(|metric| metric.is_aim || metric.key == "mean_wait" && names.contains(&metric.name.into()))
            .map_or(crate::base::fraction::exact(run.makespan()), |aim| aim.value().unwrap().to_string()),
    ];
    // Of a schedule with preemption, only the first steps are asked for.
    let asked = names.iter().filter(|name| name.starts_with("Step")).count();
    ranks.chain(run.placements().into_iter().map(step).take(asked)).chain([last]).take(names.len()).collect()
}

#[test]
fn every_algorithm_that_can_be_set_gives_its_own_run_full_marks_and_follows_any_other_answers() {
    let mut counts = Vec::new();
    for lab in labs::ALL {
        let all = (lab.algorithms)()
            .into_iter()
            .filter_map(|about| set(vec![exercise(lab.kind, about.id, None)]).ok());
        let all: Vec<_> = all.collect();
        for (assignment, student) in
            all.iter().flat_map(|each| ["a", "b", "c"].map(|student| (each, student)))
        {
            let blank = assignment.work(student, 0, &[]).unwrap();
            if !lab.is_simulation {
                let marked = assignment.work(student, 0, &key(&*blank.run, &blank.names)).unwrap();
                assert_eq!(
                    marked.are_right,
                    vec![true; blank.names.len()],
                    "{} {student}",
                    blank.choice.algorithm
                );
            }
            let mut given = Vec::new();
            while let Some(question) = assignment.work(student, 0, &given).unwrap().question() {
                let last = |options: &[Vec<String>]| {
                    options
                        .last()
                        .map_or((100 * given.len() + 100).to_string(), |own| own[own.len() - 1].clone())
                };
                given.push(question.fields.iter().map(|field| last(&field.options)).collect());
            }
            assert_eq!(given.len(), blank.names.len());
        }
        counts.push(all.len());
    }
    assert!(counts.iter().zip([13, 11, 2, 8, 6]).all(|(&count, least)| count >= least), "{counts:?}");
    assert!(
        set(vec![exercise("bag", "guided", None)])
            .err()
            .unwrap()
            .to_string()
            .starts_with("Exercise 1: Guided cannot be homework")
    );
}

#[test]
fn a_student_keeps_their_problem_and_another_gets_another() {
    let assignment = set(vec![exercise("bag", "min-min", None)]).unwrap();
    let file = |student| {
        crate::open::problem_file::write_json(&assignment.work(student, 0, &[]).unwrap().problem.document)
    };
    assert_eq!(file("ab 12"), file(" AB  12 "));
    assert_eq!(file("jos\u{e9} 12"), file("JOSE\u{301} １２"));
    assert_ne!(file("ab 12"), file("ab 13"));
}
