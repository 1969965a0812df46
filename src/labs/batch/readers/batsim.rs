//! Batsim's workloads. Only a delay profile says how long a job runs without a simulated platform.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::base::message::{Result, quoted, refuse};
use crate::labs::batch::file::Count;
use crate::text::json::{Written, as_typed, is_foreign_with, parse};
use crate::text::log::{Log, Logged};

#[derive(Deserialize)]
struct Workload {
    nb_res: Count,
    jobs: Vec<Entry>,
    profiles: BTreeMap<String, Profile>,
}

#[derive(Deserialize)]
#[serde(expecting = "a job: an object with an id, a subtime, res and a profile")]
struct Entry {
    id: Value,
    subtime: Written,
    /// −1 for none.
    walltime: Option<Written>,
    res: Count,
    profile: Value,
}

#[derive(Deserialize)]
struct Profile {
    #[serde(rename = "type")]
    kind: String,
    delay: Option<Written>,
}

pub fn fits(text: &str) -> bool {
    is_foreign_with(text, &["nb_res"])
}

pub fn read(text: &str) -> Result<Log> {
    let Workload { nb_res, jobs, profiles } = parse(text)?;
    let job = |entry: Entry| {
        let name = as_typed(entry.id);
        let profile = as_typed(entry.profile);
        let job = quoted(&name);
        let called = quoted(&profile);
        let time = match profiles.get(&profile) {
            Some(Profile { kind, delay: Some(delay) })
                if ["delay", "DelayProfile"].contains(&kind.as_str()) =>
            {
                delay.0
            }
            Some(Profile { kind, .. }) => {
                refuse!(
                    "Job {job}: its profile {called} is of type {}, with no delay. Only a delay gives a run time.",
                    quoted(kind)
                )
            }
            None => refuse!("Job {job}: the workload has no profile {called}."),
        };
        let estimate = entry.walltime.map(|limit| limit.0).filter(|limit| limit.numerator() > 0);
        Ok(Logged { name, processors: entry.res.0.into(), time, estimate, release: entry.subtime.0 })
    };
    Log::of(nb_res.0.into(), jobs.into_iter().map(job).collect::<Result<_>>()?).without_unknown()
}
