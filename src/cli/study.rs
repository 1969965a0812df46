//! `study`: an experiment on all cores.

use std::io::{self, Write};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::arguments::StudyArguments;
use super::{Failure, open_with, print, read, write};
use crate::base::estimate::Estimate;
use crate::base::message::Result;
use crate::base::random::DEFAULT_SEED;
use crate::base::time::significant;
use crate::study::custom::Setup;
use crate::study::report::{Findings, Group};
use crate::study::tally::Tally;

/// Trials whose outcomes are gathered before they are tallied.
const BATCH: usize = 4096;

pub fn study(arguments: &StudyArguments, out: &mut impl Write) -> std::result::Result<(), Failure> {
    let named = |path: &std::path::PathBuf| {
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into(), read(path)?))
    };
    let algorithms = arguments.choices.set.iter().rfind(|(name, _)| name == "algorithms");
    let options = arguments.flags.options(algorithms.map(|(_, list)| list.as_str()));
    let setup = Setup {
        name: arguments.name.clone(),
        given: arguments.choices.set.iter().cloned().collect(),
        seed: arguments.choices.seed.unwrap_or(DEFAULT_SEED),
        files: arguments
            .files
            .iter()
            .map(|path| Ok(open_with(path, &options)?.document))
            .collect::<Result<_>>()?,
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
    if arguments.json {
        return Ok(print::json(out, &findings)?);
    }
    tally.plan.paper.iter().try_for_each(|paper| writeln!(out, "{}\n{}\n", paper.name, paper.reading))?;
    Ok(tell(out, &findings)?)
}

fn run(tally: &mut Tally) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("a valid template");
    let (trials, started) = (tally.plan.trials(), Instant::now());
    let bar = ProgressBar::new(trials as u64).with_style(style);
    for first in (0..trials).step_by(BATCH) {
        let one = |trial| tally.plan.run(trial, &|| started.elapsed().as_secs_f64()).inspect(|_| bar.inc(1));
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

fn with_margin(estimate: Estimate) -> String {
    let (mean, margin) = estimate.texts();
    format!("{mean} {}", margin.unwrap_or_default())
}

fn table(findings: &Findings, group: &Group) -> Vec<Vec<String>> {
    let percent = |value: f64| significant(value, 3) + "%";
    let header = [
        "Algorithm",
        findings.measure.name,
        "Geometric mean",
        "Above bound",
        "Behind best",
        "Mean rank",
        findings.beside.name,
        "Seconds",
    ];
    let rows = group.results.iter().zip(&findings.algorithms).enumerate().map(|(at, (result, label))| {
        vec![
            if findings.ignoring_arrivals.contains(&at) {
                format!("{label} (ignores arrivals, ranked apart)")
            } else {
                label.clone()
            },
            with_margin(result.value),
            significant(result.geometric_mean, 4),
            result.above_bound.map_or("–".into(), percent),
            percent(result.degradation),
            significant(result.mean_rank, 3),
            significant(result.beside.mean, 3),
            result.seconds.map_or("–".into(), |seconds| significant(seconds, 2)),
        ]
    });
    [header.map(String::from).into()].into_iter().chain(rows).collect()
}

fn tell(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    for group in findings.points.iter().chain(&findings.overall) {
        let place =
            if group.label.is_empty() { "All".into() } else { format!("{}: {}", group.sweep, group.label) };
        writeln!(
            out,
            "{} ({})",
            crate::base::message::printable(&place),
            crate::base::message::counted(group.trials, "trial")
        )?;
        print::aligned(out, "  ", &table(findings, group))?;
        writeln!(out)?;
    }
    findings.claims.iter().try_for_each(|claim| {
        let verdict = serde_json::json!(claim.verdict);
        writeln!(
            out,
            "Published: {}\n  Ours: {}\n  Verdict: {}",
            claim.published,
            claim.ours,
            verdict.as_str().unwrap_or_default()
        )
    })
}
