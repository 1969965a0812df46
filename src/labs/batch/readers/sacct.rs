//! What Slurm's `sacct` prints, with `-P` or in columns.

use std::ops::Range;

use chrono::NaiveDateTime;

use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::text::cells::{Cell, Cells, Row};
use crate::text::columns::{column, in_cell};
use crate::text::log::{Log, Logged};
use crate::text::split::split;

const ID: &[&str] = &["jobid", "jobidraw"];
const SIZE: &[&str] = &["alloccpus", "ncpus", "reqcpus"];
const ADVICE: &str = "Run sacct -P -o JobID,Submit,Elapsed,Timelimit,AllocCPUS.";

/// A prompt or a title may stand above it.
fn header(text: &str) -> Option<usize> {
    let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let is_header = |line: &str| {
        let words: Vec<_> =
            line.split(|c: char| !c.is_alphanumeric()).take(400).map(str::to_lowercase).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let is_account = has(&["elapsed", "elapsedraw", "exitcode"]) || has(&["alloccpus"]);
        is_account && !has(&["sacct"]) && (has(ID) || (has(&["submit"]) && has(SIZE)))
    };
    lines.take(5).find(|(_, line)| is_header(line)).map(|(at, _)| at)
}

pub fn fits(text: &str) -> bool {
    header(text).is_some() && !crate::text::json::is_json(text)
}

/// In columns, the dashes under the header say where each is, since a cell may be empty or hold spaces.
fn cells(text: &str, header: usize) -> Result<Cells> {
    let lines = || text.lines().enumerate().map(|(at, line)| if at < header { "" } else { line });
    let is_rule = |line: &&str| line.contains("--") && line.chars().all(|c| "- ".contains(c));
    let Some(rule) = lines().nth(header + 1).filter(is_rule) else {
        return split(&lines().collect::<Vec<_>>().join("\n"));
    };
    let starts: Vec<_> = rule.match_indices(" -").map(|(at, _)| at + 1).collect();
    let edges: Vec<_> = [0]
        .into_iter()
        .chain(starts.into_iter().skip(usize::from(rule.starts_with(' '))))
        .chain([usize::MAX])
        .collect();
    let parted = |line: &str| {
        let cell = |Range { start, end }| {
            line.chars().take(end).skip(start).collect::<String>().trim().replace('\t', " ")
        };
        edges.windows(2).map(|pair| cell(pair[0]..pair[1])).collect::<Vec<_>>().join("\t")
    };
    split(
        &lines()
            .map(|line| if line.is_empty() || is_rule(&line) { String::new() } else { parted(line) })
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// `[D-][HH:]MM:SS`, or a plain number of `unit` seconds.
fn duration(text: &str, unit: i64) -> Result<i64> {
    let whole = |part: &str| part.parse::<u32>().ok().map(i64::from);
    // In columns, ten days or more lose their seconds to a plus sign.
    let filled = text.replace(":+", ":00");
    let (days, clock) = filled.split_once('-').unwrap_or(("0", &filled));
    let parts: Option<Vec<_>> = clock.split(':').map(whole).collect();
    match (whole(days), parts.as_deref()) {
        (Some(0), Some(&[count])) => Ok(count * unit),
        (Some(0), Some(&[minutes, seconds])) => Ok(60 * minutes + seconds),
        (Some(days), Some(&[hours, minutes, seconds])) => {
            Ok(60 * (60 * (24 * days + hours) + minutes) + seconds)
        }
        _ => refuse!("{} is not a duration such as 1-02:30:00.", quoted(text)),
    }
}

/// In seconds. Slurm writes no time zone, so the hour that clocks change by is not seen.
fn instant(text: &str) -> Result<i64> {
    let date =
        || text.replacen(' ', "T", 1).parse::<NaiveDateTime>().ok().map(|date| date.and_utc().timestamp());
    let seconds = text.parse::<u32>().ok().map(i64::from).or_else(date);
    seconds.ok_or_else(|| Error::new(format!("{} is not a date such as 2024-03-01T08:00:00.", quoted(text))))
}

/// Slurm writes 2048 as 2K unless it is told not to.
fn count(text: &str) -> Result<u64> {
    let (digits, unit) = text.strip_suffix('K').map_or((text, 1.0), |digits| (digits, 1024.0));
    Ok((Number::parse(digits)?.not_negative()?.to_float() * unit).round() as u64)
}

pub fn read(text: &str) -> Result<Log> {
    let cells = cells(text, header(text).unwrap_or(0))?;
    let rows = cells.rows();
    let Some((&header, body)) = rows.split_first() else { refuse!("The file is empty.") };
    let needed = |words: &[&str], name: &str| {
        column(header, words)
            .ok_or_else(|| Error::new(format!("This output of sacct has no column {name}. {ADVICE}")))
    };
    let (submit, size) = (needed(&["submit"], "Submit")?, needed(SIZE, "AllocCPUS")?);
    let (elapsed, id) = (needed(&["elapsed", "elapsedraw"], "Elapsed")?, column(header, ID));
    let limit = column(header, &["timelimit", "timelimitraw"]);
    let is_step = |row: &&Row| id.is_some_and(|id| row.cell(id).text.contains('.'));
    let job = |(row, number): (&Row, usize)| {
        // Or a word, such as UNLIMITED.
        let limit = limit
            .map(|at| row.cell(at))
            .filter(|cell: &Cell| cell.text.starts_with(|c: char| c.is_ascii_digit()));
        let estimate = limit.map(|cell| in_cell(cell, |text| duration(text, 60))).transpose()?;
        Ok(Logged {
            name: format!("J{}", id.map_or(number.to_string(), |id| row.cell(id).text.into())),
            processors: in_cell(row.cell(size), count)?,
            time: Number::whole(in_cell(row.cell(elapsed), |text| duration(text, 1))?),
            estimate: estimate.filter(|&seconds| seconds > 0).map(Number::whole),
            release: Number::whole(in_cell(row.cell(submit), instant)?),
        })
    };
    let mut jobs: Vec<_> =
        body.iter().filter(|row| !is_step(row)).zip(1..).map(job).collect::<Result<_>>()?;
    let first = jobs.iter().map(|job| job.release.numerator()).min().unwrap_or(0);
    jobs.iter_mut().for_each(|job| job.release = Number::whole(job.release.numerator() - first));
    let steps = body.len() - jobs.len();
    let mut log = Log::new(jobs).without_unknown()?;
    let cut = body.iter().filter(|row| !is_step(row) && row.cell(elapsed).text.ends_with('+')).count();
    log.remark(cut, "Counted whole minutes for", "time", " that the column cuts short. sacct -P prints all.");
    log.remark(steps, "Skipped", "line", " for steps of jobs, such as 123.batch.");
    Ok(log)
}
