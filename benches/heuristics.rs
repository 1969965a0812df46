//! Times each tuned heuristic beside its plain transcription, on Braun's high/high tables.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use schedlab::Problem;

/// The median of as many runs as fit in a second, and of three at least.
fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn plain_table(problem: &Problem, machines: usize) -> Result<plain::Table, Box<dyn Error>> {
    let file: serde_json::Value = serde_json::from_str(&problem.to_json())?;
    let tasks = file["tasks"].as_array().ok_or("no tasks")?;
    let etc =
        tasks.iter().map(|task| serde_json::from_value(task["times"].clone())).collect::<Result<_, _>>()?;
    Ok(plain::Table { etc, ready: vec![0; machines] })
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Table | Size | Algorithm | Plain, ms | Tuned, ms | Ratio |\n|---|---|---|--:|--:|--:|");
    for consistency in ["inconsistent", "consistent"] {
        for (tasks, machines) in [("512", "16"), ("8192", "64")] {
            let recipe =
                [("tasks", tasks), ("machines", machines), ("consistency", consistency), ("decimals", "0")];
            let problem = Problem::generate("braun", &recipe, 1)?;
            let table = plain_table(&problem, machines.parse()?)?;
            for id in ["min-min", "max-min", "sufferage"] {
                let mut expected = 0;
                let slow = median_ms(|| expected = plain::makespan(&plain::run(id, &table, 0)));
                let fast = median_ms(|| problem.run(id, &[]));
                assert_eq!(problem.run(id, &[])?.makespan_exact(), expected.to_string());
                let ratio = slow / fast;
                println!(
                    "| {consistency} | {tasks} × {machines} | {id} | {slow:.2} | {fast:.2} | {ratio:.1}× |"
                );
            }
        }
    }
    Ok(())
}
