use std::collections::BTreeSet;

use super::check::{Reply, ReplyKind};
use super::reached::Reached;
use super::*;
use crate::base::fraction::Fraction;
use crate::base::parameter::ParameterValues;
use crate::practice::building::Building;
use crate::practice::quiz::Quiz;
use crate::testing::{example, given};
use ReplyKind::{Guessed, Right, Wrong};

fn lesson_with(check: &str) -> Result<Lesson> {
    let paragraph = format!(r#"{{"link": "", "text": "", "question": "?", "check": {check}}}"#);
    read(format!(r#"{{"title": "", "paragraphs": [{paragraph}]}}"#).as_bytes())
}

fn check(json: &str) -> Check {
    lesson_with(json).unwrap().paragraphs.remove(0).check.unwrap()
}

fn reply(kind: ReplyKind, words: &str) -> Reply {
    Reply { kind, words: words.into() }
}

fn course() -> impl Iterator<Item = (String, Paragraph)> {
    COURSE.iter().flat_map(|(id, file)| {
        let parts = read(file.as_bytes()).unwrap().paragraphs.into_iter().zip(1..);
        parts.map(move |(paragraph, part)| (format!("{id}, part {part}"), paragraph))
    })
}

#[test]
fn each_lesson_begins_with_something_to_try_and_ends_with_a_task_and_three_lines() {
    for (id, file) in COURSE {
        let Lesson { paragraphs, remember, .. } = read(file.as_bytes()).unwrap();
        let first = paragraphs[0].check.as_ref().unwrap();
        let last = paragraphs.last().unwrap().check.as_ref().unwrap();
        assert!((first.is_guess || first.at_most.is_some()) && !last.is_guess && remember.len() == 3, "{id}");
    }
    assert!(crate::labs::ALL.iter().all(|lab| COURSE.iter().any(|(id, _)| *id == lab.lesson)));
}

#[test]
fn a_check_that_cannot_be_passed_is_refused_with_its_place() {
    for (check, error) in [
        ("{}", "A check has exactly one of number, choices and atMost."),
        (r#"{"choices": ["a"], "right": "b"}"#, "“b” is not one of the choices."),
        (r#"{"choices": ["a"], "right": ["a", "b"]}"#, "“b” is not one of the choices."),
        (r#"{"choices": ["a"], "right": []}"#, "Say which of the choices is right."),
    ] {
        assert_eq!(lesson_with(check).err().unwrap().to_string(), format!("Paragraph 1: {error}"));
    }
}

#[test]
fn a_number_counts_in_a_lesson_exactly_when_it_counts_in_practise() {
    let quiz = Quiz::new(example("heft-paper").solve("heft", &ParameterValues::new()).unwrap()).unwrap();
    let rank_of_t10 = check(&format!(r#"{{"number": {}}}"#, 44.0 / 3.0));
    for (typed, is_right) in [("14.7", true), ("14,67", true), ("44/3", true), ("14.6", false), ("15", false)]
    {
        let answer = [typed.to_string()];
        assert_eq!(quiz.judge(0, &answer).unwrap().is_right, is_right, "{typed}");
        assert_eq!(rank_of_t10.judge(&answer).unwrap().kind == Right, is_right, "{typed}");
    }
}

#[test]
fn an_answer_is_repeated_with_the_words_that_fit_it() {
    let count = r#"{"number": 1024, "replies": {"20": "Multiply.", "94/3": "Odd."}, "hint": "Double it."}"#;
    let guess = r#"{"number": 90, "within": 5, "isGuess": true}"#;
    let pick = r#"{"choices": ["a", "b", "c", "d"], "right": ["a", "c"], "replies": {"b": "Not b."}}"#;
    for (json, answer, kind, words) in [
        (count, " 1024 ", Right, "The answer is 1024."),
        (count, "1023", Wrong, "You said 1023. That is too low. Double it."),
        (count, "20.0", Wrong, "You said 20.0. Multiply."),
        (count, "31.3", Wrong, "You said 31.3. Odd."),
        (guess, "95", Right, "The answer is 90."),
        (guess, "96", Guessed, "You said 96. The answer is 90."),
        (pick, "a", Right, "You chose “a”."),
        (pick, "c", Right, "You chose “c”."),
        (pick, "b", Wrong, "You chose “b”. Not b."),
        (pick, "d", Wrong, "You chose “d”. Try another."),
    ] {
        assert_eq!(check(json).judge(&[answer.into()]).unwrap(), reply(kind, words));
    }
    assert_eq!(check(pick).shown().words, "The answer is “a” or “c”.");
    for (json, unreadable) in [(count, ""), (count, "many"), (guess, "?"), (pick, ""), (pick, "e")] {
        assert!(check(json).judge(&[unreadable.into()]).is_err(), "{unreadable}");
    }
}

#[test]
fn a_makespan_is_compared_exactly() {
    for (target, makespan, kind) in [
        (1000.0, Fraction::from(1000), Right),
        (1000.0, Fraction::from(1001), Wrong),
        (100.0, Fraction::new(10_001, 100), Wrong),
        (0.3, Fraction::new(3, 10), Right),
        (5.34, Fraction::new(16, 3), Right),
        (5.33333, Fraction::new(16, 3), Right),
    ] {
        let check = check(&format!(r#"{{"atMost": {target}}}"#));
        assert_eq!(check.judge_result(Ok(Reached::makespan(makespan))).unwrap().kind, kind, "{makespan}");
    }
}

#[test]
fn a_run_is_judged_by_the_figure_that_its_lab_ranks_by() {
    let judged = |id, algorithm, settings: &[(&str, &str)], json| {
        let run = example(id).solve(algorithm, &given(settings)).unwrap();
        check(json).judge_result(Reached::of_run(&*run)).unwrap()
    };
    let zhu =
        |deadline| judged("zhu-minimum-finish", "feasibility", &[("deadline", deadline)], r#"{"atMost": 5}"#);
    assert_eq!(zhu("5"), reply(Right, "The makespan is 5."));
    assert_eq!(zhu("4.9"), reply(Wrong, "A job does not fit before this deadline."));
    // B waits 5, C 8, D 10 and E 9.
    let strict =
        judged("jumping-the-queue", "fcfs", &[], r#"{"atMost": 4, "replies": {"6.4": "Backfill."}}"#);
    assert_eq!(strict, reply(Wrong, "The mean wait is 6.4. Backfill."));
}

#[test]
fn lessons_of_one_title_differ_in_their_fingerprints() {
    let checks = [r#"{"number": 1}"#, r#"{"number": 2}"#, r#"{"choices": ["1"], "right": "1"}"#];
    let prints = checks.map(|check| lesson_with(check).unwrap().fingerprint());
    assert_eq!(BTreeSet::from(prints).len(), checks.len());
    // This is zlib's CRC-32 of "\0\0?\01\0".
    assert_eq!(prints[0], 3_755_429_606);
}

#[test]
fn every_wrong_answer_in_the_course_gets_help_of_its_own() {
    for (place, Paragraph { check, .. }) in course() {
        let check = check.unwrap();
        if check.is_guess {
            continue;
        }
        let wrong_choices =
            check.choices.iter().flatten().filter(|each| !check.right_choices().contains(each));
        assert!(wrong_choices.into_iter().all(|choice| check.replies.contains_key(choice)), "{place}");
        assert!(check.choices.is_some() || check.hint.is_some(), "{place}");
        for (wrong, words) in check.replies.iter().filter(|_| check.at_most.is_none()) {
            let reply = check.judge(std::slice::from_ref(wrong)).unwrap();
            assert!(reply.kind == Wrong && reply.words.ends_with(words), "{place}: {wrong}");
        }
    }
}

/// Gives the tasks from `task` on every place in turn, by clicks that move them from wherever they stand.
fn try_all(building: &mut Building, task: usize, visit: &mut dyn FnMut(&Building)) {
    let Some(places) = building.progress().tasks.get(task).map(|own| own.places.len()) else {
        // The order matters too, so each task is also tried last.
        for (task, own) in building.progress().tasks.into_iter().enumerate() {
            building.put(task, own.place.unwrap(), "").unwrap();
            visit(building);
        }
        return;
    };
    for place in 0..places {
        building.put(task, place, "").unwrap();
        try_all(building, task + 1, visit);
    }
}

#[test]
fn every_board_in_the_course_can_be_won_and_has_no_reply_that_cannot_come() {
    let mut boards = 0;
    for (place, Paragraph { link, check, .. }) in
        course().filter(|(_, part)| part.link.contains("exercise=build"))
    {
        let id = link.trim_start_matches("#example=").split('&').next().unwrap();
        let check = check.unwrap();
        let mut replies = Vec::new();
        try_all(&mut Building::new(&example(id)).unwrap(), 0, &mut |building| {
            replies.push(check.judge_result(building.makespan().map(Reached::makespan)).unwrap());
        });
        assert!(replies.iter().any(|reply| reply.kind == Right), "{place}");
        for words in check.replies.values() {
            assert!(replies.iter().any(|reply| reply.words.ends_with(words)), "{place}: {words}");
        }
        boards += 1;
    }
    assert_eq!(boards, 8);
}
