//! The Gray code strategy (Chen and Shin 1987).
//!
//! In the reflected Gray sequence, any two neighbouring blocks of one size make a subcube. So it recognises twice
//! as many subcubes as the buddy strategy does. The loop that all strategies share is [`Strategy::solve`].

use super::{ALLOCATING, ARRIVING_TOGETHER, CHEN_AND_SHIN, FIRST_COME};
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Model;
use crate::labs::cube::allocation;
use crate::labs::cube::idle::{IdleRuns, Line};
use crate::labs::cube::method::Method;
use crate::labs::cube::order::Order;
use crate::labs::cube::strategy::{Strategy, Structure};
use crate::labs::cube::subcube::Subcube;

/// A run starts at a multiple of half its size.
static RUNS: Line = Line { order: Order::Gray, stride: |size| (size / 2).max(1), subcube };

/// Each half of the run is an aligned block, and the two blocks differ in one bit.
fn subcube(position: u32, size: u32, processors: u32) -> Subcube {
    let first = Order::Gray.address(position);
    let middle = Order::Gray.address((position + size / 2) % processors);
    let within_half = (size / 2).saturating_sub(1);
    let free = within_half | (first ^ middle);
    Subcube { base: first & !free, free }
}

pub static STRATEGY: Strategy = Strategy {
    name: "Gray code",
    order: Order::Gray,
    candidates: |cube, dimension| Box::new(RUNS.candidates(cube, dimension)),
    idle: |problem| Ok(Box::new(IdleRuns::new(&RUNS, problem))),
    structure: Some(Structure::Strip),
    blind_spot: Some(
        "Gray code gives only runs of the Gray sequence, and that subcube is not one of its runs.",
    ),
};

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "gray-code",
        name: "Gray code",
        family: Model::Arriving.name(),
        idea: "In the Gray sequence (00, 01, 11, 10), neighbours differ in one bit. Its runs make twice as many subcubes as Buddy’s blocks do.",
        source: CHEN_AND_SHIN,
        addition: true,
        can: ALLOCATING,
        complexity: "O(jobs × jobs running at once)",
        pseudocode: &[
            FIRST_COME,
            "  wait until a run (consecutive entries of the Gray sequence) of its size is free; it may wrap round the end",
            "  give it the first such run",
            "a run starts at a position (counted from 0) that is a multiple of half its size; a run of 1 starts anywhere",
        ],
        ties: ARRIVING_TOGETHER,
        parameters: &[],
    },
    solve: Some(|problem, _| STRATEGY.solve(problem)),
    show: |replay, step| allocation::show(replay, step, &STRATEGY),
    strategy: Some(&STRATEGY),
    list_rule: None,
    worst_case: None,
};
