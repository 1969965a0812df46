//! Job logs in the Standard Workload Format: `;` comments, then 18 fields a job, where −1 is unknown.

use std::collections::{BTreeMap, BTreeSet};

use super::jobs::{cube_for, rounded_up};
use crate::base::limits;
use crate::base::message::{Notice, Result, counted, refuse};
use crate::base::number::Number;
use crate::labs::cube::document::{Document, Job};
use crate::text::Reading;
use crate::text::options::Options;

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

struct Record<'a> {
    id: &'a str,
    processors: u64,
    time: Number,
    release: Number,
    /// One stretch of a job that was interrupted.
    is_part: bool,
}

fn record(line: &str, number: usize) -> Result<Record<'_>> {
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
    Ok(Record { id: fields[0], processors, time, release, is_part: ["2", "3", "4"].contains(&fields[10]) })
}

/// Keeps the records that pass, and counts the others.
fn sift(records: &mut Vec<Record>, passes: impl Fn(&Record) -> bool) -> usize {
    let count = records.len();
    records.retain(passes);
    count - records.len()
}

pub fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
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
    let summed: BTreeSet<_> = records.iter().filter(|job| !job.is_part).map(|job| job.id).collect();
    let parts = sift(&mut records, |job| !job.is_part || !summed.contains(job.id));
    let unknown = sift(&mut records, |job| {
        job.processors > 0 && job.time.numerator() > 0 && job.release.numerator() >= 0
    });
    limits::check_jobs(records.len())?;
    let (largest, processors) =
        (records.iter().map(|job| job.processors).max().unwrap_or(1), stated(text, "MaxProcs"));
    let dimension = cube_for(processors.unwrap_or(largest), options, reading)?;
    let large = sift(&mut records, |job| job.processors <= 1 << dimension);
    reading.note(
        format!("Read as a log of {}, on a cube of dimension {dimension}.", counted(records.len(), "job")),
        "--machines",
    );
    if let (None, None, Some(nodes)) = (processors, options.machines, stated(text, "MaxNodes")) {
        reading.note(format!("The log gives MaxNodes, {nodes}, but no MaxProcs. A node may have several processors, so the cube is the least that holds the largest job."), "--machines");
    }
    rounded_up(records.iter().map(|job| job.processors), reading);
    let mut uses = BTreeMap::new();
    let jobs = records.iter().map(|job| Job {
        name: match *uses.entry(job.id).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("J{}", job.id),
            count => format!("J{} ({count})", job.id),
        },
        dimension: job.processors.next_power_of_two().ilog2(),
        time: job.time,
        release: job.release,
    });
    let document = Document { dimension, jobs: jobs.collect() };
    let damage = first_damage.map_or(String::new(), |error| error.to_string());
    for (count, done, noun, cause) in [
        (unknown, "Skipped", "job", " whose time is 0, or whose time, size or arrival is unknown."),
        (large, "Skipped", "job", " larger than the cube."),
        (parts, "Skipped", "line", " for parts of jobs that another line sums up."),
        (damaged, "Skipped", "damaged line", &format!(". {damage}")),
        (records.len() - uses.len(), "Renamed", "job", " whose number was used before."),
    ] {
        reading
            .notices
            .extend((count > 0).then(|| Notice::new(format!("{done} {}{cause}", counted(count, noun)))));
    }
    Ok(document)
}
