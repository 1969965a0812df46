//! What a job waited for.

use std::collections::BTreeMap;

use super::rules::Reserves;
use super::rules::conservative_causes::reservations_in_the_way;
use super::run::BatchRun;
use crate::base::explanation::{Sentence, listed, plain, say, strong};
use crate::base::ordering::OrderBy;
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

pub fn waited(run: &BatchRun, job: usize) -> Waited {
    let own = run.problem.jobs[job];
    let until = run.start_of(job).time.start;
    let mut changes = BTreeMap::from([(own.release, 0_i64), (until, 0)]);
    for other in
        run.record.starts.iter().filter(|other| other.time.start < until && other.time.end > own.release)
    {
        let size = i64::from(run.problem.jobs[other.job].size);
        *changes.entry(other.time.start.max(own.release)).or_default() += size;
        *changes.entry(other.time.end.min(until)).or_default() -= size;
    }
    let mut idle = i64::from(run.problem.processors);
    let mut waited = Waited { for_processors: 0, held: 0, first_held: None };
    for ((&from, change), &to) in changes.iter().zip(changes.keys().skip(1)) {
        idle -= change;
        if idle < i64::from(own.size) {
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

pub fn hold(run: &BatchRun, job: usize, time: Ticks) -> Hold {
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
fn held_by(run: &BatchRun, job: usize, time: Ticks) -> String {
    match hold(run, job, time) {
        Hold::Reservations(jobs) => {
            let names: Vec<_> = jobs.into_iter().map(|job| run.problem.name(job)).collect();
            format!("by the reservation{} of {}", if names.len() == 1 { "" } else { "s" }, listed(&names))
        }
        Hold::Behind(head) => format!("behind {}, which was waiting too", run.problem.name(head)),
        Hold::Unexplained => "by the schedule’s own choice".into(),
    }
}

/// Says what the job waits for, once so many steps are made.
pub fn sentence(run: &BatchRun, job: usize, steps: usize) -> Sentence {
    let mut sentence = before_first_start(run, job, steps);
    let preemptions = run.pieces_of(job).len() - 1;
    if preemptions > 0 {
        let problem = &run.problem;
        let how_often = match preemptions {
            1 => "once".into(),
            2 => "twice".into(),
            _ => format!("{preemptions} times"),
        };
        let phrases = [
            plain(how_often),
            strong(problem.duration(run.wait_of(job))),
            strong(problem.scale.show(run.end_of(job))),
        ];
        sentence.0.extend(say(" It is preempted {}, so it waits {} in all, and ends at time {}.", phrases).0);
    }
    sentence
}

fn before_first_start(run: &BatchRun, job: usize, steps: usize) -> Sentence {
    let problem = &run.problem;
    let own = problem.jobs[job];
    let start = run.start_of(job).time.start;
    let name = strong(problem.name(job));
    let time = |ticks| strong(problem.scale.show(ticks));
    let has_started = run.step_of(job) <= steps;
    if start == own.release {
        let verb = plain(if has_started { "starts" } else { "will start" });
        return say("{} {} as soon as it arrives, at time {}.", [name, verb, time(start)]);
    }
    let Waited { for_processors, held, first_held } = waited(run, job);
    let why = match first_held.map(|first| held_by(run, job, first)) {
        None if own.size == 1 => "No processor is idle in all that time".into(),
        None => format!("It needs {} processors, and fewer are idle in all that time", own.size),
        Some(held_by) if for_processors == 0 => format!("It would fit, but it is held back {held_by}"),
        Some(held_by) => format!(
            "For {}, too few processors are idle. For {} it would fit, but it is held back, at first {held_by}",
            problem.duration(for_processors),
            problem.duration(held)
        ),
    };
    let verb = plain(if has_started { "waits" } else { "will wait" });
    let wait = strong(problem.duration(start - own.release));
    let mut sentence = say(
        "{} {} {}, from time {} to time {}. {}.",
        [name, verb, wait, time(own.release), time(start), plain(why)],
    );
    let passes =
        |&other: &usize| problem.jobs[other].release > own.release && run.step_of(other) < run.step_of(job);
    let mut passing: Vec<_> = (0..problem.jobs.len()).filter(passes).collect();
    passing.order_by(|&other| run.step_of(other));
    let names: Vec<_> = passing.into_iter().map(|other| problem.name(other)).collect();
    let verbs = if names.len() == 1 { "arrives later, and passes" } else { "arrive later, and pass" };
    sentence.0.extend((!names.is_empty()).then(|| plain(format!(" {} {verbs} it.", listed(&names)))));
    sentence
}
