//! Clusters, files and replanning.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::laws::{problem_of, tables};
use super::{example, problem, run, strong_bound};
use crate::labs::bag::heuristics::ALL;
use crate::machines::check::check;
use crate::open::problem_file::write_json;
use crate::testing::{self, seeded};

#[derive(Debug, Clone)]
struct Grid {
    /// By machine. Cluster c takes c + 1 for each unit of a file.
    clusters: Vec<usize>,
    sizes: Vec<i64>,
    /// Times, files and output.
    tasks: Vec<(Vec<i64>, Vec<usize>, i64)>,
}

fn grids() -> impl Strategy<Value = Grid> {
    (vec(0..3_usize, 1..6), vec(0..20_i64, 3)).prop_flat_map(|(clusters, sizes)| {
        let task =
            (vec(0..12_i64, clusters.len()), proptest::sample::subsequence(vec![2, 0, 1], 0..=2), 0..3_i64);
        vec(task, 0..10).prop_map(move |tasks| Grid {
            clusters: clusters.clone(),
            sizes: sizes.clone(),
            tasks,
        })
    })
}

impl Grid {
    fn file(&self, planning: Value) -> String {
        let machines = self
            .clusters
            .iter()
            .zip(0..)
            .map(|(c, n)| json!({"name": format!("M{n}"), "cluster": format!("C{c}")}));
        let clusters = (0..3).map(|c| json!({"name": format!("C{c}"), "bandwidth": format!("1/{}", c + 1)}));
        let files =
            self.sizes.iter().zip(0..).map(|(size, n)| json!({"name": format!("F{n}"), "size": size}));
        let tasks = self.tasks.iter().zip(0..).map(|((times, files, output), n)| {
            let files: Vec<_> = files.iter().map(|file| format!("F{file}")).collect();
            json!({"name": format!("T{n}"), "times": times, "files": files, "output": output})
        });
        let [machines, clusters, files, tasks]: [Vec<_>; 4] =
            [machines.collect(), clusters.collect(), files.collect(), tasks.collect()];
        json!({"kind": "bag", "machines": machines, "clusters": clusters, "files": files, "tasks": tasks, "planning": planning}).to_string()
    }

    /// The task, machine and end of each decision, by the lecture's rules.
    fn plain(&self, id: &str) -> Vec<(usize, usize, i64)> {
        let machines = 0..self.clusters.len();
        let mut done = Vec::<(usize, usize, i64)>::new();
        let mut free = vec![0; machines.end];
        let mut there = vec![BTreeMap::<usize, i64>::new(); 3];
        while done.len() < self.tasks.len() {
            let trial = |task: usize, machine: usize| {
                let (times, files, _) = &self.tasks[task];
                let cluster = self.clusters[machine];
                let mut files_in = there[cluster].clone();
                for &file in files {
                    let link_free = files_in.values().copied().max().unwrap_or(0);
                    files_in.entry(file).or_insert(link_free + self.sizes[file] * (cluster as i64 + 1));
                }
                (
                    files.iter().map(|file| files_in[file]).fold(free[machine], i64::max) + times[machine],
                    machine,
                    files_in,
                )
            };
            let best = |task| machines.clone().map(|machine| trial(task, machine)).min().unwrap();
            let has_clusters = self.clusters.iter().any(|&cluster| cluster != self.clusters[0]);
            let group = |machine: usize| {
                if id == "xsufferage" && has_clusters { self.clusters[machine] } else { machine }
            };
            let rank = |&task: &usize| match id {
                "mct" => 0,
                "min-min" => best(task).0,
                "max-min" => -best(task).0,
                _ => {
                    let others = machines.clone().filter(|&machine| group(machine) != group(best(task).1));
                    best(task).0 - others.map(|machine| trial(task, machine).0).min().unwrap_or(best(task).0)
                }
            };
            let task = (0..self.tasks.len())
                .filter(|&task| done.iter().all(|each| each.0 != task))
                .min_by_key(rank)
                .unwrap();
            let (end, machine, files_in) = best(task);
            (free[machine], there[self.clusters[machine]]) = (end, files_in);
            done.push((task, machine, end));
        }
        done
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rules_count_files_as_the_lecture_does(grid in grids()) {
        // One long plan on idle machines is no different from planning once.
        for planning in [json!({}), json!({"interval": 9999})] {
            let problem = problem(&grid.file(planning));
            for id in ["mct", "min-min", "max-min", "sufferage", "xsufferage"] {
                let decisions: Vec<_> = run(&problem, id).slots().iter().map(|s| (s.task, s.machine, s.end)).collect();
                prop_assert_eq!(decisions, grid.plain(id), "{}", id);
            }
        }
    }

    #[test]
    fn replanned_schedules_are_valid_and_every_step_is_told(grid in grids(), interval in 1..30, load in 0..200) {
        let problem = problem(&grid.file(json!({"interval": interval, "load": load})));
        let document = super::whole(&problem).document;
        prop_assert_eq!(&super::problem(&write_json(&document)).document, &problem.document);
        for heuristic in ALL {
            let run = run(&problem, heuristic.about.id);
            prop_assert_eq!(check(&problem, run.slots()), Ok(()));
            prop_assert!(run.end() >= strong_bound(&problem));
            for mut stage in (1..=run.steps()).map(|step| run.stage(step)) {
                stage.transfers.sort_by_key(|transfer| (transfer.cluster, transfer.start, transfer.end));
                prop_assert!(stage.transfers.windows(2).all(|two| two[0].cluster != two[1].cluster || two[0].end <= two[1].start));
                prop_assert!(stage.explanation.is_some());
            }
        }
    }

    #[test]
    fn xsufferage_without_clusters_is_sufferage(table in tables(12, 5)) {
        let problem = problem_of(&table);
        let sufferage = run(&problem, "sufferage");
        prop_assert_eq!(run(&problem, "xsufferage").record.slots, sufferage.slots());
    }
}

#[test]
fn the_lectures_gap_is_25_by_cluster() {
    let told = run(&example("clusters"), "xsufferage").stage(1).explanation.unwrap().sentence.to_string();
    assert_eq!(
        told,
        "T1 has most to lose. In cluster A it would finish on A1 at 5. In its second-best cluster, B, it would finish at 30. So its sufferage is 25."
    );
}

#[test]
fn xsufferage_wins_its_examples_as_their_notes_say() {
    for name in ["clusters", "shared-file"] {
        let problem = example(name);
        let [by_cluster, by_machine] = ["xsufferage", "sufferage"].map(|id| run(&problem, id).end());
        let note = testing::example(name).document.front.note.clone().unwrap();
        assert!(
            by_cluster < by_machine
                && [by_cluster, by_machine].iter().all(|end| note.contains(&format!("ends at {end}")))
        );
    }
}

#[test]
fn an_output_counts_towards_the_makespan_and_an_early_start_is_caught() {
    // The file takes 5, the task 4, and its output 2.
    let problem = problem(
        &Grid { clusters: vec![0], sizes: vec![5], tasks: vec![(vec![4], vec![0], 2)] }.file(json!({})),
    );
    let mut run = run(&problem, "met");
    assert_eq!(run.end(), 11);
    (run.record.slots[0].start, run.record.slots[0].end) = (4, 8);
    assert_eq!(
        check(&problem, run.slots()).unwrap_err().to_string(),
        "T0 starts at 4, but F0 cannot be there before 5."
    );
}
