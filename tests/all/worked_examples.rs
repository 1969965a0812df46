//! The lecture's results, and small inputs that other scheduling tools get wrong.

use schedlab::{Problem, Run};

fn run(file: &str, algorithm: &str) -> Run {
    Problem::read(file.as_bytes()).unwrap().run(algorithm, &[]).unwrap()
}

fn decisions(run: &Run) -> String {
    let each = run
        .placements()
        .into_iter()
        .map(|at| format!("{} M{} {}–{}", at.task, at.machine + 1, at.start, at.end));
    each.collect::<Vec<_>>().join(", ")
}

#[test]
fn the_lectures_example_goes_decision_for_decision() {
    let cases = [
        ("min-min", "T2 M1 0–20, T3 M2 0–70, T1 M1 20–160", "160"),
        ("max-min", "T1 M2 0–100, T3 M1 0–60, T2 M1 60–80", "100"),
        ("duplex", "T1 M2 0–100, T3 M1 0–60, T2 M1 60–80", "100"),
        ("sufferage", "T2 M1 0–20, T1 M2 0–100, T3 M1 20–80", "100"),
        ("met", "T1 M2 0–100, T2 M1 0–20, T3 M1 20–80", "100"),
        ("mct", "T1 M2 0–100, T2 M1 0–20, T3 M1 20–80", "100"),
        ("olb", "T1 M1 0–140, T2 M2 0–100, T3 M2 100–170", "170"),
    ];
    for (algorithm, expected, makespan) in cases {
        let run = run(include_str!("../../examples/lecture.json"), algorithm);
        assert_eq!((decisions(&run).as_str(), run.makespan_exact().as_str()), (expected, makespan));
    }
}

#[test]
fn sufferage_places_one_task_a_round() {
    assert_eq!(run("A,3,3,1\nB,2,5,7\nC,5,7,4", "sufferage").makespan(), 4.0);
}

#[test]
fn ties_go_to_the_first_task_and_machine() {
    assert_eq!(decisions(&run("1,1\n1,1\n1,1", "min-min")), "T1 M1 0–1, T2 M2 0–1, T3 M1 1–2");
}

#[test]
fn decimals_are_kept() {
    assert_eq!(run("Task,M1\nA,2.0\nB,2.5", "mct").makespan_exact(), "4.5");
}

#[test]
fn what_ties_on_paper_ties_here() {
    // In floats 0.1 + 0.2 is more than 0.3, which would send B to M2.
    assert_eq!(decisions(&run("A,0.1,9\nB,0.2,0.3", "mct")), "A M1 0–0.1, B M1 0.1–0.3");
}

#[test]
fn a_speed_gives_an_exact_fraction() {
    let file =
        r#"{"kind": "bag", "machines": [{"name": "M", "speed": 3}], "tasks": [{"name": "A", "time": 4}]}"#;
    assert_eq!(run(file, "lpt").makespan_exact(), "4/3");
}

#[test]
fn no_tasks_and_tasks_of_no_length_take_no_time() {
    assert_eq!(run("A,0,0\nB,0,0", "min-min").makespan_exact(), "0");
    let empty = r#"{"kind": "bag", "machines": [{"name": "M", "ready": 5}], "tasks": []}"#;
    assert_eq!(run(empty, "duplex").makespan_exact(), "0");
}

#[test]
fn equal_tasks_share_out_evenly() {
    assert_eq!(run(&format!("{}\n", "1 ".repeat(16)).repeat(512), "min-min").makespan(), 32.0);
}

#[test]
fn a_blank_or_zero_parameter_is_an_error_that_names_it() {
    let problem = Problem::read(b"1 2\n3 4").unwrap();
    for value in ["", "0", "101", "ten"] {
        let error = problem.run("kpb", &[("k", value)]).err().unwrap();
        assert_eq!(error.to_string(), format!("KPB: k must be a whole number from 1 to 100, not “{value}”."));
    }
}
