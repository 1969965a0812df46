//! The explanations' wording, on cases worked by hand.

use super::{example, run};
use crate::base::explanation::Explanation;
use crate::labs::graph::causes;

fn words(why: Explanation) -> String {
    let sentences = [why.sentence].into_iter().chain(why.ties).chain(why.remarks);
    sentences.map(|sentence| sentence.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_step_is_told_with_its_numbers() {
    let cases = [
        (
            "heft-paper",
            "heft",
            2,
            "T4 could go next too, with the same priority of 80, but T3 comes first in the table.",
        ),
        ("heft-paper", "heft", 3, "It waits until time 18 for the data of T1 from P3."),
        (
            "heft-paper",
            "cpop",
            1,
            "So it goes to P2, where the run times of that path have the least sum, 54.",
        ),
        ("insertion", "heft", 3, "It fits into the idle gap from time 0 to time 6."),
        ("duplication", "duplication", 3, "Running A again there is quicker than waiting for the data."),
    ];
    for (name, id, step, part) in cases {
        let told = words(run(&example(name), id).reason(step).unwrap().explanation);
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn a_rank_has_its_sum_spelled_out() {
    let heft = run(&example("heft-paper"), "heft");
    let told = words(heft.groundwork().unwrap().explain(10).1);
    assert!(
        told.contains(
            "plus the rest of that path: 13 + 18 + 77 = 108. Its mean run time is (14 + 16 + 9) ÷ 3 = 13."
        ),
        "{told}"
    );
}

#[test]
fn a_start_is_traced_to_its_causes() {
    let heft = run(&example("heft-paper"), "heft");
    assert_eq!(
        causes::tell(&heft, 4, &causes::chain(&heft, 4)).to_string(),
        "T5 starts at 28, having waited for T3 to leave P3, which waited for the data of T1."
    );
}

#[test]
fn what_decides_a_step_is_worked_out() {
    let paper = example("heft-paper");
    let prepared = |id, step| words(run(&paper, id).groundwork().unwrap().explain(step).1);
    let placed = |id, step| words(run(&paper, id).reason(step).unwrap().explanation);
    for (told, part) in [
        // The path and its three sums are those of the HEFT paper.
        (placed("cpop", 1), "T1 → T2 → T9 → T10. Its run times add up to 54 on P2, 63 on P3 and 66 on P1."),
        // T10 takes 21, 7 and 16, and the edge from T9 has 13.
        (
            prepared("peft", 2),
            "0 + 21 + 0 = 21 on P1, 13 + 7 + 0 = 20 on P2 and 13 + 16 + 0 = 29 on P3. Its need is the least of these, 20.",
        ),
        (prepared("p-tsa", 2), "1 ÷ 3 for T8 and 1 ÷ 3 for T9."),
        // With T4 and T8 together, the critical path is still the longest: its edges have 18, 16 and 13.
        (
            prepared("clustering", 1),
            "T1 → T2 → T9 → T10. Its mean run times add up to 61, and its transfers between clusters to 47.",
        ),
        // With T9 there too, T8 must wait for it, and the length is 116.
        (
            prepared("clustering", 3),
            "T1 → T2 → T9 → T8 → T10. Its mean run times add up to 71, and its transfers between clusters to 45.",
        ),
        (placed("butt-precedence", 3), "it is 13 + 11 on P1."),
    ] {
        assert!(told.contains(part), "{told}");
    }
}
