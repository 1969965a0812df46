use std::sync::Arc;

use super::run;
use crate::lab::Run;
use crate::lab::gesture::Item;
use crate::lab::view::{Cursor, Lens, Picture, Surface};
use crate::labs::batch::causes;
use crate::practice::quiz::Quiz;
use crate::testing::example;

#[test]
fn a_step_says_why_this_job_and_why_not_those_ahead() {
    let told = |id, rule, step| {
        let why = run(&example(id), rule).explain(step).unwrap();
        [why.sentence].iter().chain(&why.remarks).map(|each| each.to_string()).collect::<Vec<_>>().join(" ")
    };
    for (ours, expected) in [
        (
            told("jumping-the-queue", "fcfs", 2),
            "B is first in the queue, and starts at time 6, when A ends. It needs 6 processors, and 8 are idle.",
        ),
        (
            told("jumping-the-queue", "easy", 2),
            "D jumps the queue. It needs 2 processors, and B will leave 2 spare processors when it starts at time 6. \
            B is first in the queue, but it needs 6 processors, and only 3 are idle. \
            Its start is reserved for time 6, when 8 processors should be idle. That leaves 8 − 6 = 2 spare.",
        ),
        (
            told("jumping-the-queue", "conservative", 4),
            "C starts at time 10, just as it was promised when it arrived at time 2.",
        ),
        (
            told("wrong-estimates", "conservative", 3),
            "B was promised a start at time 10. It starts at time 8 instead, because A ended before its estimate.",
        ),
        (
            told("wrong-estimates", "conservative", 4),
            "D starts at time 10, just as it was promised when it arrived at time 3. \
            D needs 5 time units, but its estimate is only 2. It will be killed at time 12.",
        ),
    ] {
        assert_eq!(ours, expected);
    }
}

#[test]
fn a_selected_job_says_what_it_waited_for() {
    let told = |rule, job, steps| {
        causes::sentence(&run(&example("jumping-the-queue"), rule), job, steps).to_string()
    };
    assert_eq!(told("easy", 0, 5), "A starts as soon as it arrives, at time 0.");
    assert_eq!(
        told("easy", 2, 2),
        "C will wait 13 time units, from time 2 to time 15. It needs 8 processors, and fewer are idle in all that time. D and E arrive later, and pass it."
    );
    assert_eq!(
        told("fcfs", 3, 5),
        "D waits 10 time units, from time 3 to time 13. For 3 time units, too few processors are idle. For 7 time units it would fit, but it is held back, at first behind B, which was waiting too."
    );
}

#[test]
fn a_wrong_answer_is_told_what_stands_in_its_way() {
    let quiz = Quiz::new(Arc::new(run(&example("jumping-the-queue"), "conservative"))).unwrap();
    let judged = |job: &str, start: &str| {
        let judgement = quiz.judge(1, &[job.into(), start.into()]).unwrap();
        (judgement.is_right, judgement.words.to_string())
    };
    assert!(judged("E", "4").0);
    assert_eq!(
        judged("E", "6"),
        (false, "E is the right job, but it starts at time 4, and not at time 6.".into())
    );
    assert_eq!(
        judged("B", "6"),
        (false, "B needs 6 processors, but only 3 are idle at time 4, when E starts.".into())
    );
    assert_eq!(
        judged("D", "3").1,
        "E starts first, at time 4. D will wait 10 time units, from time 3 to time 13. For 3 time units, too few processors are idle. \
        For 7 time units it would fit, but it is held back, at first by the reservation of C. E arrives later, and passes it."
    );
    // D and E both start at 13.
    let quiz = Quiz::new(Arc::new(run(&example("jumping-the-queue"), "fcfs"))).unwrap();
    assert!(quiz.judge(3, &["E".into(), "13".into()]).unwrap().is_right);
}

#[test]
fn the_chart_shows_the_reservation_except_in_a_question_and_handles_map_to_the_table() {
    let mut view = Arc::new(run(&example("jumping-the-queue"), "easy inflate=200")).view(Default::default());
    let mut labels = |cursor: Cursor| {
        view.seek(&Cursor { step: Some(2), ..cursor });
        let scene = view
            .draw(Picture::Chart, Surface { width: 800.0, height: 400.0, dark: false }, Lens::default())
            .unwrap();
        crate::figure::svg::paint(scene, "", crate::figure::palette::LIGHT.ground)
    };
    let asked = labels(Cursor { conceals: Some(true), is_plain: Some(true), ..Cursor::default() });
    assert!(asked.contains("now 3") && !asked.contains("reserved"));
    assert!(labels(Cursor { selected: Some(Item::Task(0)), ..Cursor::default() }).contains("B, reserved"));
    // A's estimate of 6 is drawn doubled, so dragging its handle back to its start takes 6 off the table's.
    let [arrives, estimate, size] = &view.handles(Picture::Chart)[..] else { panic!("three handles") };
    assert!(((estimate.at.0 - arrives.at.0) * estimate.per_pixel.0 - 6.0).abs() < 1e-9);
    assert_eq!(
        [arrives, estimate, size].map(|own| (own.cell, own.value)),
        [((1, 4), 0.0), ((1, 3), 6.0), ((1, 1), 5.0)]
    );
}

#[test]
fn only_a_job_that_fits_has_a_time_at_which_it_would_end() {
    // At time 3, three processors are idle. B needs 6 and C 8, and D has an estimate of 12.
    let why = run(&example("jumping-the-queue"), "easy").explain(2).unwrap();
    let ends: Vec<_> = why.table.rows.iter().map(|row| row.cells[2].value.as_str()).collect();
    assert_eq!(ends, ["–", "–", "15"]);
}
