//! The buddy strategy, for jobs that arrive over time, which Zhu 1990 leaves as future work.
//!
//! A job gets an aligned block of addresses. The two halves of a block are buddies, and they are one free block
//! again as soon as both are free. The loop that all strategies share is [`Strategy::solve`].

use super::{ALLOCATING, ARRIVING_TOGETHER, FIRST_COME};
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Model;
use crate::labs::cube::allocation;
use crate::labs::cube::idle::{IdleRuns, Line};
use crate::labs::cube::method::Method;
use crate::labs::cube::order::Order;
use crate::labs::cube::strategy::{Strategy, Structure};
use crate::labs::cube::subcube::Subcube;

/// A block starts at a multiple of its size.
static BLOCKS: Line =
    Line { order: Order::Binary, stride: |size| size, subcube: |first, size, _| Subcube::block(first, size) };

pub static STRATEGY: Strategy = Strategy {
    name: "Buddy",
    order: Order::Binary,
    candidates: |cube, dimension| Box::new(BLOCKS.candidates(cube, dimension)),
    idle: |problem| Ok(Box::new(IdleRuns::new(&BLOCKS, problem))),
    structure: Some(Structure::Tree),
    blind_spot: Some(
        "Buddy gives only blocks of consecutive addresses, and that subcube is not such a block.",
    ),
};

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "buddy",
        name: "Buddy",
        family: Model::Arriving.name(),
        idea: "Buddy halves the cube again and again. Each job gets one such block of consecutive addresses, such as 10** (8 to 11).",
        source: "The buddy system of memory allocation",
        addition: true,
        can: ALLOCATING,
        complexity: "O(jobs × jobs running at once)",
        pseudocode: &[
            FIRST_COME,
            "  wait until a block of its size is free; a block’s first address is a multiple of its size",
            "  give it the free block with the lowest address",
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
