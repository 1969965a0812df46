//! Job logs in the Standard Workload Format: `;` comments, then 18 fields a job, where −1 is unknown.
//! Some sites add further fields of their own.

use std::collections::BTreeSet;

use super::log::{Log, Logged, most_at_once};
use crate::base::message::{Result, refuse};
use crate::base::number::Number;

const FIELDS: usize = 18;

fn job_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with(';'))
}

/// A table of 18 machines has no comments and no −1, and its rows do not go on as a log's jobs do.
pub fn is_log(text: &str) -> bool {
    let numbers = |(line, _): (&str, usize)| {
        let fields = line.split_whitespace().take(FIELDS).map(|field| field.parse().ok());
        fields.collect::<Option<Vec<f64>>>().filter(|fields| fields.len() == FIELDS)
    };
    let jobs: Vec<_> = job_lines(text).take(5).filter_map(numbers).collect();
    let has_status = |job: &Vec<f64>| job[10].fract() == 0.0 && (-1.0..=5.0).contains(&job[10]);
    let is_numbered =
        jobs.iter().all(|job| job[0] >= 0.0) && jobs.windows(2).all(|two| two[0][0] <= two[1][0]);
    let goes_on =
        jobs.len() > 2 && jobs.windows(2).all(|two| two[0][0] + 1.0 == two[1][0] && two[0][1] <= two[1][1]);
    let unknowns = jobs.iter().map(|job| job.iter().filter(|&&field| field == -1.0).count()).max();
    let is_exact =
        job_lines(text).take(3).any(|(line, _)| line.split_whitespace().take(FIELDS + 1).count() == FIELDS);
    match unknowns {
        None => false,
        Some(_) if text.trim_start().starts_with(';') => true,
        Some(2..) if is_exact => true,
        Some(unknowns) => jobs.iter().all(has_status) && is_numbered && (unknowns > 0 || goes_on),
    }
}

fn stated(text: &str, wanted: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let (key, value) = line.trim().strip_prefix(';')?.split_once(':')?;
        key.trim()
            .eq_ignore_ascii_case(wanted)
            .then(|| value.split_whitespace().next()?.parse().ok().filter(|&count| count > 0))?
    })
}

struct Record {
    job: Logged,
    /// Whether it is only one stretch of a job that was interrupted.
    is_part: bool,
    start: Option<f64>,
    has_further_fields: bool,
}

fn record(line: &str, number: usize) -> Result<Record> {
    let fields: Vec<_> = line.split_whitespace().take(FIELDS + 1).collect();
    if fields.len() < FIELDS {
        refuse!("Line {number}: a job has {FIELDS} fields, and this line has {}.", fields.len());
    }
    let field = |at: usize| {
        Number::parse(fields[at - 1]).map_err(|error| error.at(format!("Line {number}, field {at}")))
    };
    let release = field(2)?;
    let time = field(4)?;
    let given = field(5)?;
    let processors = if given.numerator() > 0 { given } else { field(8)? }.to_float().ceil() as u64;
    let estimate = field(9).ok().filter(|estimate| estimate.numerator() > 0);
    let wait = field(3).ok().filter(|wait| wait.numerator() >= 0 && release.numerator() >= 0);
    Ok(Record {
        job: Logged { name: format!("J{}", fields[0]), processors, time, estimate, release },
        is_part: ["2", "3", "4"].contains(&fields[10]),
        start: wait.map(|wait| release.to_float() + wait.to_float()),
        has_further_fields: fields.len() > FIELDS,
    })
}

pub fn read(text: &str) -> Result<Log> {
    let mut records = Vec::new();
    let mut damaged = 0;
    let mut first_damage = None;
    for (line, number) in job_lines(text) {
        match record(line, number) {
            Ok(record) => records.push(record),
            Err(error) => {
                damaged += 1;
                first_damage.get_or_insert(error);
            }
        }
    }
    if let Some(error) = first_damage.take_if(|_| damaged >= records.len()) {
        return Err(error);
    }
    // A log may hold a job's parts alone, without the line that sums them up.
    let summed: BTreeSet<_> =
        records.iter().filter(|record| !record.is_part).map(|record| record.job.name.clone()).collect();
    let lines = records.len();
    records.retain(|record| !record.is_part || !summed.contains(&record.job.name));
    let parts = lines - records.len();
    let longer = records.iter().filter(|record| record.has_further_fields).count();
    let span = |record: &Record| Some((record.start?, record.job.time.to_float(), record.job.processors));
    let has_waits = records.iter().any(|record| record.start > Some(record.job.release.to_float()));
    let at_once = most_at_once(records.iter().filter_map(span));
    let mut log = Log::new(records.into_iter().map(|record| record.job).collect()).without_unknown()?;
    log.processors = stated(text, "MaxProcs");
    log.nodes = stated(text, "MaxNodes");
    if has_waits {
        log.at_once = at_once;
    } else if log.processors.is_none() && at_once > log.widest() {
        log.say(format!(
            "No job waited, as in a workload that was never run. If the jobs did start on arrival, they used {at_once} processors at once."
        ));
    }
    log.remark(parts, "Skipped", "line", " for parts of jobs that another line sums up.");
    log.remark(longer, "Left out the fields after the 18th in", "line", ".");
    first_damage.inspect(|error| log.remark(damaged, "Skipped", "damaged line", &format!(". {error}")));
    Ok(log)
}
