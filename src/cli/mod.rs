//! The `schedlab` command. Results go to standard output, and all else to standard error.

mod arguments;
mod compare;
mod mark;
mod print;
mod reading;
mod report;
mod study;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Instant;

use arguments::{Arguments, Command, Input, RunArguments};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::base::limits;
use crate::base::message::{Error, Result, quoted};
use crate::base::random::DEFAULT_SEED;
use crate::cli::report::RunReport;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::{Document, Problem, Run};
use crate::labs;
use crate::machines::rules::{self, program::Program};
use crate::open::problem_file::write_json;
use crate::text::options::Options;
use crate::text::{Reading, decode};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Clap would exit with 2, but all bad input exits with 1.
        Err(help) => return ExitCode::from(u8::from(help.print().is_err() || help.use_stderr())),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match execute(arguments.command, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let flag = if let Failure::Input(error) = &failure { error.flag } else { None };
            eprintln!("error: {failure}{}", see(flag));
            ExitCode::FAILURE
        }
    }
}

fn see(flag: Option<&str>) -> String {
    flag.map(|flag| format!(" (See {flag}.)")).unwrap_or_default()
}

fn execute(command: Command, out: &mut impl Write) -> std::result::Result<(), Failure> {
    match command {
        Command::List { json: true } => print::catalog_json(out)?,
        Command::List { json: false } => print::catalog(out)?,
        Command::Convert { input, mut choices, dot } => {
            let Problem { document, checked } = choices.vary(open(&input, None)?)?;
            if let Some((name, _)) = choices.set.first() {
                return Err(Error::new(format!("The problem has no setting {}.", quoted(name))).into());
            }
            if !dot {
                return print_problem(&document, out);
            }
            let Some((dot, losses)) = checked.dot(document.front.title.as_deref()) else {
                return Err(Error::new("Only a task graph can be written as DOT.").into());
            };
            eprintln!("notice: {losses}");
            out.write_all(dot.as_bytes())?;
        }
        Command::Generate { generator, choices } => {
            let document = labs::generate(
                &generator,
                &choices.set.into_iter().collect(),
                choices.seed.unwrap_or(DEFAULT_SEED),
            )?;
            print_problem(&document, out)?;
        }
        Command::Compare { algorithms, rule, mut choices, json, input } => {
            let problem = choices.vary(open(&input, algorithms.as_deref())?)?;
            compare::compare(problem, algorithms.as_deref(), &rules_in(&rule)?, &choices, json, out)?
        }
        Command::Check { set, json, input, schedule } => compare::check(&input, &schedule, set, json, out)?,
        Command::Mark { homework, hand_ins, count, json } => {
            mark::mark(&homework, &hand_ins, &count, json, out)?
        }
        Command::Study(arguments) => study::study(&arguments, out)?,
        Command::Run(mut arguments) => {
            let problem = arguments.choices.vary(open(&arguments.input, arguments.algorithm.as_deref())?)?;
            let (run, seconds) = solve(&problem, &arguments)?;
            let report = RunReport::of(run.clone());
            arguments.svg.iter().try_for_each(|path| write(path, &report.svg()))?;
            notices_of(&*run).for_each(|notice| eprintln!("notice: {notice}"));
            if arguments.json {
                return Ok(report.write_json(out, seconds, None)?);
            }
            if arguments.explain {
                print::steps(out, &*run)?;
            } else {
                print::aligned(out, "", &report.rows()).and_then(|()| writeln!(out))?;
            }
            out.write_all(report.summary().as_bytes())?;
        }
    }
    Ok(())
}

fn notices_of(run: &dyn Run) -> impl Iterator<Item = String> + use<> {
    let notes = run.notes();
    notes.warning.into_iter().chain(notes.notice)
}

/// What is written must open again.
fn print_problem(document: &Document, out: &mut impl Write) -> std::result::Result<(), Failure> {
    let file = write_json(document);
    limits::check_problem_file(file.len())?;
    Ok(out.write_all(file.as_bytes())?)
}

/// One byte beyond the limit is enough for a reader to refuse it.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(limits::PROBLEM_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Error::new(error.to_string()).at(path.display()))
}

/// A file, or all that are in a folder.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().map_err(|error| Error::new(error.to_string()).at(path.display()))?;
    let is_shown = |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat())
}

fn rules_in(paths: &[PathBuf]) -> Result<Vec<Choice>> {
    let choice = |path: &PathBuf| {
        let text = decode(&read(path)?).map_err(|error| error.at(path.display()))?.into_owned();
        Program::new(&text).map_err(|mistake| mistake.error(&text).at(path.display()))?;
        Ok(Choice { algorithm: rules::ABOUT.id.into(), parameters: [(rules::TEXT.name.into(), text)].into() })
    };
    paths.iter().map(choice).collect()
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).map_err(|error| Error::new(error.to_string()).at(path.display()))
}

fn open(input: &Input, algorithms: Option<&str>) -> Result<Problem> {
    open_with(&input.file, &input.flags.options(algorithms))
}

fn open_with(path: &Path, options: &Options) -> Result<Problem> {
    let mut reading = Reading::default();
    let problem =
        crate::open::open(&read(path)?, options, &mut reading).map_err(|error| error.at(path.display()))?;
    for notice in reading.notices {
        eprintln!("notice: {}{}", notice.text, see(notice.flag.as_deref()));
    }
    Ok(problem)
}

/// The run, and the seconds that it took.
fn solve(problem: &Problem, arguments: &RunArguments) -> Result<(Rc<dyn Run>, f64)> {
    let (front, rule) = (&problem.document.front, rules_in(arguments.rule.as_slice())?.pop());
    let typed = rule.as_ref().map(|rule| &rule.algorithm);
    let Some(id) = typed.or(arguments.algorithm.as_ref()).or(front.algorithm.as_ref()) else {
        return Err(Error::new("Choose an algorithm; `schedlab list` names them.").settled_by("-a"));
    };
    let about = problem.lab().algorithm(id)?;
    let given = arguments
        .choices
        .set
        .iter()
        .cloned()
        .chain(rule.into_iter().flat_map(|rule| rule.parameters))
        .collect();
    timed(problem, &arguments.choices.apply(&Entrant { about, given }, problem))
}

fn timed(problem: &Problem, entrant: &Entrant) -> Result<(Rc<dyn Run>, f64)> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%").expect("a valid template");
    let bar = ProgressBar::new(1000).with_style(style);
    let started = Instant::now();
    let run = problem.run(entrant.about.id, &entrant.given, &mut |done| {
        let elapsed = started.elapsed().as_secs_f64();
        if elapsed >= 1.0 {
            bar.set_position((done * 1000.0) as u64);
        }
        elapsed
    })?;
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    run.check().map_err(|error| error.at("A fault in Schedlab made a wrong schedule"))?;
    Ok((run, seconds))
}
