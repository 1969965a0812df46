//! From hand-ins to the gradebook.

use proptest::prelude::*;

use super::homework::{answers, exercise, set, set_as_released};
use crate::practice::hand_in::HandIn;
use crate::practice::homework::Assignment;
use crate::practice::marking::HandInState::{self, Damaged, Foreign, Marked, Mismatched, Repeated};
use crate::practice::marking::Marking;

const RIGHT: &str = "T2 M1, T3 M2, T1 M1, 160";

fn lecture() -> Assignment {
    set(vec![exercise("bag", "min-min", Some("lecture"))]).unwrap()
}

fn marking(assignment: &Assignment, files: &[(&str, String)]) -> Marking {
    let mut marking = Marking::new(assignment.clone());
    files.iter().for_each(|(name, text)| marking.add(name, Ok(text.as_bytes())));
    marking
}

fn states(marking: &Marking) -> Vec<HandInState> {
    marking.marks().students.iter().map(|own| own.state).collect()
}

#[test]
fn marks_come_from_the_answers_and_a_bad_hand_in_stops_nothing() {
    let assignment = set(vec![exercise("bag", "min-min", Some("lecture"))]).unwrap();
    let hand_in = |student: &str, text| assignment.hand_in(student, vec![answers(text)]).unwrap();
    let right = "T2 M1, T3 M2, T1 M1, 160";
    let slip = "T2 M2, T3 M1, T1 M2, 200";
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
    let marks = marking(&assignment, &files).marks();
    let states: Vec<_> = marks.students.iter().map(|own| own.state).collect();
    assert_eq!(states, [Marked, Damaged, Marked, Marked, Damaged, Repeated, Foreign, Damaged, Damaged]);
    let csv = marks.csv(&assignment);
    let expected = [
        "student,percent,right,questions,exercise 1,status,file,note",
        "'=b(),75,3,4,3,marked,1,Wrong in exercise 1: Step 1.",
        "a,100,4,4,4,marked,\"3, code 1\",",
        "c,25,1,4,1,marked,\"3, code 2\",Exercise 1 has 3 questions unanswered.",
    ];
    assert_eq!(csv.lines().take(4).collect::<Vec<_>>(), expected);
    assert!(csv.contains("a,,,,,repeated,4,\"3, code 1 counts instead, since it is as full and came first. This one has 4 answers, and would get 75%.\""));
    let class: Vec<_> =
        marks.exercises[0].questions.iter().map(|own| (own.right, own.wrong, own.unanswered)).collect();
    assert_eq!(class, [(2, 1, 0), (2, 0, 1), (2, 0, 1), (2, 0, 1)]);
}

#[test]
fn the_fullest_hand_in_counts_unless_the_lecturer_chooses_another() {
    let assignment = lecture();
    let file = |text| ("ann", assignment.hand_in("ann", vec![answers(text)]).unwrap().file());
    let mut marking = marking(&assignment, &[file("T2 M1"), file(RIGHT), ("cut", "{".into())]);
    assert_eq!(states(&marking), [Repeated, Marked, Damaged]);
    assert_eq!(marking.marks().exercises[0].questions[3].right, 1);
    marking.choose("ann").unwrap();
    assert_eq!(states(&marking), [Marked, Repeated, Damaged]);
    assert_eq!(marking.marks().exercises[0].questions[3].right, 0);
    marking.choose("ann #2").unwrap();
    assert_eq!(states(&marking), [Repeated, Marked, Damaged]);
    assert!(marking.choose("cut").is_err() && marking.choose("bob").is_err());
}

#[test]
fn an_accent_makes_one_student_however_it_is_composed() {
    let exercises = || vec![exercise("bag", "min-min", None)];
    for assignment in [set(exercises()).unwrap(), set_as_released(exercises())] {
        let file = |student| ("file", assignment.hand_in(student, Vec::new()).unwrap().file());
        let marking = marking(&assignment, &[file("Jos\u{e9}"), file("Jose\u{301}")]);
        assert_eq!(states(&marking), [Marked, Repeated]);
    }
}

#[test]
fn a_hand_in_for_another_problem_is_reported_and_never_marked() {
    for (kind, algorithm) in
        [("bag", "mct"), ("graph", "heft"), ("cube", "ldf"), ("batch", "easy"), ("balance", "window")]
    {
        let assignment = set(vec![exercise(kind, algorithm, None)]).unwrap();
        let own = || assignment.hand_in("ann", Vec::new()).unwrap();
        let edited =
            [HandIn { student: "bob".into(), ..own() }, HandIn { problems: Some(Vec::new()), ..own() }];
        let marking =
            marking(&assignment, &[("1", edited[0].file()), ("2", edited[1].file()), ("3", own().file())]);
        assert_eq!(states(&marking), [Mismatched, Mismatched, Marked], "{kind}");
        assert_eq!(marking.marks().students[0].percent, None);
    }
}

#[test]
fn a_hand_in_from_the_released_page_is_marked_by_the_questions_that_it_asked() {
    let file =
        r#"{"kind": "bag", "machines": 1, "tasks": [{"name": "A", "time": 4}, {"name": "B", "time": 2}]}"#;
    let assignment = set(vec![exercise("bag", "spt", Some(file))]).unwrap();
    let hand_in =
        HandIn { problems: None, ..assignment.hand_in("ann", vec![answers("B M1, A M1, 6")]).unwrap() };
    assert_eq!(marking(&assignment, &[("1", hand_in.file())]).marks().students[0].percent, Some(100.0));
}

/// As a phone, an e-mail or a hasty student passes it on, and whether it is still whole.
fn passed_on(hand_in: &HandIn, way: usize, width: usize) -> (String, bool) {
    let code = hand_in.code();
    let wrapped = |joint: &str| {
        let lines = code.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
        lines.collect::<Vec<_>>().join(joint)
    };
    match way {
        0 => (code.replacen("handin", "Handin", 1), true),
        1 => (code.replacen("handin.", "HANDIN. ", 1), true),
        2 => (wrapped("\r\n"), true),
        3 => (wrapped("\n> "), true),
        4 => (wrapped("=\r\n"), true),
        5 => (code.replacen("handin.", "", 1), true),
        6 => (hand_in.file(), true),
        7 => (code[..width].into(), false),
        8 => (hand_in.file()[..width].into(), false),
        _ => (code, true),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn every_hand_in_that_goes_in_comes_out_as_a_row(
        sent in prop::collection::vec((0..10_usize, 12..80_usize), 1..6),
        between in prop::sample::select(&["\n", " ", ",", "\n\nThanks, and see 1.5 in the notes\n", "\"\n7,\""][..]),
    ) {
        let assignment = lecture();
        let (texts, are_whole): (Vec<_>, Vec<_>) = sent.iter().zip(1..).map(|(&(way, width), number)| {
            passed_on(&assignment.hand_in(&format!("s{number}"), vec![answers(RIGHT)]).unwrap(), way, width)
        }).unzip();
        let rows = marking(&assignment, &[("Pasted", texts.join(between))]).marks().students;
        let expected = are_whole.iter().zip(1..).map(|(&is_whole, number)| match is_whole {
            true => (format!("s{number}"), Some(100.0)),
            false => (String::new(), None),
        });
        let rows: Vec<_> = rows.into_iter().map(|row| (row.student, row.percent)).collect();
        prop_assert_eq!(rows, expected.collect::<Vec<_>>());
    }

    #[test]
    fn any_file_gets_a_row(file in prop::collection::vec(any::<u8>(), 0..60)) {
        let mut marking = Marking::new(lecture());
        marking.add("file", Ok(&file));
        prop_assert_eq!(states(&marking), [Damaged]);
        prop_assert!(!marking.marks().students[0].note.contains("CSV"));
    }
}
