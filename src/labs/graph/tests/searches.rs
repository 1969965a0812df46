//! The searches, against brute force.

use proptest::prelude::*;

use crate::lab::Schedule as _;

use super::laws::{graphs, problem_of};
use super::plain::Graph;
use super::{example, strong_bound, whole};
use crate::base::random::Random;
use crate::labs::graph::searches::ALL;
use crate::search::space::{Plan, Space, random_plan};
use crate::testing::{assert_replays, search, seeded};

/// Appends the tasks in order. `None` if a task comes before its parent, or cannot run on its machine.
fn plain_makespan(graph: &Graph, order: &[u32], machines: &[u16]) -> Option<i64> {
    let mut free = graph.ready.clone();
    let mut ends: Vec<Option<i64>> = vec![None; order.len()];
    for task in order.iter().map(|&task| task as usize) {
        let machine = usize::from(machines[task]);
        for &(from, _, data) in graph.edges.iter().filter(|edge| edge.1 == task) {
            let arrival = ends[from]? + data * graph.hops[usize::from(machines[from])][machine];
            free[machine] = free[machine].max(arrival);
        }
        free[machine] += graph.times[task][machine]?;
        ends[task] = Some(free[machine]);
    }
    Some(ends.into_iter().flatten().max().unwrap_or(0))
}

/// Tries each task at each place on each machine, and gives the first order and machines that are shorter.
fn plain_short_hop(graph: &Graph, plan: &Plan) -> Option<(Vec<u32>, Vec<u16>)> {
    let tasks = plan.order.len();
    let machines = graph.ready.len() as u16;
    let moves = (0..tasks as u32).flat_map(|task| {
        (0..tasks).flat_map(move |place| (0..machines).map(move |machine| (task, place, machine)))
    });
    let mut tried = moves.map(|(task, place, machine)| {
        let mut order = plan.order.clone();
        order.retain(|&other| other != task);
        order.insert(place, task);
        let mut machines = plan.machines.clone();
        machines[task as usize] = machine;
        (order, machines)
    });
    tried.find(|(order, machines)| {
        plain_makespan(graph, order, machines).is_some_and(|end| end < plan.makespan)
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_short_hop_is_the_first_that_trying_every_place_finds(graph in graphs(11, 3), seed: u64) {
        let problem = problem_of(&graph);
        let mut plan = random_plan(&problem, &mut Random::new(seed));
        loop {
            let expected = plain_short_hop(&graph, &plan);
            let mut short_hop = problem.short_hops(&plan);
            let has_hopped = (0..problem.tasks()).any(|task| short_hop(&mut plan, task));
            prop_assert_eq!(has_hopped.then(|| (plan.order.clone(), plan.machines.clone())), expected);
            prop_assert_eq!(Some(plan.makespan), plain_makespan(&graph, &plan.order, &plan.machines));
            if !has_hopped {
                break;
            }
        }
    }

    #[test]
    fn children_and_mutants_are_scored_truly(graph in graphs(12, 3), seed: u64) {
        let problem = problem_of(&graph);
        let random = &mut Random::new(seed);
        let mut parents = [(); 2].map(|()| random_plan(&problem, random));
        for cut in (1..problem.tasks()).cycle().take(30) {
            let child = problem.crossed(&parents[0], &parents[1], cut);
            let mutant = problem.mutated(&child, problem.random_change(&child, random));
            parents = [mutant, child];
            for plan in &parents {
                prop_assert_eq!(Some(plan.makespan), plain_makespan(&graph, &plan.order, &plan.machines));
            }
        }
    }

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
    fn the_table_of_a_move_holds_all_that_its_makespans_follow_from(graph in graphs(7, 3)) {
        let problem = problem_of(&graph);
        for id in ["ga", "sa", "tabu"] {
            let run = search(&whole(&problem.clone()), id, &[("iterations", "5")]);
            for step in 1..=run.moves().min(3) {
                for row in run.tell(step).unwrap().explanation.table.rows {
                    let (makespan, cells) = row.cells.split_last().unwrap();
                    let mut order = vec![0; cells.len()];
                    let mut machines = Vec::new();
                    for (task, cell) in cells.iter().enumerate() {
                        let (name, place) = cell.value.rsplit_once('(').unwrap();
                        order[place.trim_end_matches(')').parse::<usize>().unwrap() - 1] = task as u32;
                        let is_named = |&machine: &usize| problem.table.machine_name(machine) == name;
                        machines.push((0..graph.ready.len()).find(is_named).unwrap() as u16);
                    }
                    prop_assert_eq!(&plain_makespan(&graph, &order, &machines).unwrap().to_string(), &makespan.value);
                }
            }
        }
    }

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
