//! The `schedlab` command. Results go to standard output, and all else to standard error.

mod arguments;
mod compare;
mod files;
mod link;
mod mark;
mod notices;
mod print;
mod progress;
mod reading;
mod run_json;
mod study;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use arguments::{AlgorithmArguments, Arguments, Command, Input, RunArguments};
use clap::Parser;
use files::{name_of, read, write};
use indicatif::{ProgressBar, ProgressStyle};
use progress::Progress;
use run_json::Extras;

use crate::base::limits;
use crate::base::message::{Error, Result, quoted};
use crate::base::random::DEFAULT_SEED;
use crate::compare::report::RunReport;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::{Document, Problem, Run};
use crate::labs;
use crate::machines::rules::{self, program::Program};
use crate::open::problem_file::write_json;
use crate::text::options::Options;
use crate::text::{Reading, decode};
use crate::whatif::forcing::Original;
use crate::whatif::review::{EFFORT, Reviewer};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Runs the command with the process's own arguments.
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
            notices::print(losses);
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
        Command::Run(arguments) => run(arguments, out)?,
        Command::Link { mut what, page, input } => {
            let problem = what.choices.vary(open(&input, what.algorithm.as_deref())?)?;
            let entrant = chosen(&problem, &what)?;
            if entrant.is_none() && !what.choices.set.is_empty() {
                return Err(no_algorithm().into());
            }
            writeln!(out, "{}", link::link(&page, &problem, entrant.as_ref())?)?;
        }
    }
    Ok(())
}

/// What is written must open again.
fn print_problem(document: &Document, out: &mut impl Write) -> std::result::Result<(), Failure> {
    let file = write_json(document);
    limits::check_problem_file(file.len())?;
    Ok(out.write_all(file.as_bytes())?)
}

fn rules_in(paths: &[PathBuf]) -> Result<Vec<Choice>> {
    let choice = |path: &PathBuf| {
        let text = decode(&read(path)?).map_err(|error| error.at(name_of(path)))?.into_owned();
        Program::new(&text).map_err(|mistake| mistake.error(&text).at(name_of(path)))?;
        Ok(Choice { algorithm: rules::ABOUT.id.into(), parameters: [(rules::TEXT.name.into(), text)].into() })
    };
    paths.iter().map(choice).collect()
}

fn open(input: &Input, algorithms: Option<&str>) -> Result<Problem> {
    open_with(&input.file, &input.flags.options(algorithms))
}

fn open_with(path: &Path, options: &Options) -> Result<Problem> {
    let mut reading = Reading::default();
    let problem =
        crate::open::open(&read(path)?, options, &mut reading).map_err(|error| error.at(name_of(path)))?;
    for notice in reading.notices {
        notices::keep(format!("{}{}", notice.text, see(notice.flag.as_deref())));
    }
    Ok(problem)
}

/// Returns the algorithm that the flags name, or else the file's, with all its parameters.
fn chosen(problem: &Problem, arguments: &AlgorithmArguments) -> Result<Option<Entrant>> {
    let rule = rules_in(arguments.rule.as_slice())?.pop();
    let typed = rule.as_ref().map(|rule| &rule.algorithm);
    let Some(id) = typed.or(arguments.algorithm.as_ref()).or(problem.document.front.algorithm.as_ref())
    else {
        return Ok(None);
    };
    let about = problem.lab().algorithm(id)?;
    let of_rule = rule.into_iter().flat_map(|rule| rule.parameters);
    let given = arguments.choices.set.iter().cloned().chain(of_rule).collect();
    Ok(Some(arguments.choices.apply(&Entrant { about, given }, problem)))
}

fn no_algorithm() -> Error {
    Error::new("Choose an algorithm; `schedlab list` names them.").settled_by("-a")
}

fn run(mut arguments: RunArguments, out: &mut impl Write) -> std::result::Result<(), Failure> {
    let what = &mut arguments.what;
    let problem = what.choices.vary(open(&arguments.input, what.algorithm.as_deref())?)?;
    let entrant = chosen(&problem, what)?.ok_or_else(no_algorithm)?;
    let (run, seconds) = timed(&problem, &entrant)?;
    let original = Original::new(&problem, &entrant.choice(), run)?;
    let forced = arguments.force.iter().map(|text| original.read(text)).collect::<Result<Vec<_>>>()?;
    let run = original.with_all(&forced)?;
    let mut report = RunReport::of(run.clone());
    if arguments.review {
        report.review = Some(Reviewer::new(&problem, &[], EFFORT)?.of_run(&run, &original)?);
    }
    arguments.svg.iter().try_for_each(|path| write(path, &report.svg()))?;
    run.notes().notices().iter().for_each(|notice| notices::print(notice));
    if arguments.json {
        let extras =
            Extras { seconds, valid: None, has_steps: arguments.explain, has_curve: arguments.curve };
        return Ok(run_json::write(out, &report, extras)?);
    }
    let actual_rows = report.actual_rows();
    if actual_rows.is_some() {
        writeln!(out, "The plan:")?;
    }
    if arguments.explain {
        print::steps(out, &*run)?;
    } else {
        print::aligned(out, "", &report.rows()).and_then(|()| writeln!(out))?;
    }
    if let Some(rows) = actual_rows {
        writeln!(out, "What really happens:")?;
        print::aligned(out, "", &rows).and_then(|()| writeln!(out))?;
    }
    Ok(out.write_all(report.summary().as_bytes())?)
}

fn timed(problem: &Problem, entrant: &Entrant) -> Result<(Arc<dyn Run>, f64)> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%").expect("a valid template");
    let bar = ProgressBar::new(1000).with_style(style);
    let progress = Progress::start(entrant.about.name, &bar);
    let run = problem.run(entrant.about.id, &entrant.given, &mut |done| {
        let elapsed = progress.tick(|| done);
        if elapsed >= 1.0 {
            bar.set_position((done * 1000.0) as u64);
        }
        elapsed
    })?;
    let seconds = progress.seconds();
    bar.finish_and_clear();
    run.check().map_err(|error| error.at("A fault in Schedlab made a wrong schedule"))?;
    Ok((run, seconds))
}
