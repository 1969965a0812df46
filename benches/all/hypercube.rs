//! Times the hypercube algorithms on the NASA log, and on one set of jobs in a small and a large cube.

use std::path::Path;

use schedlab::Problem;

use crate::Outcome;
use crate::timing::median_ms;

const ALGORITHMS: [&str; 9] =
    ["ldf", "ldlpt", "ffdh", "feasibility", "chen-lai", "bisection", "minimum-finish", "buddy", "gray-code"];

/// The feasibility tests are given their deadline, so that each is one test and not a search.
fn time(problem: &Problem, id: &str) -> Result<f64, schedlab::Error> {
    let least = problem.run("minimum-finish", &[])?.makespan().ceil().to_string();
    let parameters =
        if ["feasibility", "chen-lai"].contains(&id) { vec![("deadline", least.as_str())] } else { vec![] };
    assert!(problem.run(id, &parameters)?.is_feasible());
    Ok(median_ms(|| problem.run(id, &parameters)))
}

pub fn print() -> Outcome<()> {
    let log = std::env::var_os("SCHEDLAB_DATA")
        .map(|data| Path::new(&data).join("swf/NASA-iPSC-1993-3.1-cln.swf.gz"));
    let nasa = log.map(std::fs::read).transpose()?.map(|file| Problem::read(&file)).transpose()?;
    let random = |dimension| {
        Problem::generate(
            "random-jobs",
            &[("jobs", "1000"), ("dimension", dimension), ("longest", "1000")],
            1,
        )
    };
    let (small, large) = (random("10")?, random("20")?);
    println!(
        "| Algorithm | NASA log, ms | 1,000 jobs on a 10-cube, ms | On a 20-cube, ms | Ratio |\n|---|--:|--:|--:|--:|"
    );
    for id in ALGORITHMS {
        let on_log = nasa.as_ref().map(|nasa| time(nasa, id)).transpose()?;
        let on_log = on_log.map_or("skipped: SCHEDLAB_DATA is not set".into(), |ms| format!("{ms:.1}"));
        let (ten, twenty) = (time(&small, id)?, time(&large, id)?);
        println!("| {id} | {on_log} | {ten:.2} | {twenty:.2} | {:.1} |", twenty / ten);
    }
    // It refuses a 20-cube, so it has no ratio.
    let on_log = nasa.as_ref().map(|nasa| time(nasa, "any-subcube")).transpose()?;
    let on_log = on_log.map_or("skipped: SCHEDLAB_DATA is not set".into(), |ms| format!("{ms:.1}"));
    println!("| any-subcube | {on_log} | {:.2} | – | – |", time(&small, "any-subcube")?);
    Ok(())
}
