//! Job logs in the Standard Workload Format: `;` comments, then 18 fields a job, where −1 is unknown.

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

fn max_procs(text: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let (key, value) = line.trim().strip_prefix(';')?.split_once(':')?;
        key.trim().eq_ignore_ascii_case("MaxProcs").then(|| value.trim().parse().ok())?
    })
}

pub fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let (mut usable, mut skipped) = (Vec::new(), 0);
    for (line, number) in job_lines(text) {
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
        let processors = if given.numerator() > 0 { given } else { asked }.to_float().ceil();
        if processors >= 1.0 && time.numerator() > 0 && release.numerator() >= 0 {
            usable.push((fields[0], processors as u64, time, release));
            limits::check_jobs(usable.len())?;
        } else {
            skipped += 1;
        }
    }
    let largest = usable.iter().map(|job| job.1).max().unwrap_or(1);
    let dimension =
        cube_for(max_procs(text).filter(|&count| count > 0).unwrap_or(largest), options, reading)?;
    let count = usable.len();
    usable.retain(|job| job.1 <= 1 << dimension);
    reading.note(
        format!("Read as a log of {}, on a cube of dimension {dimension}.", counted(usable.len(), "job")),
        "--machines",
    );
    rounded_up(usable.iter().map(|job| job.1), reading);
    for (count, cause) in [
        (skipped, "whose time is 0, or whose time, size or arrival is unknown"),
        (count - usable.len(), "larger than the cube"),
    ] {
        if count > 0 {
            reading.notices.push(Notice::new(format!("Skipped {} {cause}.", counted(count, "job"))));
        }
    }
    let jobs = usable.into_iter().map(|(id, processors, time, release)| Job {
        name: format!("J{id}"),
        dimension: processors.next_power_of_two().ilog2(),
        time,
        release,
    });
    Ok(Document { dimension, jobs: jobs.collect() })
}
