//! What a job waited for.

use std::collections::BTreeMap;

use super::rules::Reserves;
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

/// Completes "held back".
fn held_by(run: &Run, job: usize, time: Ticks) -> String {
    let steps = run.record.starts.partition_point(|start| start.time.start <= time);
    let queue = run.queue(steps, time);
    let head = queue.first().copied().filter(|&head| head != job);
    let runs_into = |other: &usize| {
        (time + 1..time + run.problem.jobs[job].estimate).contains(&run.start_of(*other).time.start)
    };
    let reserved = queue
        .iter()
        .copied()
        .take_while(|&other| other != job)
        .filter(runs_into)
        .map(|other| run.problem.name(other));
    match (run.rule.reserves, head.map(|head| run.problem.name(head))) {
        (Reserves::All, _) => match &reserved.collect::<Vec<_>>()[..] {
            [only] => format!("so as not to delay {only}"),
            [] => "so as not to delay a reservation".into(),
            several => format!("by the reservations of {}", listed(several)),
        },
        (Reserves::Head, Some(head)) => format!("so as not to delay {head}"),
        (Reserves::None, Some(head)) => format!("behind {head}, which was waiting too"),
        (_, None) => "by the schedule’s own choice".into(),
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
