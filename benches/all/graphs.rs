//! Times HEFT beside SAGA's, and as graphs grow.

use schedlab::Problem;

use crate::Outcome;
use crate::python;
use crate::timing::{self, median_ms};

fn layered(tasks: usize, width: usize, machines: &str, heterogeneity: &str) -> Outcome<Problem> {
    let (tasks, width) = (tasks.to_string(), width.to_string());
    let parameters =
        [("tasks", &*tasks), ("width", &width), ("machines", machines), ("heterogeneity", heterogeneity)];
    Ok(Problem::generate("layered", &parameters, 1)?)
}

pub fn print() -> Outcome<()> {
    let (problem, file) = (layered(1000, 32, "16", "0")?, tempfile::NamedTempFile::new()?);
    std::fs::write(&file, problem.to_json())?;
    let saga = python::run(&["benches/saga_heft.py", &file.path().to_string_lossy()])?;
    let (theirs, ours) = (1000.0 * saga["seconds"], median_ms(|| problem.run("heft", &[])));
    timing::note_rival("graph", "heft", 1000, "SAGA", theirs)?;
    println!("| HEFT | SAGA, ms | Schedlab, ms | Ratio | Makespans |\n|---|--:|--:|--:|--:|");
    let makespans = format!("{}, {}", saga["makespan"], problem.run("heft", &[])?.makespan());
    println!("| 1,000 × 16 | {theirs:.0} | {ours:.2} | {:.0}× | {makespans} |\n", theirs / ours);

    println!("| HEFT on 64 machines | 10,000 tasks, ms | 100,000 tasks, ms | Ratio |\n|---|--:|--:|--:|");
    for (shape, widths) in [("Deep: 8 tasks a layer", [8, 8]), ("Wide: 10 layers", [1000, 10_000])] {
        let time = |tasks, width| {
            layered(tasks, width, "64", "50").map(|problem| median_ms(|| problem.run("heft", &[])))
        };
        let (small, large) = (time(10_000, widths[0])?, time(100_000, widths[1])?);
        println!("| {shape} | {small:.1} | {large:.1} | {:.1}× |", large / small);
    }
    println!("\nPeak resident memory: {}", timing::peak_memory());
    Ok(())
}
