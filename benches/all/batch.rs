//! Times the queueing rules and work stealing on generated workloads, and on the public logs.

use std::path::Path;

use schedlab::Problem;

use crate::Outcome;
use crate::timing::median_ms;

/// One job arrives in each unit of time, which is a quarter more work than the processors can do. So the queue grows.
fn serial_jobs(count: usize) -> Outcome<Problem> {
    let job = |index: usize| {
        let time = 1 + index * 4 % 9;
        let priority = index * 7 % 11;
        format!(
            r#"{{"name": "J{index}", "processors": 1, "time": {time}, "release": {index}, "priority": {priority}}}"#
        )
    };
    let jobs: Vec<_> = (0..count).map(job).collect();
    let file = format!(r#"{{"kind": "batch", "processors": 4, "jobs": [{}]}}"#, jobs.join(","));
    Ok(Problem::read(file.as_bytes())?)
}

pub fn print() -> Outcome<()> {
    println!("| Rule | Workload | A tenth of the jobs, ms | All, ms | Ratio |\n|---|---|--:|--:|--:|");
    for (ids, jobs, processors, load) in [
        (&["fcfs", "sjf", "easy"][..], 200_000, "128", "90"),
        (&["easy"], 200_000, "128", "150"),
        (&["easy"], 200_000, "16384", "90"),
        (&["conservative"], 20_000, "128", "90"),
    ] {
        let make = |jobs: usize| {
            Problem::generate(
                "workload",
                &[("jobs", &jobs.to_string()), ("processors", processors), ("load", load)],
                1,
            )
        };
        let problems = [make(jobs / 10)?, make(jobs)?];
        for id in ids {
            problems[0].run(id, &[])?;
            let [few, all] = problems.each_ref().map(|problem| median_ms(|| problem.run(id, &[])));
            println!(
                "| `{id}` | {jobs} jobs on {processors}, at {load}% | {few:.1} | {all:.1} | {:.1} |",
                all / few
            );
        }
    }
    for id in ["priority", "priority-preemptive", "srtf", "time-slices"] {
        let problems = [serial_jobs(20_000)?, serial_jobs(200_000)?];
        problems[0].run(id, &[])?;
        let [few, all] = problems.each_ref().map(|problem| median_ms(|| problem.run(id, &[])));
        println!("| `{id}` | 200000 jobs of one processor, on 4 | {few:.1} | {all:.1} | {:.1} |", all / few);
    }
    let graph =
        |tasks| Problem::generate("layered", &[("tasks", tasks), ("width", "32"), ("machines", "16")], 1);
    let graphs = [graph("20000")?, graph("200000")?];
    let [few, all] = graphs.each_ref().map(|problem| median_ms(|| problem.run("work-stealing", &[])));
    println!("| `work-stealing` | 200000 tasks of a graph, on 16 | {few:.1} | {all:.1} | {:.1} |", all / few);
    let Some(data) = std::env::var_os("SCHEDLAB_DATA") else {
        println!("The public logs are skipped: SCHEDLAB_DATA is not set.");
        return Ok(());
    };
    println!("\n| Log, ms | `fcfs` | `sjf` | `easy` | `conservative` |\n|---|--:|--:|--:|--:|");
    for log in ["easy_mediumWL_smallPF.swf", "NASA-iPSC-1993-3.1-cln.swf.gz"] {
        // The library reads a log for the hypercube, so the command converts it.
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_schedlab"));
        let converted = command
            .args(["convert", "--lab", "batch"])
            .arg(Path::new(&data).join("swf").join(log))
            .output()?;
        let problem = Problem::read(&converted.stdout)?;
        let times = ["fcfs", "sjf", "easy", "conservative"]
            .map(|id| format!("{:.2}", median_ms(|| problem.run(id, &[]))));
        println!("| {log} | {} |", times.join(" | "));
    }
    Ok(())
}
