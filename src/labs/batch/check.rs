//! Proves a batch schedule valid. It shares no code with the rules.

use super::problem::Problem;
use super::run::Start;
use crate::base::message::{Result, counted, refuse};
use crate::base::stretches::first_clash;

pub fn check(problem: &Problem, starts: &[Start]) -> Result<()> {
    let (mut has_run, show) = (vec![false; problem.jobs.len()], |ticks| problem.scale.show(ticks));
    for Start { job, time, seats } in starts {
        let (name, own) = (problem.name(*job), problem.jobs[*job]);
        if std::mem::replace(&mut has_run[*job], true) {
            refuse!("{name} runs twice.");
        }
        if time.start < own.release {
            refuse!("{name} starts at {}, before it arrives at {}.", show(time.start), show(own.release));
        }
        if time.end - time.start != own.time.min(own.estimate) {
            let (length, due) = (show(time.end - time.start), show(own.time.min(own.estimate)));
            let why = if own.estimate < own.time { "it is killed at its estimate of" } else { "its time is" };
            refuse!("{name} runs for {length}, and {why} {due}.");
        }
        if let Some(beyond) = seats.iter().find(|stretch| stretch.end > problem.processors) {
            refuse!(
                "{name} is on processor {}, and they go from 0 to {}.",
                beyond.end - 1,
                problem.processors - 1
            );
        }
        let count: usize = seats.iter().map(|stretch| stretch.len()).sum();
        if count != own.size as usize {
            refuse!("{name} is on {}, and needs {}.", counted(count, "processor"), own.size);
        }
    }
    if let Some(job) = has_run.iter().position(|has_run| !has_run) {
        refuse!("{} never runs.", problem.name(job));
    }
    let spans: Vec<_> = starts.iter().map(|start| start.time.start.into()..start.time.end.into()).collect();
    match first_clash(&spans, &|at| starts[at].seats.clone())
        .map(|pair| pair.map(|at| problem.name(starts[at].job)))
    {
        Some([one, other]) if one == other => refuse!("{one} has a processor twice."),
        Some([one, other]) => refuse!("{one} and {other} share a processor."),
        None => Ok(()),
    }
}
