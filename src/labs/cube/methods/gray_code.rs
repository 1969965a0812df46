//! The Gray code strategy, after Chen and Shin. In reflected Gray order, any two neighbouring
//! half-size blocks make a subcube, so it sees twice as many as the buddy strategy does.

use super::arrivals::{self, Allocator};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::Method;
use crate::labs::cube::subcube::Subcube;

pub static ALLOCATOR: Allocator =
    Allocator { stride: |size| (size / 2).max(1), subcube, choice: "the first free subcube in Gray order" };

fn subcube(position: u32, size: u32, processors: u32) -> Subcube {
    let gray = |position: u32| position ^ (position >> 1);
    let within_half = (size / 2).saturating_sub(1);
    let (first, second) = (gray(position), gray((position + size / 2) % processors));
    let free = within_half | (first ^ second);
    Subcube { base: first & !free, free }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "gray-code",
        name: "Gray code",
        family: Model::Arriving.name(),
        idea: "First come, first served, in an order that shows twice as many subcubes as Buddy sees.",
        source: "After Chen and Shin",
        addition: true,
        can: Abilities::within(Model::Arriving),
        complexity: "O(jobs × jobs running at once)",
        pseudocode: &[
            "for each job, in order of arrival",
            "  wait for a free subcube in Gray order",
            "  take the first",
        ],
        ties: "Jobs that arrive together go in table order.",
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(arrivals::solve(problem, &ALLOCATOR))),
    show: |replay, step| arrivals::show(replay, step, &ALLOCATOR),
    list_rule: None,
    worst_case: None,
};
