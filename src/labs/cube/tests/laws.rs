//! What must hold on every hypercube problem.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::plain::{self, Job};
use super::{checked, preemptions, run};
use crate::base::fraction::Fraction;
use crate::base::imbalance::imbalance;
use crate::labs::cube::bound::lower_bound;
use crate::labs::cube::check::check;
use crate::labs::cube::document::CubeDocument;
use crate::labs::cube::figures::imbalance_curve;
use crate::labs::cube::method::Verdict;
use crate::labs::cube::methods::{ALL, feasibility, ffdh, ldf};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::subcube::Subcube;
use crate::testing::seeded;

fn cubes(most_dimension: u32, most_jobs: usize) -> impl Strategy<Value = (u32, Vec<Job>)> {
    (0..=most_dimension, prop_oneof![Just(3_i64), Just(40)]).prop_flat_map(move |(m, top)| {
        let dimension = prop_oneof![0..=m, 0..=m / 2];
        (Just(m), vec((dimension, 1..=top, 0..=top), 0..=most_jobs))
    })
}

fn problem_of((m, jobs): &(u32, Vec<Job>)) -> Arc<CubeProblem> {
    checked(CubeDocument::numbered(*m, jobs.iter().copied()))
}

fn processors(subcube: Subcube) -> Vec<u32> {
    subcube.runs().flatten().collect()
}

fn end(problem: &Arc<CubeProblem>, command: &str) -> Fraction {
    run(problem, command).record.schedule.makespan()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_schedule_passes_the_checker_and_respects_its_bound(cube in cubes(6, 12)) {
        let problem = problem_of(&cube);
        for method in ALL {
            let schedule = run(&problem, method.about.id).record.schedule;
            prop_assert_eq!(check(&problem, &schedule, method.model()), Ok(()), "{}", method.about.id);
            prop_assert!(schedule.makespan() >= lower_bound(&problem, method.model()).time);
        }
    }

    #[test]
    fn tuned_and_plain_decide_alike(cube in cubes(5, 40)) {
        let problem = problem_of(&cube);
        for id in ["ldf", "ldlpt", "ffdh", "buddy", "gray-code", "any-subcube"] {
            let pieces = run(&problem, id).record.schedule.pieces;
            let placed: Vec<_> = pieces.iter().map(|piece| (piece.job, processors(piece.subcube), piece.start as i64)).collect();
            prop_assert_eq!(placed, plain::run(id, cube.0, &cube.1, &[]).unwrap(), "{}", id);
        }
    }

    #[test]
    fn the_quick_forms_follow_the_rules_in_the_methods_files(cube in cubes(4, 20)) {
        let problem = problem_of(&cube);
        prop_assert_eq!(run(&problem, "ffdh").record.schedule.pieces, ffdh::plain_rule(&problem));
        for probe in run(&problem, "minimum-finish").record.probes() {
            prop_assert_eq!(probe.verdict, feasibility::test(&problem, probe.deadline));
        }
    }

    #[test]
    fn reading_ldf_backwards_gives_the_stretches_that_a_replay_leaves(cube in cubes(5, 40)) {
        let problem = problem_of(&cube);
        for id in ["ldf", "ldlpt"] {
            let pieces = run(&problem, id).record.schedule.pieces;
            let mut replayed = ldf::Blocks::new(&problem);
            for (step, piece) in pieces.iter().enumerate() {
                prop_assert_eq!(&ldf::Blocks::left_by(&problem, &pieces[..step]).0, &replayed.0);
                replayed.place(&problem, piece.job, 0);
            }
        }
    }

    #[test]
    fn the_two_feasibility_tests_agree_stair_for_stair(cube in cubes(6, 20), sixths in 0..900_i128) {
        let problem = problem_of(&cube);
        let [zhu, chen_lai] = ["feasibility", "chen-lai"].map(|id| run(&problem, &format!("{id} deadline={sixths}/6")));
        prop_assert_eq!((zhu.record.is_feasible(), zhu.record.steps), (chen_lai.record.is_feasible(), chen_lai.record.steps));
        let [ours, theirs] = [&zhu, &chen_lai].map(|run| {
            run.moment(run.record.steps, true).stairs.into_iter().map(|(rows, busy)| (rows.len(), busy)).collect::<Vec<_>>()
        });
        prop_assert_eq!(ours, theirs);
        for run in [zhu, chen_lai, run(&problem, &format!("feasibility deadline={sixths}/6 last-job=on"))] {
            if run.record.is_feasible() {
                prop_assert_eq!(check(&problem, &run.record.schedule, run.method.model()), Ok(()));
                prop_assert!(run.record.schedule.makespan() <= Fraction::new(sixths, 6));
            }
        }
    }

    #[test]
    fn the_minimum_finish_is_feasible_and_anything_less_is_not(cube in cubes(6, 25)) {
        prop_assume!(!cube.1.is_empty());
        let problem = problem_of(&cube);
        let search = run(&problem, "minimum-finish");
        let least = search.record.schedule.makespan();
        let simple = problem.simple_bound();
        let fits = |deadline| run(&problem, &format!("chen-lai deadline={deadline}")).record.is_feasible();
        prop_assert!(fits(least) && !fits(least - Fraction::new(1, 1_000_000_000)));
        prop_assert!(simple <= least && least < simple * 2);
        prop_assert!((least..=least + simple / (1 << 20)).contains(&end(&problem, "bisection")));
        // The search skips most tests, yet every verdict is the one that a test gives.
        for probe in search.record.probes() {
            prop_assert_eq!(probe.verdict, feasibility::test(&problem, probe.deadline));
            prop_assert_eq!(probe.verdict == Verdict::Found, probe.deadline == least);
        }
    }

    #[test]
    fn the_preemption_bounds_hold(cube in cubes(4, 25), deadline in 1..200) {
        let problem = problem_of(&cube);
        let n = cube.1.len();
        let most = (1 << cube.0) - 1;
        let at = |command: &str| preemptions(&problem, &format!("{command} deadline={deadline}"));
        prop_assert!(at("feasibility") <= n.saturating_sub(1).min(most));
        prop_assert!(at("feasibility last-job=on") <= n.saturating_sub(2).min(most));
        prop_assert!(preemptions(&problem, "minimum-finish") <= n.saturating_sub(2).min(most));
        prop_assert!(at("chen-lai") <= n * n.saturating_sub(1) / 2);
    }

    #[test]
    fn best_equals_brute_force_and_the_ratio_bounds_hold(cube in prop_oneof![cubes(2, 8), cubes(3, 5)]) {
        let problem = problem_of(&cube);
        let optimum = Fraction::from(i128::from(plain::optimum(cube.0, &cube.1, &vec![0; 1 << cube.0])));
        prop_assert_eq!(end(&problem, "best"), optimum);
        prop_assert!(end(&problem, "minimum-finish") <= optimum);
        for (method, worst) in ALL.iter().filter_map(|method| Some((method, method.worst_case?))) {
            prop_assert!((optimum..=optimum * worst(cube.0)).contains(&end(&problem, method.about.id)));
        }
    }

    #[test]
    fn ldf_is_optimal_on_square_jobs((m, jobs) in cubes(4, 10)) {
        let problem = problem_of(&(m, jobs.iter().map(|&(d, _, _)| (d, 1 << d, 0)).collect()));
        prop_assert_eq!(end(&problem, "ldf"), end(&problem, "best"));
    }

    #[test]
    fn every_step_is_explained_and_the_last_shows_the_result(cube in cubes(4, 8), binary: bool) {
        let problem = problem_of(&cube);
        for method in ALL {
            let run = run(&problem, method.about.id);
            prop_assert!(run.moment(0, binary).schedule.pieces.is_empty());
            prop_assert_eq!(&run.moment(run.record.steps, binary).schedule.pieces, &run.record.schedule.pieces);
            for moment in (1..=run.record.steps).map(|step| run.moment(step, binary)) {
                let why = moment.explanation.unwrap();
                prop_assert!(why.line < method.about.pseudocode.len());
                prop_assert!(why.table.rows.iter().all(|row| row.cells.len() == why.table.columns.len()));
                prop_assert!(moment.latest.is_none_or(|job| why.sentence.0[1].text == problem.name(job)));
            }
        }
    }

    #[test]
    fn the_imbalance_is_butts_measure_over_the_processors(cube in cubes(5, 15), id in prop_oneof![Just("chen-lai"), Just("gray-code")]) {
        let problem = problem_of(&cube);
        let schedule = run(&problem, id).record.schedule;
        let mut loads = vec![0.0; 1 << cube.0];
        for (pieces, value) in schedule.by_job().zip(&imbalance_curve(&problem, &schedule)[1..]) {
            for piece in pieces {
                processors(piece.subcube).iter().for_each(|&at| loads[at as usize] += schedule.unit.float(piece.end - piece.start));
            }
            prop_assert!((value - imbalance(&loads)).abs() < 1e-4, "{} {:?}", value, loads);
        }
    }
}
