//! Times the simulator beside the same model in SimPy, and measures a long run's memory.

use schedlab::Problem;

use crate::Outcome;
use crate::python;
use crate::timing::{self, median_ms};

const SIMPY_TASKS: usize = 200_000;
const TASKS: usize = 2_000_000;

const TEXTBOOK: [&str; 7] = [
    "sender-initiated",
    "receiver-initiated",
    "symmetric",
    "dimension-exchange",
    "diffusion",
    "dispatch-least-work",
    "dispatch-by-size",
];

/// Each policy should take at most twice the time of `dispatch-choices`, and no more memory for more tasks.
fn textbook_policies() -> Outcome<()> {
    let problem = Problem::read(&std::fs::read("examples/heavy-load.json")?)?;
    let run = |id: &str, tasks: usize| problem.run(id, &[("tasks", &tasks.to_string())]);
    let yardstick = median_ms(|| run("dispatch-choices", TASKS));
    println!("\n| Policy, on 16 hosts at 90% | ms | Over dispatch-choices |\n|---|--:|--:|");
    for id in TEXTBOOK {
        let time = median_ms(|| run(id, TASKS));
        println!("| {id} | {time:.0} | {:.2} |", time / yardstick);
    }
    for tasks in [TASKS, 20 * TASKS] {
        TEXTBOOK.into_iter().try_for_each(|id| run(id, tasks).map(drop))?;
        println!("\nPeak resident memory, after {tasks} tasks under each: {}", timing::peak_memory());
    }
    Ok(())
}

pub fn print() -> Outcome<()> {
    println!(
        "| Hosts | Policy | SimPy, tasks/s | Schedlab, tasks/s | Ratio | Mean responses |\n|---|---|--:|--:|--:|--:|"
    );
    for (hosts, id) in [(4, "none"), (4, "random"), (16, "none"), (16, "random")] {
        let file = format!("examples/butt-{hosts}-hosts.json");
        let simpy = python::run(&["benches/simpy_model.py", &file, id, &SIMPY_TASKS.to_string()])?;
        let [seconds, their_response] = ["seconds", "mean_response"].map(|key| simpy[key]);

        let (problem, tasks) = (Problem::read(&std::fs::read(file)?)?, TASKS.to_string());
        let simulate = || problem.run(id, &[("tasks", &tasks)]);
        let response = simulate()?.figure("mean_response").unwrap_or(f64::NAN);
        let (theirs, ours) = (SIMPY_TASKS as f64 / seconds, 1000.0 * TASKS as f64 / median_ms(simulate));
        for size in [6400, 64_000].into_iter().filter(|_| hosts == 16) {
            timing::note_rival("balance", id, size, "SimPy", 1000.0 * size as f64 / theirs)?;
        }
        println!(
            "| {hosts} | {id} | {theirs:.0} | {ours:.0} | {:.0}× | {their_response:.1}, {response:.1} |",
            ours / theirs
        );
    }

    textbook_policies()?;

    Problem::read(&std::fs::read("examples/butt-16-hosts.json")?)?
        .run("membership-exchange", &[("tasks", "100000000")])?;
    println!("\nPeak resident memory, after a run of 100 million tasks: {}", timing::peak_memory());
    Ok(())
}
