//! What commit 7038b32 drew and marked, as it wrote them down itself. None of it may be recorded again.

use serde::Deserialize;

use crate::lab::Document;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::exercise::Level;
use crate::labs;
use crate::practice::draw::{canonical, checksum};
use crate::practice::exercise::exercise;
use crate::practice::hand_in::HandIn;
use crate::practice::homework::Assignment;

/// A link with a fresh problem of each level.
#[derive(Deserialize)]
struct Set {
    link: String,
    hand_ins: Vec<Marked>,
}

#[derive(Deserialize)]
struct Marked {
    code: String,
    problems: Vec<String>,
    /// For each exercise, a sign for each question: `+` is right, `x` is wrong, and `.` is unanswered.
    marks: Vec<String>,
}

fn summed(document: &Document) -> String {
    format!("{:08x}", checksum(&canonical(document)))
}

#[test]
fn a_released_hand_in_keeps_its_problems_and_its_marks() {
    let sets: Vec<Set> = serde_json::from_str(include_str!("../../../tests/released/homework.json")).unwrap();
    let mut changes = Vec::new();
    for Set { link, hand_ins } in sets {
        let assignment = Assignment::open(&link).unwrap();
        for released in hand_ins {
            let hand_in = HandIn::all_in(released.code.as_bytes()).remove(0).unwrap();
            assert_eq!(hand_in.homework, assignment.fingerprint);
            for (at, answers) in hand_in.answers.iter().enumerate() {
                let place =
                    format!("{}, {}, exercise {}", assignment.homework.title, hand_in.student, at + 1);
                let worked = assignment.work(&hand_in.student, at, answers).expect(&place);
                assert_eq!(summed(&worked.problem.document), released.problems[at], "{place}");
                let sign = |question| match worked.are_right.get(question) {
                    Some(true) => '+',
                    Some(false) => 'x',
                    None => '.',
                };
                let marks: String = (0..worked.names.len()).map(sign).collect();
                if marks != released.marks[at] {
                    changes.push(format!("{place}: {} is now {marks}", released.marks[at]));
                }
            }
        }
    }
    let corrected = include_str!("../../../tests/released/corrected-marks.txt").lines();
    let mut corrected: Vec<_> = corrected.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    corrected.sort_unstable();
    changes.sort_unstable();
    assert_eq!(changes.join("\n"), corrected.join("\n"));
}

#[test]
fn a_seed_gives_every_algorithm_its_released_worksheet() {
    #[derive(Deserialize)]
    struct Sheets {
        kind: String,
        choice: Choice,
        seed: u32,
        problems: [String; 3],
    }
    let all: Vec<Sheets> = serde_json::from_str(include_str!("../../../tests/released/seeds.json")).unwrap();
    for Sheets { kind, choice, seed, problems } in all {
        let lab = labs::of_kind(&kind).unwrap();
        let entrant = Entrant::new(lab, &choice).unwrap();
        let drawn = [Level::Easy, Level::Medium, Level::Hard]
            .map(|level| summed(&exercise(lab, &entrant, level, seed).unwrap()));
        assert_eq!(drawn, problems, "{kind}, {choice:?}");
    }
}
