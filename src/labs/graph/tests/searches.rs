//! The searches, against brute force.

use proptest::prelude::*;

use crate::lab::Schedule as _;

use super::laws::{graphs, problem_of};
use super::{example, strong_bound, whole};
use crate::labs::graph::searches::ALL;
use crate::testing::{assert_replays, search, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn best_equals_brute_force(graph in graphs(6, 3)) {
        let problem = problem_of(&graph);
        let optimum = graph.optimum(&[]);
        prop_assert!(strong_bound(&problem) <= optimum);
        let run = search(&whole(&problem.clone()), "best", &[("iterations", "1e9")]);
        prop_assert_eq!((run.check(), run.finish().makespan), (Ok(()), i128::from(optimum).into()));
        // On its own too, since a good start would hide a branch that is wrongly cut.
        prop_assert_eq!(crate::labs::graph::searches::by_branching_alone(&problem), optimum);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_search_is_valid_and_replays(graph in graphs(14, 4), iterations in 0..200_u64) {
        let problem = whole(&problem_of(&graph));
        for method in ALL {
            assert_replays(&problem, method.about, iterations);
        }
    }
}

#[test]
fn best_proves_73_on_the_heft_papers_graph() {
    let run = search(&whole(&example("heft-paper")), "best", &[("iterations", "1e9")]);
    assert_eq!((run.finish().makespan, run.record.is_proved), (73.into(), true));
}
