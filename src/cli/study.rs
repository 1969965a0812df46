//! `study`: an experiment on all cores.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::arguments::StudyArguments;
use super::files::{files_in, read, write};
use super::progress::Progress;
use super::{Failure, notices, open_with, print};
use crate::base::message::{Error, Result, printable};
use crate::base::random::DEFAULT_SEED;
use crate::lab::Document;
use crate::study::custom::{StudyDefinition, command_line};
use crate::study::pictures::{Studio, StudyPicture};
use crate::study::report::Findings;
use crate::study::tally::Tally;
use crate::text::options::Options;

/// Trials whose outcomes are gathered before they are tallied.
const BATCH: usize = 4096;

pub fn study(arguments: &StudyArguments, out: &mut impl Write) -> std::result::Result<(), Failure> {
    let named =
        |path: &PathBuf| Ok((path.file_stem().unwrap_or_default().to_string_lossy().into(), read(path)?));
    let algorithms = arguments.choices.set.iter().rfind(|(name, _)| name == "algorithms");
    let options = arguments.flags.options(algorithms.map(|(_, list)| list.as_str()));
    let setup = StudyDefinition {
        name: arguments.name.clone(),
        given: arguments.choices.set.iter().cloned().collect(),
        seed: arguments.choices.seed.unwrap_or(DEFAULT_SEED),
        files: problems_in(&arguments.files, &options)?,
        rules: super::rules_in(&arguments.rule)?,
        outside: arguments.schedules.iter().map(named).collect::<Result<_>>()?,
    };
    let mut tally = Tally::new(setup.plan()?);
    if let Some(path) = &arguments.problems {
        return Ok(write(path, &tally.plan.problems()?)?);
    }
    run(&mut tally)?;
    arguments.csv.iter().try_for_each(|path| write(path, &tally.csv()))?;
    let findings = tally.findings();
    arguments.export.iter().try_for_each(|folder| export(folder, &tally, &findings))?;
    if arguments.json {
        return Ok(print::json_with_notices(out, &findings, notices::so_far())?);
    }
    tally.plan.paper.iter().try_for_each(|paper| writeln!(out, "{}\n{}\n", paper.name, paper.reading))?;
    Ok(tell(out, &findings)?)
}

fn run(tally: &mut Tally) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("a valid template");
    let trials = tally.plan.trials();
    let bar = ProgressBar::new(trials as u64).with_style(style);
    let progress = Progress::start("The study", &bar);
    // One trial may be long, so the notices hang on the clock that its algorithms read.
    let clock = || progress.tick(|| bar.position() as f64 / trials as f64);
    for first in (0..trials).step_by(BATCH) {
        let one = |trial| tally.plan.run(trial, &clock).inspect(|_| bar.inc(1));
        let outcomes = (first..trials.min(first + BATCH))
            .into_par_iter()
            .with_max_len(1)
            .map(one)
            .collect::<Result<Vec<_>>>()?;
        outcomes.iter().zip(first..).for_each(|(outcomes, trial)| tally.record(trial, outcomes));
    }
    bar.finish_and_clear();
    Ok(())
}

/// A file that is named must open. One that only lies in a folder is left out, with a notice.
fn problems_in(paths: &[PathBuf], options: &Options) -> Result<Vec<(String, Document)>> {
    let mut problems = Vec::new();
    for path in paths {
        let before = problems.len();
        for file in files_in(path)? {
            match open_with(&file, options) {
                Ok(problem) => problems
                    .push((file.file_name().unwrap_or_default().to_string_lossy().into(), problem.document)),
                Err(error) if path.is_dir() => notices::keep(format!("Left out {error}")),
                Err(error) => return Err(error),
            }
        }
        if problems.len() == before {
            return Err(Error::new("The folder has no problem in it.").at(path.display()));
        }
    }
    Ok(problems)
}

fn export(folder: &Path, tally: &Tally, findings: &Findings) -> Result<()> {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let command = command_line(words);
    std::fs::create_dir_all(folder).map_err(|error| Error::new(error.to_string()).at(folder.display()))?;
    write(&folder.join("tables.tex"), &tally.latex(findings, &command))?;
    let Some(group) = &findings.overall else { return Ok(()) };
    let mut pictures = vec![("means".into(), StudyPicture::Means)];
    if let Some(pair) = group.leaders {
        let own = [
            ("profile", StudyPicture::Profile),
            ("ranks", StudyPicture::Ranks),
            ("pair", StudyPicture::Pair { pair }),
        ];
        pictures.extend(own.map(|(name, picture)| (name.into(), picture)));
    }
    for (points, at) in findings.points.chunk_by(|a, b| a.sweep == b.sweep).zip(1..) {
        pictures.push((format!("sweep-{at}"), StudyPicture::Sweep { name: points[0].sweep.clone() }));
    }
    let studio = Studio { tally, findings, group };
    pictures.iter().try_for_each(|(name, picture)| {
        write(&folder.join(format!("{name}.svg")), &studio.svg(picture, &command))?;
        write(&folder.join(format!("{name}.tex")), &studio.tikz(picture, &command))
    })
}

fn tell(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    for group in findings.groups() {
        writeln!(out, "{}", printable(&group.heading()))?;
        print::aligned(out, "  ", &findings.summary(group))?;
        writeln!(out)?;
    }
    if let Some(all) = &findings.overall {
        if all.leaders.is_some() {
            print::aligned(out, "  ", &findings.pairs(all)).and_then(|()| writeln!(out))?;
        }
        all.headline
            .iter()
            .chain(&all.warning)
            .chain(&all.remarks)
            .try_for_each(|words| writeln!(out, "{}", printable(words)))?;
    }
    for claim in &findings.claims {
        let proviso = claim.proviso.map(|words| format!(", {words}")).unwrap_or_default();
        writeln!(out, "\nPublished: {}\n  Ours: {}", claim.published, claim.finding().with_reason())?;
        match &claim.at_full_size {
            Some(full) => {
                writeln!(out, "  Verdict: {}", claim.verdict)?;
                writeln!(out, "  In the longer run: {}", full.with_reason())?;
                writeln!(out, "  Verdict there: {}{proviso}", full.verdict)?;
            }
            None => writeln!(out, "  Verdict: {}{proviso}", claim.verdict)?,
        }
    }
    let mut kept = findings.kept.iter().zip(&findings.kept_scope);
    kept.try_for_each(|(kept, scope)| writeln!(out, "\n{scope}\n  {}", kept.command))
}
