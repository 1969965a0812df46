//! The whole command's time and memory, for every algorithm and some awkward shapes, at a size and at ten times that.

mod timing;

use std::error::Error;
use std::fs::File;
use std::process::{Command, ExitCode, Stdio};

use serde_json::Value;

/// Set where this program stands in for the command, so that it can tell its own peak memory.
const AS_COMMAND: &str = "SCHEDLAB_AS_COMMAND";

/// A lab, a usual size, and generators with `N` for it. An algorithm gets the first that it takes.
const LABS: [(&str, usize, &[&str]); 5] = [
    ("bag", 512, &["braun tasks=N", "loop tasks=N shape=rising machines=16", "loop tasks=N machines=1"]),
    ("graph", 1000, &["layered tasks=N width=32 machines=16"]),
    ("cube", 1000, &["random-jobs jobs=N dimension=10 longest=1000"]),
    ("batch", 2000, &["workload jobs=N processors=128", "random-queue jobs=N processors=1"]),
    ("balance", 64_000, &["random-hosts hosts=16 groups=4"]),
];

/// The searches get as many moves at either size.
const BUDGETS: [(&str, &str); 6] = [
    ("best", "iterations=20000"),
    ("a-star", "expansions=20000"),
    ("ga", "iterations=20"),
    ("gsa", "iterations=20"),
    ("sa", "iterations=200"),
    ("tabu", "iterations=5"),
];

/// A generator, a size, and what is run.
const SHAPES: [(&str, usize, &[&str]); 6] = [
    ("layered tasks=N width=20 machines=16", 2000, &["dls", "clustering", "heft --explain"]),
    ("layered tasks=N width=1 machines=4", 2000, &["clustering"]),
    (
        "fork-join width=N rounds=1 machines=8 heterogeneity=0",
        1000,
        &["etf", "dls", "min-min", "max-min", "sufferage"],
    ),
    ("loop tasks=N shape=rising machines=4", 5000, &["lpt", "max-min", "sufferage", "mct --explain"]),
    ("random-jobs jobs=N", 5000, &["ldf --explain"]),
    ("grid tasks=N", 100, &["mct"]),
];

type Writer = fn(usize) -> String;
type Outcome<T> = Result<T, Box<dyn Error>>;

fn command(words: &str) -> Outcome<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    for word in words.split_whitespace() {
        command.args(word.contains('=').then_some("--set")).arg(word);
    }
    command.env(AS_COMMAND, "1");
    Ok(command)
}

/// Milliseconds and peak memory, unless the problem is refused.
fn measure(generator: &str, size: usize, run: &str) -> Outcome<Option<(f64, String)>> {
    let (file, sized) =
        (tempfile::NamedTempFile::new()?, |text: &str| text.replace("=N", &format!("={size}")));
    command(&format!("generate {}", sized(generator)))?
        .stdout(File::create(&file)?)
        .stderr(Stdio::null())
        .status()?;
    let mut command = command(&format!("run -a {}", sized(run)))?;
    let first = command.arg(file.path()).stdout(Stdio::null()).output()?;
    let memory = String::from_utf8(first.stderr)?.lines().last().unwrap_or_default().to_owned();
    Ok(first.status.success().then(|| (timing::median_ms(|| command.output()), memory)))
}

fn row(generators: &[&str], size: usize, run: &str) -> Outcome<()> {
    for generator in generators {
        let Some((small, little)) = measure(generator, size, run)? else { continue };
        let Some((large, much)) = measure(generator, 10 * size, run)? else { continue };
        println!(
            "| {generator} | {run} | {size} | {small:.0} | {large:.0} | {:.1} | {little} | {much} |",
            large / small
        );
        return Ok(());
    }
    Err(format!("{run} takes none of the problems").into())
}

/// What a file is, a size, and its text at a size. The last three are past a limit.
const FILES: [(&str, usize, Writer); 4] = [
    ("Mermaid with edge ids", 5000, |size| {
        let arrows = (0..size).map(|at| format!("a{at} e{at}@--> a{}\n", at + 1));
        "flowchart TD\n".to_owned() + &arrows.collect::<String>()
    }),
    ("node-link nodes", 650_000, |size| {
        format!(r#"{{"nodes": [{}{{}}]}}"#, r#"{"id":1234567},"#.repeat(size))
    }),
    ("GraphML nodes", 500_000, |size| format!("<graphml>{}</graphml>", r#"<node id="1234"/>"#.repeat(size))),
    ("`1,` repeated", 1_990_000, |size| "1,".repeat(size)),
];

/// Milliseconds and peak memory, until the file is converted or refused.
fn measure_reading(text: String) -> Outcome<(f64, String)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    let mut command = command("convert")?;
    let first = command.arg(file.path()).stdout(Stdio::null()).output()?;
    let memory = String::from_utf8(first.stderr)?.lines().last().unwrap_or_default().to_owned();
    Ok((timing::median_ms(|| command.output()), memory))
}

fn main() -> Outcome<ExitCode> {
    if std::env::var_os(AS_COMMAND).is_some() {
        let status = schedlab::command_line();
        eprintln!("{}", timing::peak_memory());
        return Ok(status);
    }
    println!(
        "| Problem | Run | N | ms | ms at 10 N | Ratio | Memory | At 10 N |\n|---|---|--:|--:|--:|--:|--:|--:|"
    );
    let all: Vec<Value> = serde_json::from_slice(&command("list --json")?.output()?.stdout)?;
    for (kind, size, generators) in LABS {
        for id in all.iter().filter(|about| about["kind"] == kind).filter_map(|about| about["id"].as_str()) {
            let budget = BUDGETS.iter().find(|(search, _)| *search == id).map_or("", |(_, budget)| budget);
            let length = if generators[0].contains("=N") { "" } else { "tasks=N" };
            row(generators, size, format!("{id} {budget}{length}").trim_end())?;
        }
    }
    for (generator, size, runs) in SHAPES {
        runs.iter().try_for_each(|run| row(&[generator], size, run))?;
    }
    for (name, size, text) in FILES {
        let (small, little) = measure_reading(text(size))?;
        let (large, much) = measure_reading(text(10 * size))?;
        println!(
            "| {name} | convert | {size} | {small:.0} | {large:.0} | {:.1} | {little} | {much} |",
            large / small
        );
    }
    Ok(ExitCode::SUCCESS)
}
