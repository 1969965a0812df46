//! The buddy strategy, for jobs that arrive over time, which Zhu 1990 leaves as future work.

use super::arrivals::{self, Allocator};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::Method;
use crate::labs::cube::subcube::Subcube;

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "buddy",
        name: "Buddy",
        family: Model::Arriving.name(),
        idea: "First come, first served, on subcubes of consecutive addresses.",
        source: "The buddy system of memory allocation",
        addition: true,
        can: Abilities::within(Model::Arriving),
        complexity: "O(jobs × jobs running at once)",
        pseudocode: &[
            "for each job, in order of arrival",
            "  wait for a free aligned subcube",
            "  take the lowest",
        ],
        ties: "Jobs that arrive together go in table order.",
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(arrivals::solve(problem, &ALLOCATOR))),
    show: |replay, step| arrivals::show(replay, step, &ALLOCATOR),
    worst_case: None,
};

static ALLOCATOR: Allocator = Allocator {
    stride: |size| size,
    subcube: |position, size, _| Subcube::block(position, size),
    choice: "the lowest free subcube of its size",
};
