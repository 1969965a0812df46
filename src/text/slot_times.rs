//! The times and names in another program's schedule, as those of a problem.

use std::collections::{BTreeMap, BTreeSet};

use super::slots::{Entry, Slots};
use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::base::ordering::OrderBy;
use crate::base::time::{Scale, Ticks};

pub const TOO_FINE: &str =
    "The schedule’s times have too fine a common denominator. Round them, or write fractions such as 4/3.";

/// What a float stands for: a tick of the problem, if it misses one only by rounding, and else the simplest fraction.
fn exact(time: f64, per_unit: i64) -> Result<Number> {
    Number::from_float(time)?.not_negative()?;
    let ticks = time * per_unit as f64;
    if (ticks - ticks.round()).abs() <= (1e-6 * per_unit as f64).min(0.01).max(1e-13 * ticks)
        && ticks < Ticks::MAX as f64
    {
        return Ok(Number::ratio(ticks.round() as i64, per_unit));
    }
    // The convergents of its continued fraction.
    let mut rest = time;
    let mut last = (0.0, 1.0);
    let mut now = (1.0, 0.0);
    loop {
        (last, now) = (now, (rest.floor() * now.0 + last.0, rest.floor() * now.1 + last.1));
        if (now.0 / now.1 - time).abs() <= 1e-14 * time || now.1 > 1e17 || rest.fract() == 0.0 {
            return Ok(Number::ratio(now.0 as i64, now.1 as i64));
        }
        rest = 1.0 / rest.fract();
    }
}

pub fn exact_times(slots: &Slots, per_unit: i64) -> Result<Vec<[Number; 2]>> {
    let both = |entry: &Entry| {
        let [Some(start), Some(end)] = entry.times else {
            refuse!("{}: {} needs a start and an end.", entry.place, quoted(&entry.task))
        };
        let times = [start, end];
        // A start that was worked out from an end and a duration may lie a hair below 0.
        let times = if start < 0.0 && -start <= 1e-13 * end { [0.0, end] } else { times };
        let [start, end] = times.map(|time| exact(time, per_unit).map_err(|error| error.at(&entry.place)));
        if times[1] < times[0] {
            refuse!("{}: {} ends before it starts.", entry.place, quoted(&entry.task));
        }
        Ok([start?, end?])
    };
    slots.entries.iter().map(both).collect()
}

pub fn by_name<'a>(names: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, usize> {
    names.map(String::as_str).zip(0..).collect()
}

pub fn task_of(entry: &Entry, tasks: &BTreeMap<&str, usize>) -> Result<usize> {
    let missing = || Error::new(format!("{}: the problem has no task {}.", entry.place, quoted(&entry.task)));
    tasks.get(entry.task.as_str()).copied().ok_or_else(missing)
}

/// How far another program's times may be off through floats and printing alone.
#[derive(Clone, Copy)]
pub struct Tolerance {
    scale: Scale,
    /// Whether each task may add an error of its own, as it does where times have more than six decimals.
    adds_up: bool,
    mean_task: f64,
}

impl Tolerance {
    /// `work` is the sum of the tasks' least times.
    pub fn new(scale: Scale, is_rounded: bool, work: Ticks, tasks: usize) -> Self {
        let adds_up = is_rounded || scale.is_finer_than_a_millionth();
        Self { scale, adds_up, mean_task: work as f64 / tasks.max(1) as f64 }
    }

    /// For the same problem, counted in other ticks.
    pub fn in_ticks_of(self, scale: Scale) -> Self {
        let mean_task = self.mean_task * scale.per_unit() as f64 / self.scale.per_unit() as f64;
        Self { scale, mean_task, ..self }
    }

    /// In ticks, at a time that so many tasks have led up to. Whatever the unit, it stays far below a task's length.
    pub fn at(self, ticks: f64, tasks_before: usize) -> f64 {
        let errors = if self.adds_up { tasks_before + 2 } else { 1 };
        let printing = 1e-6 * self.scale.per_unit() as f64 * errors as f64 + 1e-9 * ticks;
        printing.min(1e-3 * self.mean_task)
    }

    /// Refuses a slot whose duration is not the time from its start to its end.
    pub fn check_durations(self, slots: &Slots) -> Result<()> {
        let per_unit = self.scale.per_unit() as f64;
        for Entry { place, task, times, duration, .. } in &slots.entries {
            if let ([Some(start), Some(end)], Some(duration)) = (times, duration)
                && (end - start - duration).abs() * per_unit > 2.0 * self.at(end * per_unit, 0)
            {
                refuse!(
                    "{place}: {} runs from {start} to {end}, but its duration is {duration}.",
                    quoted(task)
                );
            }
        }
        Ok(())
    }

    /// For jobs that each run in one piece. A job keeps its own length, and starts at its arrival or at another
    /// job's end if it starts that close to one. `job` gives an entry's length and arrival.
    pub fn settled(self, slots: &Slots, job: impl Fn(&Entry) -> Option<[Ticks; 2]>) -> Vec<[Number; 2]> {
        let per_unit = self.scale.per_unit();
        let mut order: Vec<usize> = (0..slots.entries.len()).collect();
        order.order_by(|&at| slots.entries[at].times);
        let mut times = vec![[Number::ZERO; 2]; order.len()];
        let mut ends = BTreeSet::new();
        for (done, at) in order.into_iter().enumerate() {
            let [start, end] = slots.entries[at].times.map(|time| time.unwrap_or(0.0) * per_unit as f64);
            let slack = self.at(end, done);
            let is_near = |&time: &Ticks| (time as f64 - start).abs() <= slack;
            let [length, arrival] = job(&slots.entries[at]).unwrap_or_default();
            let last_end = ends.range(..=(start + slack) as Ticks).next_back().copied();
            let first =
                last_end.into_iter().chain([arrival]).filter(is_near).max().unwrap_or(start.round() as Ticks);
            let has_its_length = (end - start - length as f64).abs() <= slack;
            let last = if has_its_length { first.saturating_add(length) } else { end.round() as Ticks };
            ends.insert(last);
            times[at] = [first, last].map(|ticks| Number::ratio(ticks, per_unit));
        }
        times
    }
}
