//! The two laws of reading a table: nothing vanishes unsaid, and no other problem comes back than the one written.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use schedlab::Problem;
use serde_json::{Value, json};

use crate::support::{saved, seeded};

type Grid = Vec<Vec<String>>;

/// The rows as a program or a person would write them, each on a line of its own from the first line on.
fn written(grid: &Grid, form: usize) -> String {
    let in_quotes = |cell: &String| if cell.contains(',') { format!("\"{cell}\"") } else { cell.clone() };
    let line = |row: &Vec<String>| match form {
        _ if row.len() == 1 => row[0].clone(),
        0 => row.iter().map(in_quotes).collect::<Vec<_>>().join(","),
        1 => row.join(";"),
        2 => row.join("\t"),
        3 => format!("| {} |", row.join(" | ")),
        4 => format!("{} \\\\ \\hline", row.join(" & ").replace('_', "\\_")),
        5 => row.iter().map(|cell| format!("{cell:<32}")).collect(),
        _ => row.join(" "),
    };
    grid.iter().map(|row| line(row) + "\n").collect()
}

/// The last form, with single spaces, is the only one in which a heading's words may come apart.
const FORMS: usize = 7;

const HEADINGS: [&str; 30] = [
    "M1",
    "M2",
    "GPU",
    "Oven",
    "Press",
    "Time",
    "CPU Burst",
    "I/O Burst",
    "Arrival",
    "Due",
    "Weight",
    "Priority",
    "Cores",
    "num_nodes",
    "Walltime",
    "Total",
    "Max",
    "Cost",
    "ES",
    "p",
    "w",
    "Foo bar",
    "Setup time",
    "user_id",
    "Interarrival",
    "Service",
    "Notes",
    "Size",
    "Time since last arrival",
    "",
];
const NAMES: [&str; 14] = [
    "A",
    "B",
    "T3",
    "Job 4",
    "Fit out",
    "Grand opening",
    "Total recall",
    "Max",
    "Sum",
    "Average",
    "Total",
    "Source",
    "Note",
    "Find the mean",
];
const ASIDES: [&str; 5] =
    ["Exercise sheet two", "Source: lecture 21", "# checked by Ann", "All times are rough.", "(see page 4)"];

/// A header, and rows of all kinds under it and around it.
fn untidy_table() -> impl Strategy<Value = (Grid, usize)> {
    let headings = prop::sample::subsequence(&HEADINGS[..], 1..4).prop_shuffle();
    let names = prop::sample::subsequence(&NAMES[..], 2..7).prop_shuffle();
    let numbers = prop::collection::vec(1..40u32, 18);
    let asides = prop::array::uniform2(prop::option::of(select(&ASIDES[..])));
    (headings, names, numbers, asides, any::<bool>()).prop_map(
        |(headings, names, numbers, [above, below], has_stray)| {
            let line = |text: &str| vec![text.to_string()];
            let mut grid: Grid = above.map(line).into_iter().collect();
            let header = grid.len();
            grid.push(["Task"].iter().chain(&headings).map(|text| text.to_string()).collect());
            for (name, numbers) in names.iter().zip(numbers.chunks(3)) {
                let cells = numbers.iter().take(headings.len()).map(u32::to_string);
                grid.push([name.to_string()].into_iter().chain(cells).collect());
            }
            if has_stray {
                grid[header + 1][0].insert(0, '"');
            }
            grid.extend(below.map(line));
            (grid, header)
        },
    )
}

fn names_line(notices: &str, line: usize) -> bool {
    let is_in_run = |run: &[&str]| {
        let number = |word: &str| word.parse::<usize>().ok();
        run[1] == "to"
            && number(run[0]).zip(number(run[2])).is_some_and(|(first, last)| (first..=last).contains(&line))
    };
    notices.split(". ").filter(|notice| ["kipped", "left out"].iter().any(|word| notice.contains(word))).any(
        |notice| {
            let words: Vec<_> = notice.split([' ', ',', '.', ':']).collect();
            let is_at = |pair: &[&str]| {
                ["Line", "line", "lines", "and"].contains(&pair[0]) && pair[1] == line.to_string()
            };
            words.windows(2).any(is_at) || words.windows(3).any(is_in_run)
        },
    )
}

fn assert_none(faults: &[String]) {
    assert!(
        faults.is_empty(),
        "{} faults, such as:\n{}",
        faults.len(),
        faults[..faults.len().min(25)].join("\n\n")
    );
}

/// A row or a column was read if the problem depends on it.
#[test]
fn every_row_and_column_is_read_or_named_in_a_notice() {
    let mut runner = TestRunner::new(seeded(0));
    let mut opened = 0;
    let mut faults = Vec::new();
    for case in 0..700 {
        let (grid, header) = untidy_table().new_tree(&mut runner).unwrap().current();
        let file = written(&grid, case % FORMS);
        let Ok(problem) = Problem::read(file.as_bytes()) else { continue };
        opened += 1;
        let notices = problem.notices().join(" ");
        let whole = saved(&file);
        let is_the_same = |other: &Grid| saved(written(other, case % FORMS)) == whole;
        for row in (0..grid.len()).filter(|&row| row != header) {
            let mut without = grid.clone();
            without.remove(row);
            if is_the_same(&without) && !names_line(&notices, row + 1) {
                faults.push(format!("line {} of\n{file}{notices}", row + 1));
            }
        }
        for column in 1..grid[header].len() {
            let mut doubled = grid.clone();
            for row in doubled[header + 1..].iter_mut().filter(|row| row.len() > 1) {
                row[column] = (2 * row[column].parse::<u32>().unwrap()).to_string();
            }
            let heading = &grid[header][column];
            let is_named = notices.split(". ").any(|notice| {
                let is_its = heading.split(' ').any(|word| notice.contains(word))
                    || notice.contains(&format!("column {}", column + 1));
                is_its && notice.contains("left out")
            });
            if is_the_same(&doubled) && !is_named {
                faults.push(format!("column {} of\n{file}{notices}", column + 1));
            }
        }
    }
    assert_none(&faults);
    assert!(opened > 230, "only {opened} tables opened");
}

/// A column: the key that it has in a problem file, and the headings that people give it.
type Column = (&'static str, &'static [&'static str]);

const TASK: Column = ("name", &["task", "job", "task name", "job id", "activity", "process", "name"]);
const TIME: Column =
    ("time", &["time", "duration", "processing time", "run time", "length", "execution time", "t"]);
const BURST: Column = ("time", &["burst time", "cpu burst", "burst", "bt", "service time", "run time"]);
const ARRIVAL: Column =
    ("release", &["arrival time", "arrival", "submit time", "release date", "at", "r", "time of arrival"]);
const DUE: Column = ("due", &["due date", "deadline", "due", "d j"]);
const WEIGHT: Column = ("weight", &["weight", "job weight", "w"]);
const LINKS: Column =
    ("after", &["predecessors", "immediate predecessor", "depends on", "preceded by", "prerequisites"]);
const DIMENSION: Column = ("dimension", &["dimension", "dim", "cube dimension"]);
const HOST: Column = ("name", &["host", "name", "server", "host name"]);
const GAP: Column = ("interarrival", &["interarrival time", "time between arrivals", "inter arrival time"]);
const SERVICE: Column = ("service", &["service time", "mean service time", "service"]);
const FIRST: Column = ("first", &["machine 1", "m 1", "cpu", "oven", "unit 1"]);
const SECOND: Column = ("second", &["machine 2", "m 2", "gpu", "press", "unit 2"]);
/// What a table may also say, which no problem has a place for. Only a batch queue reads the priority.
const EXTRA: Column = (
    "",
    &[
        "priority",
        "memory size",
        "io burst",
        "waiting time",
        "early start",
        "slack",
        "batch colour",
        "time on hold",
    ],
);

const KINDS: [(&str, &[Column]); 7] = [
    ("bag", &[TASK, TIME]),
    ("bag", &[TASK, TIME, DUE, WEIGHT]),
    ("bag", &[TASK, FIRST, SECOND]),
    ("graph", &[TASK, TIME, LINKS]),
    ("cube", &[TASK, DIMENSION, TIME, ARRIVAL]),
    ("batch", &[TASK, ARRIVAL, BURST]),
    ("balance", &[HOST, GAP, SERVICE]),
];

fn styled(heading: &str, style: usize) -> String {
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let words: Vec<_> = heading.split(' ').map(capital).collect();
    match style {
        0 => heading.into(),
        1 => words.join(" "),
        2 => heading.to_uppercase(),
        3 => heading.replace(' ', "_"),
        4 => heading.replace(' ', "-"),
        5 => words.concat(),
        6 => heading[..1].to_string() + &words.concat()[1..],
        7 => heading.replace(' ', "_").to_uppercase(),
        _ => heading.replace(' ', ""),
    }
}

/// The cell of a row, from a number between 2 and 20. A task waits for one above it.
fn cell(key: &str, row: usize, number: usize) -> String {
    let name = |row: usize| ["cut", "sew", "dye", "fold", "pack"][row].to_string();
    match key {
        "name" => name(row),
        "after" if row == 0 => "-".into(),
        "after" => name(number % row),
        _ => number.to_string(),
    }
}

/// What the problem file must say of its rows, and of its edges.
fn expected(kind: &str, keys: &[&str], rows: &[Vec<String>]) -> Value {
    let mut edges = Vec::new();
    let mut entry = |row: &Vec<String>| {
        let cell = |key: &str| &row[keys.iter().position(|&each| each == key).unwrap()];
        let number = |key: &str| json!(cell(key).parse::<u32>().unwrap());
        let mut entry = if kind == "batch" { json!({"processors": 1}) } else { json!({}) };
        for &key in keys {
            match key {
                "name" => entry[key] = json!(cell(key)),
                "first" => {
                    let machines = keys.iter().filter(|key| ["first", "second"].contains(key));
                    entry["times"] = machines.map(|key| number(key)).collect();
                }
                "after" if cell(key) != "-" => {
                    edges.push(json!({"from": cell(key), "to": cell("name"), "data": 0}))
                }
                "" | "second" | "after" => {}
                _ => entry[key] = number(key),
            }
        }
        entry
    };
    let entries: Vec<_> = rows.iter().map(&mut entry).collect();
    json!([kind, entries, edges])
}

#[test]
fn a_problem_written_as_a_table_comes_back_or_is_a_question() {
    let mut runner = TestRunner::new(seeded(0));
    let mut questions = 0;
    let mut faults = Vec::new();
    const CASES: usize = 4000;
    for case in 0..CASES {
        let (kind, columns) = KINDS[case % KINDS.len()];
        let others = [&columns[1..], if case % 3 == 0 { &[EXTRA] } else { &[] }].concat();
        let numbers = prop::collection::vec(prop::array::uniform5(2..=20usize), 2..=5);
        let choices = (
            Just(others).prop_shuffle(),
            numbers,
            any::<[usize; 5]>(),
            0..9usize,
            0..FORMS,
            any::<[bool; 2]>(),
        );
        let (others, numbers, picks, style, form, [has_title, has_unit]) =
            choices.new_tree(&mut runner).unwrap().current();
        let columns = [&columns[..1], &others].concat();
        let key = |(&(key, headings), pick): (&Column, usize)| match (kind, headings[pick % headings.len()]) {
            ("batch", "priority") => "priority",
            _ => key,
        };
        let keys: Vec<_> = columns.iter().zip(picks).map(key).collect();
        let heading = |(&(key, headings), pick): (&Column, usize)| {
            let pick = if ["first", "second"].contains(&key) { picks[0] } else { pick };
            let is_time = ["time", "release", "due", "first", "second"].contains(&key);
            styled(headings[pick % headings.len()], style) + if has_unit && is_time { " (ms)" } else { "" }
        };
        let cells = |(row, numbers): (usize, &[usize; 5])| {
            keys.iter().zip(numbers).map(|(key, &number)| cell(key, row, number)).collect()
        };
        let rows: Grid = numbers.iter().enumerate().map(cells).collect();
        let mut grid: Grid = has_title.then(|| vec!["Exercise 4".to_string()]).into_iter().collect();
        grid.push(columns.iter().zip(picks).map(heading).collect());
        grid.extend(rows.clone());
        let file = written(&grid, form);
        let problem = saved(&file);
        if let Some(error) = problem.as_str() {
            if !error.contains("It is not clear") {
                faults.push(format!("{file}{error}"));
            }
            questions += 1;
            continue;
        }
        let entries = ["tasks", "jobs", "hosts"].iter().find_map(|&key| problem.get(key));
        let found = json!([problem["kind"], entries, problem.get("edges").unwrap_or(&json!([]))]);
        if found != expected(kind, &keys, &rows) {
            faults.push(format!("{file}{found}"));
        }
    }
    assert_none(&faults);
    assert!(questions < CASES / 5, "{questions} of {CASES} tables were questions");
}
