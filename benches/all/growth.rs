//! The whole command's processor time and memory, for every algorithm and some awkward shapes, at a size and at ten
//! times that. If `SCHEDLAB_RELEASED_COMMAND` names an earlier release's command, that is timed in turn with ours.
//!
//! Further words choose the rows that contain any of them, as in `cargo bench --bench all -- growth tabu explain`.

use std::io::{BufWriter, Write};
use std::process::Stdio;

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::Outcome;
use crate::command::{self, Usage};
use crate::shapes::{self, Writer, repeated};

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
const SHAPES: [(&str, usize, &[&str]); 10] = [
    ("layered tasks=N width=20 machines=16", 2000, &["dls", "clustering", "heft --explain"]),
    ("layered tasks=N width=20 machines=16", 1000, &["tabu hops=20", "ga iterations=200"]),
    ("layered tasks=N width=1 machines=4", 2000, &["clustering"]),
    ("layered tasks=N width=1 density=1 machines=4", 500, &["--rule rules/heft.rule --explain"]),
    (
        "fork-join width=N rounds=1 machines=8 heterogeneity=0",
        1000,
        &["etf", "dls", "min-min", "max-min", "sufferage"],
    ),
    ("loop tasks=N shape=rising machines=4", 5000, &["lpt", "max-min", "sufferage", "mct --explain"]),
    (
        "loop tasks=N shape=random machines=4",
        2000,
        &["multifit --explain", "mcnaughton --explain", "wspt --explain"],
    ),
    (
        "loop tasks=N shape=random machines=4",
        2000,
        &["static --explain", "dynamic --explain", "round-robin --explain"],
    ),
    ("random-jobs jobs=N", 5000, &["ldf --explain"]),
    ("grid tasks=N", 100, &["mct"]),
];

/// What a file is, its text at a size, a size, and what is run.
const WRITTEN: [(&str, Writer, usize, &[&str]); 2] = [
    ("due dates", shapes::due_dates, 2000, &["moore-hodgson --explain"]),
    (
        "times in microseconds",
        shapes::microseconds,
        2000,
        &[
            "butt-1 tasks=N",
            "butt-2 tasks=N",
            "butt-3 tasks=N",
            "inter-cluster tasks=N",
            "membership-exchange tasks=N",
            "joint-membership tasks=N",
        ],
    ),
];

/// These are only read. At ten times their size, all but the first are past a limit.
const READ: [(&str, Writer, usize); 5] = [
    ("Mermaid with edge ids", shapes::mermaid_with_edge_ids, 5000),
    (
        "node-link nodes",
        |file, size| repeated(file, [r#"{"nodes": ["#, r#"{"id":1234567},"#, "{}]}"], size),
        650_000,
    ),
    (
        "node-link links",
        |file, size| {
            let opening = r#"{"nodes": [{"id":1},{"id":2}], "links": ["#;
            repeated(file, [opening, r#"{"source":1,"target":2},"#, r#"{"source":1,"target":2}]}"#], size)
        },
        200_000,
    ),
    (
        "GraphML nodes",
        |file, size| repeated(file, ["<graphml>", r#"<node id="1234"/>"#, "</graphml>"], size),
        500_000,
    ),
    ("`1,` repeated", |file, size| repeated(file, ["", "1,", ""], size), 1_990_000),
];

#[derive(Clone, Copy)]
struct Input<'a> {
    name: &'a str,
    /// Without one, the name is a generator with its settings.
    writer: Option<Writer>,
}

fn sized(words: &str, size: usize) -> String {
    words.replace("=N", &format!("={size}"))
}

impl Input<'_> {
    fn file(self, size: usize) -> Outcome<NamedTempFile> {
        let file = NamedTempFile::new()?;
        if let Some(writer) = self.writer {
            let mut buffered = BufWriter::new(file.as_file());
            writer(&mut buffered, size)?;
            buffered.flush()?;
        } else {
            let words = format!("generate {}", sized(self.name, size));
            let mut generate = command::with_words(&command::ours(), &words);
            generate.stdout(file.reopen()?).stderr(Stdio::null()).status()?;
        }
        Ok(file)
    }
}

struct Measured {
    ours: Usage,
    released: Option<Usage>,
}

impl Measured {
    /// The release is timed only on what ours takes, since it may have had no limit.
    fn of(input: Input, size: usize, words: &[&str], with_released: bool) -> Outcome<Self> {
        let file = input.file(size)?;
        let prepared = |program| {
            let mut command = command::with_words(&program, &sized(words[0], size));
            command.args(&words[1..]).arg(file.path());
            command
        };
        let mut ours = prepared(command::ours());
        let is_taken = command::once(&mut ours)?.has_succeeded;
        let released = command::released().filter(|_| with_released && is_taken).map(prepared);
        let usages = command::in_turns(&mut [ours].into_iter().chain(released).collect::<Vec<_>>())?;
        Ok(Self { ours: usages[0], released: usages.get(1).copied().filter(|usage| usage.has_succeeded) })
    }

    /// It would then take minutes at ten times the size.
    fn is_release_far_behind(&self) -> bool {
        self.released.is_some_and(|usage| usage.milliseconds > (3.0 * self.ours.milliseconds).max(100.0))
    }

    fn over_released(&self) -> String {
        self.released
            .map_or("–".into(), |usage| format!("{:.2}", self.ours.milliseconds / usage.milliseconds))
    }
}

fn is_chosen(input: Input, words: &str) -> bool {
    let wanted: Vec<_> = crate::words().skip(1).collect();
    wanted.is_empty() || wanted.iter().any(|word| input.name.contains(word) || words.contains(word))
}

/// The first of `words` is split into arguments, and the others are passed whole. Returns false if the larger input is refused.
fn row(input: Input, size: usize, words: &[&str]) -> Outcome<bool> {
    if !is_chosen(input, words[0]) {
        return Ok(true);
    }
    let small = Measured::of(input, size, words, true)?;
    let large = Measured::of(input, 10 * size, words, !small.is_release_far_behind())?;
    let refusal = if large.ours.has_succeeded { "" } else { ", refused" };
    println!(
        "| {} | {} | {size} | {:.0} | {:.0}{refusal} | {:.1} | {:.0} | {:.0} | {} | {} |",
        input.name,
        words[0].trim_start_matches("run ").trim_start_matches("-a "),
        small.ours.milliseconds,
        large.ours.milliseconds,
        large.ours.milliseconds / small.ours.milliseconds,
        small.ours.megabytes,
        large.ours.megabytes,
        small.over_released(),
        large.over_released(),
    );
    Ok(large.ours.has_succeeded)
}

/// Runs on the first of the inputs that the algorithm takes.
fn run_row(inputs: &[Input], size: usize, run: &str) -> Outcome<()> {
    let words = format!("run {}{run}", if run.starts_with("--rule") { "" } else { "-a " });
    if !inputs.iter().any(|&input| is_chosen(input, &words)) {
        return Ok(());
    }
    for &input in inputs {
        let file = input.file(size)?;
        let mut command = command::with_words(&command::ours(), &sized(&words, size));
        if command::once(command.arg(file.path()))?.has_succeeded && row(input, size, &[&words])? {
            return Ok(());
        }
    }
    Err(format!("{run} takes none of the problems").into())
}

pub fn print() -> Outcome<()> {
    println!("| Problem | Run | N | ms | ms at 10 N | Ratio | MB | MB at 10 N | ÷ released | At 10 N |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let generated = |name| Input { name, writer: None };
    let listed = command::with_words(&command::ours(), "list --json").output()?;
    let all: Vec<Value> = serde_json::from_slice(&listed.stdout)?;
    for (kind, size, generators) in LABS {
        let mut inputs: Vec<_> = generators.iter().copied().map(generated).collect();
        inputs
            .extend((kind == "bag").then_some(Input { name: "due dates", writer: Some(shapes::due_dates) }));
        for id in all.iter().filter(|about| about["kind"] == kind).filter_map(|about| about["id"].as_str()) {
            let budget = BUDGETS.iter().find(|(search, _)| *search == id).map_or("", |(_, budget)| budget);
            let length = if generators[0].contains("=N") { "" } else { "tasks=N" };
            run_row(&inputs, size, format!("{id} {budget}{length}").trim_end())?;
        }
    }
    for (generator, size, runs) in SHAPES {
        runs.iter().try_for_each(|run| run_row(&[generated(generator)], size, run))?;
    }
    for (name, writer, size, runs) in WRITTEN {
        runs.iter().try_for_each(|run| run_row(&[Input { name, writer: Some(writer) }], size, run))?;
    }
    row(Input { name: "hand-ins", writer: Some(shapes::hand_ins) }, 3000, &["mark", shapes::HOMEWORK])?;
    for (name, writer, size) in READ {
        row(Input { name, writer: Some(writer) }, size, &["convert"])?;
    }
    Ok(())
}
