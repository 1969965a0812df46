//! Complete subcube recognition: a job may get any subcube of its size.
//!
//! The subcubes are tried in the dictionary order of their sorted lists of processors. Such a list begins with
//! the lowest address, and then its neighbours across the stars decide, from the lowest star up. The loop that
//! all strategies share is [`Strategy::solve`].

use super::{ALLOCATING, ARRIVING_TOGETHER, FIRST_COME};
use crate::base::message::refuse;
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::Model;
use crate::labs::cube::allocation;
use crate::labs::cube::idle::{IdleBits, MOST_SEARCHED};
use crate::labs::cube::method::Method;
use crate::labs::cube::order::Order;
use crate::labs::cube::strategy::Strategy;
use crate::labs::cube::subcube::Subcube;

fn candidates(cube: u32, dimension: u32) -> impl Iterator<Item = Subcube> {
    let mut shapes: Vec<u32> = (0..1_u32 << cube).filter(|stars| stars.count_ones() == dimension).collect();
    // Of two shapes, the one that has a star in the lowest bit where they differ comes first.
    shapes.sort_unstable_by_key(|stars| !stars.reverse_bits());
    (0..1 << cube).flat_map(move |base| {
        let fitting = shapes.iter().filter(|&stars| base & stars == 0);
        fitting.map(|&free| Subcube { base, free }).collect::<Vec<_>>()
    })
}

pub static STRATEGY: Strategy = Strategy {
    name: "Any subcube",
    order: Order::Binary,
    candidates: |cube, dimension| Box::new(candidates(cube, dimension)),
    idle: |problem| match IdleBits::new(problem) {
        Some(idle) => Ok(Box::new(idle)),
        None => refuse!(
            "Any subcube works on cubes up to dimension {MOST_SEARCHED}, and this cube has dimension {}. Choose Buddy or Gray code.",
            problem.dimension
        ),
    },
    structure: None,
    blind_spot: None,
};

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "any-subcube",
        name: "Any subcube",
        family: Model::Arriving.name(),
        idea: "A job may get any subcube of its size, even one such as *1** whose addresses are not consecutive. No free subcube is missed.",
        source: "Complete subcube recognition",
        addition: true,
        can: ALLOCATING,
        complexity: "O(jobs × processors²)",
        pseudocode: &[
            FIRST_COME,
            "  wait until any subcube of its size is free",
            "  give it the one whose lowest address is least; on a tie, compare their second-lowest addresses, and so on",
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
