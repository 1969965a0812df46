//! The searches, against brute force.

use proptest::prelude::*;

use super::example;
use super::laws::{graphs, problem_of};
use crate::bag::bound::strong_bound;
use crate::graph::bound::quick_bound;
use crate::graph::searches::ALL;
use crate::lab::Problem;
use crate::testing::{assert_replays, search, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn best_equals_brute_force(graph in graphs(6, 3)) {
        let (problem, optimum) = (problem_of(&graph), graph.optimum(&[]));
        prop_assert!(strong_bound(&problem.table, quick_bound(&problem)).time <= optimum);
        let run = search(&Problem::Graph(problem.clone()), "best", &[("iterations", "1e9")]);
        prop_assert_eq!((run.best.check(), run.best.makespan()), (Ok(()), i128::from(optimum).into()));
        // On its own too, since a good start would hide a branch that is wrongly cut.
        prop_assert_eq!(crate::graph::searches::by_branching_alone(&problem), optimum);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_search_is_valid_and_replays(graph in graphs(14, 4), iterations in 0..200_u64) {
        let problem = Problem::Graph(problem_of(&graph));
        for method in ALL {
            assert_replays(&problem, method.about, iterations);
        }
    }
}

#[test]
fn best_proves_73_on_the_heft_papers_graph() {
    let run = search(&Problem::Graph(example("heft-paper")), "best", &[("iterations", "1e9")]);
    assert_eq!((run.best.makespan(), run.search.record.is_proved), (73.into(), true));
}
