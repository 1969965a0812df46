//! Largest dimension, longest processing time first (Zhu 1990, section 2.2).

use super::{LOWEST_ADDRESS, ZHU, ldf};
use crate::base::fraction::Fraction;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::{Method, Record};
use crate::labs::cube::problem::CubeProblem;

fn solve(problem: &CubeProblem) -> Record {
    ldf::in_order(problem, &problem.largest_then_longest())
}

const SENTENCE: &str = "{} is the longest job of the largest dimension left. The subcube {} is free soonest, so the job ends there at time {} = {}.";

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "ldlpt",
        name: "LDLPT",
        family: Model::Unbroken.name(),
        idea: "It works like LDF, but among jobs of one dimension the longest goes first.",
        source: ZHU,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "sort the jobs by dimension, largest first, and then by run time, longest first",
            "for each job, in that order",
            "  give it the subcube of consecutive addresses that is free soonest",
        ],
        ties: LOWEST_ADDRESS,
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(solve(problem))),
    show: |replay, step| ldf::show(replay, step, SENTENCE),
    strategy: None,
    list_rule: Some(SENTENCE),
    worst_case: Some(worst_case),
};

/// The thesis's formula holds from dimension 2. On a 1-cube this is LPT on two machines.
fn worst_case(dimension: u32) -> Fraction {
    match dimension {
        0 => 1.into(),
        1 => Fraction::new(7, 6),
        m => Fraction::from(2) - Fraction::new(1, 1 << (m - 1)),
    }
}
