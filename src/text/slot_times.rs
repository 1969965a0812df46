//! The times and names in another program's schedule, as those of a problem.

use std::collections::BTreeMap;

use super::slots::{Entry, Slots};
use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;

pub const TOO_FINE: &str =
    "The schedule’s times have too fine a common denominator. Round them, or write fractions such as 4/3.";

/// What a float stands for: a tick of the problem, if it misses one only by rounding, and else the simplest fraction.
fn exact(time: f64, per_unit: i64) -> Result<Number> {
    Number::from_float(time)?.not_negative()?;
    let ticks = time * per_unit as f64;
    if (ticks - ticks.round()).abs() <= (1e-6 * per_unit as f64).min(0.01).max(1e-13 * ticks) {
        return Ok(Number::ratio(ticks.round() as i64, per_unit));
    }
    // The convergents of its continued fraction.
    let (mut rest, mut last, mut now) = (time, (0.0, 1.0), (1.0, 0.0));
    loop {
        (last, now) = (now, (rest.floor() * now.0 + last.0, rest.floor() * now.1 + last.1));
        if (now.0 / now.1 - time).abs() <= 1e-14 * time.max(1.0) || now.1 > 1e12 || rest.fract() == 0.0 {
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

/// How many ticks another program's time may be off by, through floats and printing alone.
/// Where the problem's own times were rounded, each task before it adds one.
pub fn slack(ticks: f64, per_unit: f64, rounded_tasks: usize) -> f64 {
    1e-6 * per_unit + 1e-9 * ticks + rounded_tasks as f64
}
