//! Job logs in the Standard Workload Format: `;` comments, then 18 fields a job, where −1 is unknown.

use std::collections::BTreeSet;

use super::log::{Log, Logged};
use crate::base::message::{Result, refuse};
use crate::base::number::Number;

const FIELDS: usize = 18;

fn job_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with(';'))
}

/// A table of 18 machines has no comments, and no −1.
pub fn is_log(text: &str) -> bool {
    job_lines(text).take(3).any(|(line, _)| {
        let fields = || line.split_whitespace();
        fields().count() == FIELDS
            && (text.trim_start().starts_with(';') || fields().filter(|&field| field == "-1").count() > 1)
    })
}

fn stated(text: &str, wanted: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let (key, value) = line.trim().strip_prefix(';')?.split_once(':')?;
        key.trim()
            .eq_ignore_ascii_case(wanted)
            .then(|| value.split_whitespace().next()?.parse().ok().filter(|&count| count > 0))?
    })
}

/// The job, and whether it is only one stretch of a job that was interrupted.
fn record(line: &str, number: usize) -> Result<(Logged, bool)> {
    let fields: Vec<_> = line.split_whitespace().take(FIELDS + 1).collect();
    if fields.len() != FIELDS {
        refuse!(
            "Line {number}: a job has {FIELDS} fields, and this line has {}.",
            line.split_whitespace().count()
        );
    }
    let field = |at: usize| {
        Number::parse(fields[at - 1]).map_err(|error| error.at(format!("Line {number}, field {at}")))
    };
    let (release, time, given, asked) = (field(2)?, field(4)?, field(5)?, field(8)?);
    let processors = if given.numerator() > 0 { given } else { asked }.to_float().ceil() as u64;
    let estimate = field(9).ok().filter(|estimate| estimate.numerator() > 0);
    let job = Logged { name: format!("J{}", fields[0]), processors, time, estimate, release };
    Ok((job, ["2", "3", "4"].contains(&fields[10])))
}

pub fn read(text: &str) -> Result<Log> {
    let (mut records, mut damaged, mut first_damage) = (Vec::new(), 0, None);
    for (line, number) in job_lines(text) {
        match record(line, number) {
            Ok(record) => records.push(record),
            Err(error) => (damaged, first_damage) = (damaged + 1, first_damage.or(Some(error))),
        }
    }
    if let Some(error) = first_damage.take_if(|_| damaged >= records.len()) {
        return Err(error);
    }
    // A log may hold a job's parts alone, without the line that sums them up.
    let summed: BTreeSet<_> =
        records.iter().filter(|(_, is_part)| !is_part).map(|(job, _)| job.name.clone()).collect();
    let lines = records.len();
    let kept = records.into_iter().filter(|(job, is_part)| !is_part || !summed.contains(&job.name));
    let jobs: Vec<_> = kept.map(|(job, _)| job).collect();
    let parts = lines - jobs.len();
    let mut log = Log::new(jobs).without_unknown()?;
    (log.processors, log.nodes) = (stated(text, "MaxProcs"), stated(text, "MaxNodes"));
    log.remark(parts, "Skipped", "line", " for parts of jobs that another line sums up.");
    first_damage.inspect(|error| log.remark(damaged, "Skipped", "damaged line", &format!(". {error}")));
    Ok(log)
}
