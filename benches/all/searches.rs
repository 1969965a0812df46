//! How near the searches come to the optimum, and how long the published ones take.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Outcome;
use crate::python;

fn schedlab(file: &Path, arguments: &str) -> Outcome<Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_schedlab"))
        .args(["run", "--json"])
        .arg(file)
        .args(arguments.split(' '))
        .output()?;
    Ok(serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?)
}

fn figure(report: &Value, key: &str) -> f64 {
    report[key].as_f64().unwrap_or(f64::NAN)
}

fn print_gaps(what: &str, gaps: &[f64]) {
    let (mean, worst) =
        (gaps.iter().sum::<f64>() / gaps.len() as f64, gaps.iter().copied().fold(0.0, f64::max));
    println!("| {what} | {:.3}% | {:.3}% |", 100.0 * mean, 100.0 * worst);
}

fn generated(parameters: &[(&str, &str)]) -> Outcome<tempfile::NamedTempFile> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, schedlab::Problem::generate("braun", parameters, 2)?.to_json())?;
    Ok(file)
}

const CONSISTENCIES: [&str; 3] = ["consistent", "partial", "inconsistent"];

fn above_own_bound(parameters: &[(&str, &str)], seconds: u32) -> Outcome<f64> {
    let report = schedlab(generated(parameters)?.path(), &format!("-a best --set seconds={seconds}"))?;
    Ok(figure(&report, "makespan") / figure(&report, "lower_bound") - 1.0)
}

/// Each comes with its recorded bound.
fn brauns_files(data: &Path) -> Outcome<Vec<(PathBuf, f64)>> {
    let mut files = Vec::new();
    for row in csv::Reader::from_path(data.join("braun/figures.csv"))?.deserialize() {
        let (file, _, _, bound): (String, f64, f64, f64) = row?;
        files.push((data.join("braun").join(file), bound));
    }
    Ok(files)
}

fn highs_on_brauns_files(data: &Path) -> Outcome<()> {
    let mut gaps = Vec::new();
    for (file, bound) in brauns_files(data)? {
        let found = python::run(&["benches/highs_assignment.py", &file.to_string_lossy(), "20"])?;
        gaps.push(found["makespan"] / bound - 1.0);
    }
    print_gaps("HiGHS on Braun's 12 files, 20 s", &gaps);
    Ok(())
}

fn on_public_files(data: &Path) -> Outcome<()> {
    let (mut gaps, mut bounds) = (Vec::new(), Vec::new());
    for (file, bound) in brauns_files(data)? {
        let report = schedlab(&file, "-a best")?;
        gaps.push(figure(&report, "makespan") / bound - 1.0);
        bounds.push((figure(&report, "lower_bound") / bound - 1.0).abs());
    }
    print_gaps("Braun's 12 files, 2 s", &gaps);
    print_gaps("Our bound's distance from the recorded one", &bounds);
    let (mut gaps, mut proved) = (Vec::new(), Vec::new());
    for row in csv::Reader::from_path(data.join("optima/optima.csv"))?.deserialize() {
        let (file, machines, tasks, _, optimum): (String, usize, usize, usize, f64) = row?;
        let report = schedlab(
            &data.join("optima").join(file),
            &format!("-a best --set seconds=0.5 --machines {machines}"),
        )?;
        gaps.push(figure(&report, "makespan") / optimum - 1.0);
        proved.extend((tasks == 10).then_some(report["optimal"] == true));
    }
    let (reached, small) =
        (gaps.iter().filter(|&&gap| gap == 0.0).count(), proved.iter().filter(|&&is| is).count());
    print_gaps(
        &format!(
            "{} graphs, 0.5 s: {reached} optimal; {small} of {} with 10 tasks proved",
            gaps.len(),
            proved.len()
        ),
        &gaps,
    );
    Ok(())
}

pub fn print() -> Outcome<()> {
    println!("| `best`, above the bound or optimum | Mean | Worst |\n|---|--:|--:|");
    let data = std::env::var_os("SCHEDLAB_DATA").map(PathBuf::from);
    match &data {
        Some(data) => on_public_files(data)?,
        None => eprintln!("skipped the public files: SCHEDLAB_DATA is not set"),
    }
    let classes = CONSISTENCIES.into_iter().flat_map(|consistency| {
        [("high", "high"), ("high", "low"), ("low", "high"), ("low", "low")].map(|(task, machine)| {
            [("consistency", consistency), ("task-heterogeneity", task), ("machine-heterogeneity", machine)]
        })
    });
    print_gaps(
        "12 fresh 512 × 16 tables, 2 s",
        &classes.map(|class| above_own_bound(&class, 2)).collect::<Outcome<Vec<_>>>()?,
    );
    let large = CONSISTENCIES
        .map(|each| above_own_bound(&[("consistency", each), ("tasks", "2048"), ("machines", "64")], 5));
    print_gaps("3 fresh 2,048 × 64 tables, 5 s", &large.into_iter().collect::<Outcome<Vec<_>>>()?);
    if let Some(data) = &data {
        highs_on_brauns_files(data)?;
    }

    println!(
        "\n| 512 × 16: seconds, and makespan ÷ Min-min's | GA | SA | GSA | Tabu | A* |\n|---|--:|--:|--:|--:|--:|"
    );
    for consistency in CONSISTENCIES {
        let file = generated(&[("consistency", consistency)])?;
        let min_min = figure(&schedlab(file.path(), "-a min-min")?, "makespan");
        print!("| {consistency} |");
        for id in ["ga", "sa", "gsa", "tabu", "a-star"] {
            let report = schedlab(file.path(), &format!("-a {id}"))?;
            print!(" {:.2} s, {:.3} |", figure(&report, "seconds"), figure(&report, "makespan") / min_min);
        }
        println!();
    }
    Ok(())
}
