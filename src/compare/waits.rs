//! Who gains and who pays: the jobs' waits in several runs, by their size.

use serde::Serialize;

use crate::base::message::{counted, printable};
use crate::base::time::significant;
use crate::lab::timetable::Wait;

const MOST_CLASSES: u32 = 6;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct WaitsBySize {
    /// They run from the narrowest jobs up. A class without a job is left out.
    pub classes: Vec<SizeClass>,
    /// For each run but the first, a sentence says how the first's jobs fare against its.
    pub changes: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct SizeClass {
    pub name: String,
    pub jobs: usize,
    /// Each run's mean wait, as text and as a share of the longest in any class.
    pub waits: Vec<(String, f64)>,
}

/// A job that is preempted may start sooner and still wait longer, so this speaks of waits alone.
fn change_in_waits([other, own]: [&str; 2], before: &[Wait], after: &[Wait]) -> String {
    let count = |has: fn(f64, f64) -> bool| {
        counted(before.iter().zip(after).filter(|(old, new)| has(old.time, new.time)).count(), "job")
    };
    let shorter = count(|old, new| new < old);
    let longer = count(|old, new| new > old);
    format!("Against {other}, {own} shortens the wait of {shorter}, and lengthens the wait of {longer}.")
}

fn change(labels: [&str; 2], before: &[Wait], after: &[Wait]) -> String {
    let losses: Vec<_> = before.iter().zip(after).map(|(old, new)| (new.time - old.time, new.job)).collect();
    let count = |has: fn(f64) -> bool| losses.iter().filter(|loss| has(loss.0)).count();
    let sooner = count(|loss| loss < 0.0);
    let later = count(|loss| loss > 0.0);
    let [other, own] = labels;
    let gains = if sooner == 0 { "no job".into() } else { counted(sooner, "job") };
    let head = format!("Against {other}, {own} starts {gains} sooner and");
    match losses.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some(&(loss, job)) if later > 0 => {
            let most = if later > 1 { " pays most: it" } else { "" };
            format!("{head} {later} later. {}{most} waits {} longer.", printable(job), significant(loss, 4))
        }
        _ if sooner > 0 => format!("{head} none later."),
        _ => format!("{own} starts every job when {other} does."),
    }
}

impl WaitsBySize {
    /// Returns `None` unless every run has its waits, and there is a job.
    pub fn of(labels: &[String], runs: &[std::sync::Arc<dyn crate::lab::Run>]) -> Option<Self> {
        let all: Vec<_> =
            runs.iter().map(|run| run.schedule()?.timetable().waits()).collect::<Option<_>>()?;
        let sizes: Vec<_> = all.first()?.iter().map(|wait| wait.processors).collect();
        // Serial jobs are a class of their own, and the others go by powers of two.
        let power = |size: u32| size.next_power_of_two().ilog2();
        let stride = power(*sizes.iter().max()?).div_ceil(MOST_CLASSES - 1).max(1);
        let mut classes = Vec::new();
        let mut longest = f64::MIN_POSITIVE;
        for class in 0..MOST_CLASSES {
            let jobs: Vec<_> =
                (0..sizes.len()).filter(|&job| power(sizes[job]).div_ceil(stride) == class).collect();
            let own = || jobs.iter().map(|&job| sizes[job]);
            let Some((least, most)) = own().min().zip(own().max()) else { continue };
            let means = all
                .iter()
                .map(|waits| jobs.iter().map(|&job| waits[job].time).sum::<f64>() / jobs.len() as f64);
            let waits: Vec<_> = means.map(|mean| (significant(mean, 3), mean)).collect();
            longest = waits.iter().fold(longest, |longest, wait| longest.max(wait.1));
            let name = if least == most { least.to_string() } else { format!("{least} to {most}") };
            classes.push(SizeClass { name, jobs: jobs.len(), waits });
        }
        classes.iter_mut().flat_map(|class| &mut class.waits).for_each(|wait| wait.1 /= longest);
        let is_preempted = runs.iter().any(|run| run.placements().len() > sizes.len());
        let tell = if is_preempted { change_in_waits } else { change };
        let changes = (1..all.len()).map(|at| tell([&labels[at], &labels[0]], &all[at], &all[0]));
        Some(Self { classes, changes: changes.collect() })
    }
}
