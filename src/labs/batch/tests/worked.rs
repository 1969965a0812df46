//! Figures worked by hand.

use super::{RULES, problem, run, starts};
use crate::compare::waits::WaitsBySize;
use crate::lab::{Run, Schedule};
use crate::testing::{example, given, read};
use crate::text::options::Options;
use crate::text::slots;

#[test]
fn the_worked_examples_start_their_jobs_as_worked() {
    for (id, settings, expected) in [
        ("jumping-the-queue", "", ["0 6 10 13 13", "0 9 6 9 4", "0 6 15 3 4", "0 6 10 13 4"]),
        ("wrong-estimates", "", ["0 3 5 11", "0 3 7 5", "0 8 2 10", "0 8 2 10"]),
        ("wrong-estimates", "estimates=exact", ["0 3 5 11", "0 3 10 5", "0 3 5 11", "0 3 5 11"]),
    ] {
        let ours = RULES.map(|rule| starts(&run(&example(id), &format!("{rule} {settings}"))));
        assert_eq!(ours.map(|all| all.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")), expected);
    }
}

#[test]
fn the_figures_count_a_killed_job_as_far_as_it_ran() {
    let values =
        |run: &dyn Run| run.metrics()[..6].iter().map(|metric| metric.value().unwrap()).collect::<Vec<_>>();
    // Waits 0, 2, 3 and 8; runs 3, 2, 6 and 2; so no (wait + run) ÷ 10 is above 1. The work is 6 + 8 + 12 + 8.
    assert_eq!(
        values(&run(&example("wrong-estimates"), "fcfs")),
        [3.25, 1.0, 8.0, 13.0, 100.0 * (34.0 / 13.0 / 4.0), 1.0]
    );
    // Slowdowns of 1, 60 ÷ 20 and 62 ÷ 10.
    let long = problem(&(1, vec![[1, 40, 40, 0], [1, 20, 20, 0], [1, 2, 2, 0]]));
    assert!((values(&run(&long, "fcfs"))[1] - 3.4).abs() < 1e-12);
    assert_eq!(values(&run(&problem(&(4, Vec::new())), "easy")), [0.0; 6]);
}

#[test]
fn the_load_squeezes_the_arrivals_and_leaves_the_table_alone() {
    let mut document = problem(&(1, vec![[1, 1, 1, 0], [1, 1, 1, 9], [1, 1, 1, 30]])).document;
    document.content = document.content.with("load", "200").unwrap();
    let file = crate::open::problem_file::write_json(&document);
    assert!(file.contains("\"load\": 200") && file.contains("\"release\": 9"));
    let run = run(&read(file.as_bytes(), &Options::default()), "fcfs");
    assert_eq!(run.timetable().placements().iter().map(|at| at.start).collect::<Vec<_>>(), [0.0, 4.5, 15.0]);
}

#[test]
fn comparing_says_who_gains_and_who_pays() {
    let problem = example("jumping-the-queue");
    let ids = ["easy", "fcfs", "conservative"];
    let runs = ids.map(|id| problem.solve(id, &given(&[])).unwrap());
    let WaitsBySize { classes, changes } = WaitsBySize::of(&ids.map(String::from), &runs).unwrap();
    let rows = classes.iter().map(|class| {
        format!("{}: {}", class.name, class.waits.iter().map(|wait| &*wait.0).collect::<Vec<_>>().join(" "))
    });
    assert_eq!(rows.collect::<Vec<_>>(), ["1: 0 9 0", "2: 0 10 10", "5 to 8: 6 4.33 4.33"]);
    assert_eq!(
        changes,
        [
            "Against fcfs, easy starts 2 jobs sooner and 1 later. C waits 5 longer.",
            "Against conservative, easy starts 1 job sooner and 1 later. C waits 5 longer."
        ]
    );
}

#[test]
fn another_programs_schedule_is_refused_for_its_first_fault() {
    let problem = problem(&(4, vec![[2, 3, 3, 0], [2, 5, 2, 1]]));
    let judged = |second: &str| {
        let slots =
            slots::read(format!("job,processors,start,end\nJ1,0-1,0,3\n{second}").as_bytes()).unwrap();
        problem.judge(&slots).map_or_else(|error| error.to_string(), |run| run.metrics()[0].text.clone())
    };
    for (second, expected) in [
        ("J2,2 3,1,3", "0"),
        ("J2,P0..P1,10/3,16/3", "1.167"),
        ("J2,1..2,1,3", "J1 and J2 share a processor."),
        ("J2,2 2,1,3", "J2 is given the same processor twice."),
        ("J2,2..3,0,2", "J2 starts at time 0, before it arrives at time 1."),
        ("J2,2..3,1,6", "J2 runs for 5 time units, but it must be killed at its estimate of 2."),
        ("J2,3..4,1,3", "J2 is on processor 4, but the processors go from 0 to 3."),
        ("J2,2,1,3", "J2 is on 1 processor, but it needs 2."),
        ("J2,3-2,1,3", "Line 3: “3-2” names no processors. Write them as 0..3 7, or [[0,3],[7,7]]."),
        ("J1,2..3,0,3", "J1 runs twice. Jobs may be preempted only where each of them needs one processor."),
        ("", "J2 never runs."),
    ] {
        assert_eq!(judged(second), expected);
    }
}
