//! The explanations' wording, on Zhu's examples and on cases worked by hand.

use super::{cube, example, run};
use crate::labs::cube::run::CubeRun;

#[track_caller]
fn assert_says(run: &CubeRun, step: usize, part: &str) {
    let why = run.moment(step, true).explanation.unwrap();
    let sentences = [why.sentence].into_iter().chain(why.ties).chain(why.remarks);
    let told = sentences.map(|sentence| sentence.to_string()).collect::<Vec<_>>().join(" ");
    assert!(told.contains(part), "{told}");
}

#[test]
fn minimum_finish_says_where_each_job_goes_at_the_probe_that_settles_it() {
    // The stairs are those of section 4.5.
    let run = run(&example("zhu-minimum-finish"), "minimum-finish");
    assert_says(
        &run,
        1,
        "With the deadline 4, Feasibility fails at J4: its run time is 3.5, but the most time left is 0.5.",
    );
    assert_says(&run, 1, "By R1, J1 runs on 0***. The time left there is T − 4.");
    assert_says(&run, 2, "Only stair 2 is left to try.");
    assert_says(
        &run,
        3,
        "By R3, J2 fills 00**, and runs the rest on 10**. The time left there is (T − 4) + T − 4 = 2T − 8.",
    );
    assert_says(&run, 4, "Stairs 2 to 3 are left to try.");
    assert_says(&run, 6, "The time left there is (2T − 8) + T − 3.5 = 3T − 11.5.");
}

#[test]
fn a_deadline_test_names_its_deadline_and_each_piece() {
    let problem = example("zhu-feasibility");
    let given = run(&problem, "chen-lai deadline=4");
    assert_says(&given, 1, "The deadline is time 4.");
    assert_says(
        &given,
        3,
        "It runs on 110* from time 0 to 0.5, on 100* from time 1 to 2 and on 010* from time 2 to 4.",
    );
    assert_says(&run(&problem, "feasibility"), 1, "the least one that can be met is used: time 3.5.");
    let uneven = run(&example("chen-lai-preemptions"), "chen-lai deadline=5");
    assert_says(&uneven, 4, "The stair 0110–1001 is the processors 6 to 9");
}

#[test]
fn bisection_works_out_its_first_range() {
    // The work is 8 × 4 + 4 × 4 + 4 × 3.5 + 2 × 3.5 + 2 × 3.5.
    let run = run(&example("zhu-minimum-finish"), "bisection");
    assert_says(
        &run,
        1,
        "is 76 ÷ 16, and the longest run time is 4. Low starts at the larger of these, 4.75, and high at 9.5.",
    );
}

#[test]
fn a_job_that_waits_for_processors_is_told_how_many_are_idle() {
    let run = run(&cube(2, "(1,3) (0,5) (1,1)"), "buddy");
    assert_says(&run, 3, "Its turn comes at time 0, but the cube has only 1 idle processor then.");
}
