//! The inputs on which the thesis, read to the letter, goes wrong. docs/hypercube.md lists the slips.

use super::{cube, example, makespan, pieces, preemptions, probes, run, table};
use crate::base::fraction::Fraction;
use crate::labs::cube::method::Verdict;
use crate::labs::cube::methods::feasibility;
use crate::open::problem_file::open_json;

#[test]
fn a_filled_block_is_no_longer_a_stair() {
    assert_eq!(
        table(&run(&example("zhu-minimum-finish"), "minimum-finish"), 7),
        ["4–7 T − 4", "12–15 3T − 11.5"]
    );
}

#[test]
fn y_is_subtracted_from_a_stairs_time_left() {
    assert_eq!(table(&run(&cube(1, "(0,1) (0,1) (0,1)"), "minimum-finish"), 2)[0], "0 T − 1");
    assert_eq!(run(&cube(1, "(0,1)"), "feasibility deadline=3").moment(1, true).stairs[0], (0..1, 1));
}

#[test]
fn infeasible_sends_the_search_to_earlier_stairs() {
    let search = run(&cube(1, "(0,1) (0,1) (0,1)"), "minimum-finish");
    assert_eq!(probes(&search), "1 Infeasible, 2 Feasible, 1 Infeasible, 1.5 Found");
}

#[test]
fn found_needs_the_last_stair_and_every_job() {
    assert_eq!(feasibility::test(&cube(1, "(0,1) (0,1)"), 2.into()), Verdict::Feasible);
    assert_eq!(feasibility::test(&cube(0, "(0,1) (0,1)"), 1.into()), Verdict::Infeasible);
}

#[test]
fn found_needs_exact_time_and_no_empty_jobs() {
    assert_eq!(makespan(&cube(0, "(0,0.1) (0,0.2)"), "minimum-finish"), "0.3");
    let file = r#"{"kind": "cube", "dimension": 0, "jobs": [{"name": "A", "dimension": 0, "time": 0}]}"#;
    assert_eq!(
        open_json(file).err().unwrap().to_string(),
        "Job “A”: A job’s time must be more than 0, not 0."
    );
}

#[test]
fn ffdh_keeps_to_aligned_blocks() {
    assert_eq!(pieces(&run(&cube(2, "(0,2) (1,1)"), "ffdh")), "J1[0] 0–2, J2[2–3] 0–1");
}

#[test]
fn the_last_job_rule_saves_a_preemption_and_replaces_only_r3() {
    let pair = cube(1, "(0,2) (0,2)");
    assert_eq!(
        ["off", "on"].map(|rule| preemptions(&pair, &format!("feasibility deadline=3 last-job={rule}"))),
        [1, 0]
    );
    assert!(
        pieces(&run(&example("zhu-feasibility"), "feasibility deadline=4 last-job=on"))
            .ends_with("J5[12] 0.5–4")
    );
}

#[test]
fn a_deadline_below_the_simple_bound_is_just_infeasible() {
    for deadline in ["4", "3.5", "0"] {
        assert!(
            !run(&example("zhu-minimum-finish"), &format!("feasibility deadline={deadline}"))
                .record
                .is_feasible()
        );
    }
}

#[test]
fn ldlpt_can_be_seven_sixths_on_a_1_cube() {
    let problem = cube(1, "(0,3) (0,3) (0,2) (0,2) (0,2)");
    assert_eq!(["ldlpt", "best"].map(|id| makespan(&problem, id)), ["7", "6"]);
    assert_eq!(run(&problem, "ldlpt").method.worst_case.unwrap()(1), Fraction::new(7, 6));
}

#[test]
fn bisection_only_comes_close() {
    let problem = cube(1, "(1,1) (0,1)");
    assert_eq!(
        probes(&run(&problem, "bisection rounds=3")),
        "2.25 Feasible, 1.875 Infeasible, 2.0625 Feasible"
    );
    assert!(
        run(&problem, "bisection rounds=40").record.probes().iter().all(|probe| probe.deadline != 2.into())
    );
    assert_eq!(makespan(&cube(2, "(1,1) (0,1) (0,1) (0,1)"), "minimum-finish"), "4/3");
}

#[test]
fn chen_lai_preempts_and_takes_the_lowest_address_first() {
    let three = run(&cube(1, "(0,2) (0,2) (0,2)"), "chen-lai deadline=3");
    assert_eq!(pieces(&three), "J1[0] 0–2, J2[1] 0–1, J2[0] 2–3, J3[1] 1–3");
}

#[test]
fn the_simple_bound_weighs_each_job_by_its_own_size() {
    assert_eq!(cube(1, "(1,1) (0,1) (0,1)").simple_bound(), 2.into());
}

#[test]
fn ldf_keeps_the_table_order_among_equal_dimensions() {
    assert_eq!(pieces(&run(&cube(1, "(0,1) (0,1) (0,2)"), "ldf")), "J1[0] 0–1, J2[1] 0–1, J3[0] 1–3");
    assert_eq!(makespan(&cube(1, "(0,2) (0,1) (0,1)"), "ldf"), "2");
}

#[test]
fn ldf_puts_a_job_on_the_last_stair() {
    assert_eq!(pieces(&run(&cube(1, "(0,1) (0,1)"), "ldf")), "J1[0] 0–1, J2[1] 0–1");
}

#[test]
fn ffdh_fares_no_better_on_the_online_bounds_input() {
    assert_eq!(["ldlpt", "ffdh"].map(|id| makespan(&example("online-bound"), id)), ["62/9", "62/9"]);
}
