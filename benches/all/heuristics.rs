//! Times each tuned heuristic beside its plain transcription, on Braun's high/high tables.

use schedlab::Problem;

use crate::Outcome;
use crate::plain;
use crate::timing::{self, median_ms};

fn plain_table(problem: &Problem, machines: usize) -> Outcome<plain::Table> {
    let file: serde_json::Value = serde_json::from_str(&problem.to_json())?;
    let tasks = file["tasks"].as_array().ok_or("no tasks")?;
    let etc =
        tasks.iter().map(|task| serde_json::from_value(task["times"].clone())).collect::<Result<_, _>>()?;
    Ok(plain::Table { etc, ready: vec![0; machines] })
}

pub fn print() -> Outcome<()> {
    println!("| Table | Size | Algorithm | Plain, ms | Tuned, ms | Ratio |\n|---|---|---|--:|--:|--:|");
    for consistency in ["inconsistent", "consistent"] {
        for (tasks, machines) in [("512", "16"), ("8192", "64")] {
            let recipe =
                [("tasks", tasks), ("machines", machines), ("consistency", consistency), ("decimals", "0")];
            let problem = Problem::generate("braun", &recipe, 1)?;
            let table = plain_table(&problem, machines.parse()?)?;
            for id in ["olb", "met", "mct", "kpb", "min-min", "max-min", "sufferage"] {
                let mut expected = 0;
                let slow = median_ms(|| expected = plain::makespan(&plain::run(id, &table, 20)));
                let fast = median_ms(|| problem.run(id, &[]));
                assert_eq!(problem.run(id, &[])?.makespan_exact(), expected.to_string());
                let ratio = slow / fast;
                println!(
                    "| {consistency} | {tasks} × {machines} | {id} | {slow:.3} | {fast:.3} | {ratio:.1}× |"
                );
            }
        }
    }
    for tasks in [512, 5120] {
        let table = plain_table(
            &Problem::generate("braun", &[("tasks", &tasks.to_string()), ("decimals", "0")], 1)?,
            16,
        )?;
        for id in ["olb", "met", "mct", "kpb", "lpt", "min-min", "max-min", "duplex", "sufferage"] {
            timing::note_rival("bag", id, tasks, "plain", median_ms(|| plain::run(id, &table, 20)))?;
        }
    }
    Ok(())
}
