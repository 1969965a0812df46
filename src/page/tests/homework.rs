//! Homework, from setting it to the gradebook.

use super::choice;
use crate::lab::exercise::Level;
use crate::lab::{Placement, Run};
use crate::labs;
use crate::practice::gift;
use crate::practice::homework::{Assignment, Exercise, HandIn, Homework};
use crate::practice::marking::{HandInState, Marks};

fn exercise(kind: &str, algorithm: &str, example: Option<&str>) -> Exercise {
    let problem = example.map(|id| labs::example(id).unwrap().file.into());
    Exercise { kind: kind.into(), choice: choice(algorithm), level: Level::Medium, problem }
}

fn set(exercises: Vec<Exercise>) -> crate::base::message::Result<Assignment> {
    let packed = Homework { title: "Week 1".into(), salt: "7".into(), exercises }.packed()?;
    Assignment::open(&format!("https://example.edu/?a=b#homework={packed}"))
}

/// "T2 M1, T3 M2, 160"
fn answers(text: &str) -> Vec<Vec<String>> {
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
    assert_eq!(
        judged("batch", "fcfs", "jumping-the-queue", "A 0, B 1"),
        "B needs 6 processors, and in your schedule fewer are idle at 1."
    );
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
    let last = vec![crate::base::fraction::exact(run.makespan())];
    ranks.chain(run.placements().into_iter().map(step)).chain([last]).take(names.len()).collect()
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
    assert!(counts.iter().zip([13, 11, 2, 4, 6]).all(|(&count, least)| count >= least), "{counts:?}");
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
    assert_ne!(file("ab 12"), file("ab 13"));
}

#[test]
fn marks_come_from_the_answers_and_a_bad_hand_in_stops_nothing() {
    let assignment = set(vec![exercise("bag", "min-min", Some("lecture"))]).unwrap();
    let hand_in = |student: &str, text| HandIn {
        homework: assignment.fingerprint.clone(),
        student: student.into(),
        answers: vec![answers(text)],
    };
    let (right, slip) = ("T2 M1, T3 M2, T1 M1, 160", "T2 M2, T3 M1, T1 M2, 200");
    let code = hand_in("c", "T2 M1").code();
    let files = [
        (
            "1",
            hand_in("=b()", slip).file().replace("{\"homework", "{\"score\":100,\"percent\":100,\"homework"),
        ),
        ("2", "{\"homework\"".into()),
        (
            "3",
            format!(
                "id,answer\nx,\"{}\"\ny,{code}.\nz,{}",
                hand_in("A", right).code(),
                &code[..code.len() - 9]
            ),
        ),
        ("4", hand_in("a ", slip).file()),
        ("5", HandIn { homework: "0".into(), ..hand_in("d", right) }.file()),
        ("6", hand_in("e", "T9 M1").file()),
        ("7", hand_in("f", "T2").file()),
    ];
    let mut marks = Marks::default();
    files.iter().for_each(|(name, text)| marks.add(&assignment, name, text.as_bytes()));
    use HandInState::*;
    let states: Vec<_> = marks.students.iter().map(|own| own.state).collect();
    assert_eq!(states, [Marked, Damaged, Marked, Marked, Damaged, Repeated, Foreign, Damaged, Damaged]);
    let csv = marks.csv(&assignment);
    let expected = [
        "student,percent,right,questions,exercise 1,status,file,note",
        "'=b(),75,3,4,3,marked,1,Wrong in exercise 1: Step 1.",
        "a,100,4,4,4,marked,\"3, code 1\",",
        "c,25,1,4,1,marked,\"3, code 2\",",
    ];
    assert_eq!(csv.lines().take(4).collect::<Vec<_>>(), expected);
    assert!(csv.contains("a,,,,,repeated,4,\"Only the first counts, 3, code 1. This one would get 75%.\""));
    let class: Vec<_> =
        marks.exercises[0].questions.iter().map(|own| (own.right, own.wrong, own.unanswered)).collect();
    assert_eq!(class, [(2, 1, 0), (2, 0, 1), (2, 0, 1), (2, 0, 1)]);
}

#[test]
fn a_bank_has_a_number_for_each_problem_and_names_stay_text() {
    let file = r#"{"kind": "bag", "machines": 1, "tasks": [{"name": "<b>{=1~2#}:\\", "time": "4/3"}]}"#;
    let own = Exercise { problem: Some(file.into()), ..exercise("bag", "mct", None) };
    let exercises =
        vec![own, exercise("batch", "easy", Some("jumping-the-queue")), exercise("graph", "heft", None)];
    let bank = gift::bank(&Homework { title: "A::B".into(), salt: String::new(), exercises }, 5).unwrap();
    let questions: Vec<_> = bank.split("\n\n").filter(|block| block.starts_with("::")).collect();
    assert_eq!(questions.len(), 7);
    assert!(
        questions[0].starts_with(r"::A\:\:B 1.1::[html]")
            && questions[0].contains(r"<td>&lt;b&gt;\{\=1\~2\#\}\:\\</td>")
    );
    assert!(
        questions[0].ends_with("{#1.33333333:0.0067}")
            && questions[1].ends_with("mean wait? Give three digits.</p>{#3.6:0.018}")
    );
}
