//! The keys that a problem file has for a hypercube.

use serde::Deserialize;

use super::document::{Document, Job};
use super::problem::check_dimension;
use crate::base::message::{Error, Result};
use crate::base::number::Number;
use crate::lab;
use crate::lab::file::problem_file;
use crate::text::json::{Written, or, parse};
use crate::text::json_writer::{entry, number, object, string, with_rows};

problem_file! {
    struct CubeFile {
        dimension: Dimension,
        jobs: Vec<JobEntry>,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a job: an object with a name, a dimension and a time")]
struct JobEntry {
    name: String,
    dimension: Dimension,
    time: Written,
    release: Option<Written>,
}

#[derive(Deserialize)]
#[serde(try_from = "Written")]
struct Dimension(u32);

impl TryFrom<Written> for Dimension {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        check_dimension(written.0).map(Self)
    }
}

pub fn read(text: &str) -> Result<lab::Document> {
    let mut file: CubeFile = parse(text)?;
    let front = file.front();
    let jobs = file.jobs.into_iter().map(|JobEntry { name, dimension, time, release }| Job {
        name,
        dimension: dimension.0,
        time: time.0,
        release: or(release, Number::ZERO),
    });
    Ok(lab::Document::new(front, Document { dimension: file.dimension.0, jobs: jobs.collect() }))
}

pub fn write(document: &Document, mut entries: Vec<String>) -> String {
    entries.push(entry("dimension", document.dimension.to_string()));
    with_rows(&entries, "jobs", &document.jobs, job)
}

fn job(job: &Job) -> String {
    let mut entries = vec![
        entry("name", string(&job.name)),
        entry("dimension", job.dimension.to_string()),
        entry("time", number(job.time)),
    ];
    entries.extend((job.release != Number::ZERO).then(|| entry("release", number(job.release))));
    object(&entries)
}
