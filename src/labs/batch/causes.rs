//! What a job waited for.

use std::collections::BTreeMap;

use super::rules::Reserves;
use super::rules::conservative_causes::reservations_in_the_way;
use super::run::Run;
use crate::base::explanation::{Sentence, listed, plain, say, strong};
use crate::base::message::counted;
use crate::base::time::Ticks;

/// A job's wait, by its two causes.
#[derive(Debug, PartialEq)]
pub struct Waited {
    /// While too few processors were idle.
    pub for_processors: Ticks,
    /// While it would have fitted, and the first such instant.
    pub held: Ticks,
    pub first_held: Option<Ticks>,
}

pub fn waited(run: &Run, job: usize) -> Waited {
    let (own, until) = (run.problem.jobs[job], run.start_of(job).time.start);
    let mut changes = BTreeMap::from([(own.release, 0_i64), (until, 0)]);
    for other in
        run.record.starts.iter().filter(|other| other.time.start < until && other.time.end > own.release)
    {
        let size = i64::from(run.problem.jobs[other.job].size);
        *changes.entry(other.time.start.max(own.release)).or_default() += size;
        *changes.entry(other.time.end.min(until)).or_default() -= size;
    }
    let (mut idle, mut waited) =
        (i64::from(run.problem.processors), Waited { for_processors: 0, held: 0, first_held: None });
    for ((&from, change), &to) in changes.iter().zip(changes.keys().skip(1)) {
        idle -= change;
        if idle < own.size.into() {
            waited.for_processors += to - from;
        } else {
            waited.held += to - from;
            waited.first_held.get_or_insert(from);
        }
    }
    waited
}

/// Why a job that fits does not start.
#[derive(Debug, PartialEq)]
pub enum Hold {
    /// It would take processors that are reserved for these jobs.
    Reservations(Vec<usize>),
    /// The rule starts no job while this one is first in the queue.
    Behind(usize),
    /// Nothing in the problem or the queue holds it.
    Unexplained,
}

pub fn hold(run: &Run, job: usize, time: Ticks) -> Hold {
    let steps = run.record.starts.partition_point(|start| start.time.start <= time);
    let head = run.queue(steps, time).first().copied().filter(|&head| head != job);
    match (run.rule.reserves, head) {
        (Reserves::All, _) => Hold::Reservations(reservations_in_the_way(run, job, time)),
        (Reserves::Head, Some(head)) => Hold::Reservations(vec![head]),
        (Reserves::None, Some(head)) if !run.is_given() => Hold::Behind(head),
        _ => Hold::Unexplained,
    }
}

/// Completes "held back".
fn held_by(run: &Run, job: usize, time: Ticks) -> String {
    match hold(run, job, time) {
        Hold::Reservations(jobs) => {
            let names: Vec<_> = jobs.into_iter().map(|job| run.problem.name(job)).collect();
            format!("by the reservation{} of {}", if names.len() == 1 { "" } else { "s" }, listed(&names))
        }
        Hold::Behind(head) => format!("behind {}, which was waiting too", run.problem.name(head)),
        Hold::Unexplained => "by the schedule’s own choice".into(),
    }
}

/// `steps` have been made.
pub fn sentence(run: &Run, job: usize, steps: usize) -> Sentence {
    let (problem, own, start) = (&run.problem, run.problem.jobs[job], run.start_of(job).time.start);
    let (name, time) = (strong(problem.name(job)), |ticks| strong(problem.scale.show(ticks)));
    let has_started = run.step_of(job) <= steps;
    if start == own.release {
        return say(
            "{} {} the moment it arrives, at {}.",
            [name, plain(if has_started { "starts" } else { "will start" }), time(start)],
        );
    }
    let Waited { for_processors, held, first_held } = waited(run, job);
    let (needs, show) = (counted(own.size as usize, "processor"), |ticks| problem.scale.show(ticks));
    let why = match first_held.map(|first| held_by(run, job, first)) {
        None => format!("It needs {needs}, and all that time fewer are idle"),
        Some(held_by) if for_processors == 0 => format!("It would fit, but is held back {held_by}"),
        Some(held_by) => format!(
            "For {} of that, too few processors are idle. For {} it would fit, but is held back, at first {held_by}",
            show(for_processors),
            show(held)
        ),
    };
    let verb = plain(if has_started { "waits" } else { "will wait" });
    let mut sentence = say(
        "{} {} {}, from {} to {}. {}.",
        [name, verb, time(start - own.release), time(own.release), time(start), plain(why)],
    );
    let between = &run.record.starts[..run.step_of(job) - 1];
    let passed = between.iter().filter(|other| problem.jobs[other.job].release > own.release);
    let passed: Vec<_> = passed.map(|other| problem.name(other.job)).collect();
    let verbs = if passed.len() == 1 { "arrives later, and passes" } else { "arrive later, and pass" };
    sentence.0.extend((!passed.is_empty()).then(|| plain(format!(" {} {verbs} it.", listed(&passed)))));
    sentence
}
