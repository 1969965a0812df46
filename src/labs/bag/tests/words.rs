//! The explanations' wording, on cases worked by hand.

use super::{example, problem, run, run_with};
use crate::labs::bag::run::BagRun;

fn words(run: &BagRun, step: usize) -> Vec<String> {
    let why = run.stage(step).explanation.unwrap();
    [why.sentence].iter().chain(&why.ties).chain(&why.remarks).map(ToString::to_string).collect()
}

#[test]
fn each_heuristic_gives_its_reason_with_the_steps_numbers() {
    let lecture = example("lecture");
    let cases = [
        ("olb", 3, "T3 is next, and M2 is free soonest, at 100."),
        ("met", 1, "T1 is next, and runs fastest on M2, where its run time is 100."),
        ("mct", 3, "T3 is next, and finishes soonest on M1: at 20 + 60 = 80."),
        (
            "lpt",
            2,
            "T3 is the longest task left: it takes 60 on its fastest machine. It finishes soonest on M1: at 0 + 60 = 60.",
        ),
        ("min-min", 2, "Of the 2 waiting tasks, T3 can finish soonest: on M2, at 0 + 70 = 70."),
        ("min-min", 3, "Only T1 is left, and it finishes soonest on M1: at 20 + 140 = 160."),
        (
            "max-min",
            1,
            "Of the 3 waiting tasks, T1 would finish last even on its best machine, M2: at 0 + 100 = 100.",
        ),
        (
            "sufferage",
            1,
            "T2 has most to lose. It would finish at 20 on M1, but at 100 on its second-best machine, M2. So its sufferage is 80.",
        ),
    ];
    for (id, step, sentence) in cases {
        assert_eq!(words(&run(&lecture, id), step), [sentence]);
    }
    assert_eq!(
        words(&run_with(&lecture, "kpb", 20), 1),
        [
            "T1 is next. Its shortlist holds only its fastest machine, M2, where it finishes at 0 + 100 = 100.",
            "The shortlist’s size is 20% of 2 machines, rounded up: 1."
        ]
    );
    let duplex = words(&run(&lecture, "duplex"), 1);
    assert_eq!(duplex[1], "Min-min ends at 160 and Max-min at 100, so Duplex follows Max-min.");
}

#[test]
fn every_kind_of_tie_is_said() {
    let equal = problem("1 1\n1 1\n1 1");
    let ties = |id, k| words(&run_with(&equal, id, k), 1)[1..].to_vec();
    let by_machine = "On M2 it would also finish at 1, but M1 comes first in the table.";
    assert_eq!(ties("olb", 0), ["It could also start on M2 at 0, but M1 comes first in the table."]);
    assert_eq!(ties("met", 0), ["On M2 it would also take 1, but M1 comes first in the table."]);
    assert_eq!(ties("mct", 0), [by_machine]);
    assert_eq!(
        ties("kpb", 50),
        [
            "It runs as fast on M2 as on M1, but the shortlist is filled in table order.",
            "The shortlist’s size is 50% of 2 machines, rounded up: 1."
        ]
    );
    assert_eq!(ties("lpt", 0), ["T2 and T3 would also take 1, but T1 comes first in the table.", by_machine]);
    assert_eq!(
        ties("min-min", 0),
        ["T2 and T3 could also finish at 1, but T1 comes first in the table.", by_machine]
    );
    assert_eq!(
        ties("max-min", 0)[0],
        "T2 and T3 would also finish at 1 at best, but T1 comes first in the table."
    );
    assert_eq!(
        ties("sufferage", 0)[0],
        "T2 and T3 would also have a sufferage of 0, but T1 comes first in the table."
    );
    assert_eq!(
        ties("duplex", 0)[2],
        "Min-min and Max-min both end at 2, and on a tie Duplex follows Min-min."
    );
}

#[test]
fn a_task_with_one_machine_suffers_without_limit() {
    let picky = run(&problem("Task,M1,M2\nA,1,900\nB,5,-\nC,-,7"), "sufferage");
    assert_eq!(
        words(&picky, 1),
        [
            "B has most to lose, since only M1 can run it. It finishes there at 5.",
            "C would have no second choice either, but B comes first in the table."
        ]
    );
}

#[test]
fn the_classics_work_out_what_they_settle_beforehand() {
    let cases = [
        // The lengths add up to 27, on 3 machines.
        (
            "lpt-fails",
            "multifit",
            "low = 9 and high = 18. It tries 13.5 (enough), 11.25 (enough), 10.125 (enough) and 7 more.",
        ),
        ("lpt-fails", "multifit", "Every length is a whole number, and so is every load."),
        ("cutting-tasks", "mcnaughton", "is 16 ÷ 3, and the longest task’s length is 4."),
        (
            "due-dates",
            "moore-hodgson",
            "A is due no later, but it was set aside. It was the longest task in the list when B would have ended at 10",
        ),
    ];
    for (name, id, part) in cases {
        let told = words(&run(&example(name), id), 1).join(" ");
        assert!(told.contains(part), "{told}");
    }
}
