//! Judges a schedule that another program made, and turns it into a run like ours.

use crate::ordering::OrderBy;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_integer::Integer;

use crate::cube::method::Model;
use crate::cube::schedule::{Piece, Schedule, Unit};
use crate::cube::subcube::Subcube;
use crate::formats::slots::{Entry, Seat, Slots};
use crate::lab::{Problem, Run};
use crate::message::{Error, Result, quoted, refuse};
use crate::number::Number;
use crate::parameter::Given;
use crate::schedule::Slot;
use crate::time::Scale;
use crate::{bag, catalog, cube, graph};

const TOO_FINE: &str =
    "The schedule’s times have too fine a common denominator. Round them, or write fractions such as 4/3.";

/// The error says what is wrong with the schedule.
pub fn judge(problem: &Problem, slots: &Slots) -> Result<Run> {
    let run = match problem {
        Problem::Bag(own) => {
            let (times, scale) = times(slots, own.scale)?;
            let own = if scale == own.scale {
                own.clone()
            } else {
                bag::problem::Problem::also_counting(own.document.clone(), Some(scale))?.into()
            };
            let slots = on_machines(&own, slots, &times)?;
            bag::check::check(&own, &slots)?;
            Problem::Bag(own).given(slots)
        }
        Problem::Graph(own) => {
            let (times, scale) = times(slots, own.table.scale)?;
            let own = if scale == own.table.scale {
                own.clone()
            } else {
                graph::problem::Problem::also_counting(own.document.clone(), scale)?.into()
            };
            let slots = on_machines(&own.table, slots, &times)?;
            graph::check::check(&own, &slots)?;
            Problem::Graph(own).given(slots)
        }
        Problem::Cube(own) => on_cube(own, slots)?,
        Problem::Balance(_) => refuse!("A load-balancing problem has no fixed schedule to check."),
    };
    Ok(run)
}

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

fn exact_times(slots: &Slots, per_unit: i64) -> Result<Vec<[Number; 2]>> {
    let both = |entry: &Entry| {
        let [start, end] =
            entry.times.map(|time| exact(time, per_unit).map_err(|error| error.at(&entry.place)));
        if entry.times[1] < entry.times[0] {
            refuse!("{}: {} ends before it starts.", entry.place, quoted(&entry.task));
        }
        Ok([start?, end?])
    };
    slots.entries.iter().map(both).collect()
}

/// With a scale that counts them as well as the problem's own.
fn times(slots: &Slots, own: Scale) -> Result<(Vec<[Number; 2]>, Scale)> {
    let times = exact_times(slots, own.per_unit())?;
    let scale = Scale::common(times.iter().flatten().copied()).and_then(|scale| own.shared_with(scale));
    Ok((times, scale.ok_or_else(|| Error::new(TOO_FINE))?))
}

fn by_name<'a>(names: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, usize> {
    names.map(String::as_str).zip(0..).collect()
}

fn task_of(entry: &Entry, tasks: &BTreeMap<&str, usize>) -> Result<usize> {
    let missing = || Error::new(format!("{}: the problem has no task {}.", entry.place, quoted(&entry.task)));
    tasks.get(entry.task.as_str()).copied().ok_or_else(missing)
}

fn on_machines(table: &bag::problem::Problem, slots: &Slots, times: &[[Number; 2]]) -> Result<Vec<Slot>> {
    let tasks = by_name(table.document.tasks.iter().map(|task| &task.name));
    let machines = by_name(table.document.machines.iter().map(|machine| &machine.name));
    let slot = |(entry, &[start, end]): (&Entry, &[Number; 2])| {
        let (machine, text) = match &entry.seat {
            Seat::Index(index) => (usize::try_from(*index).ok(), index.to_string()),
            Seat::Text(text) => (machines.get(text.as_str()).copied().or(text.parse().ok()), text.clone()),
        };
        let Some(machine) = machine.filter(|&machine| machine < table.machines()) else {
            refuse!(
                "{}: there is no machine {}. Give its name, or its number from 0 to {}.",
                entry.place,
                quoted(&text),
                table.machines() - 1
            );
        };
        Ok(Slot {
            task: task_of(entry, &tasks)?,
            machine,
            start: table.scale.ticks(start)?,
            end: table.scale.ticks(end)?,
        })
    };
    slots.entries.iter().zip(times).map(slot).collect()
}

fn on_cube(problem: &Arc<cube::problem::Problem>, slots: &Slots) -> Result<Run> {
    let times = exact_times(slots, problem.unit.0 as i64)?;
    let finer =
        |unit: i128, time: &Number| Some(unit.lcm(&time.denominator().into())).filter(|&unit| unit < 1 << 42);
    let unit = times.iter().flatten().try_fold(problem.unit.0, finer).ok_or_else(|| Error::new(TOO_FINE))?;
    let jobs = by_name(problem.document.jobs.iter().map(|job| &job.name));
    let piece = |(entry, times): (&Entry, &[Number; 2])| {
        let subcube = if let Seat::Text(text) = &entry.seat {
            Subcube::from_pattern(text, problem.dimension)
        } else {
            None
        };
        let Some(subcube) = subcube else {
            refuse!(
                "{}: a subcube is written as text of {} symbols, each 0, 1 or *.",
                entry.place,
                problem.dimension
            );
        };
        let [start, end] = times.map(|time| (time.to_fraction() * unit).to_integer());
        Ok(Piece { job: task_of(entry, &jobs)?, subcube, start, end })
    };
    let mut pieces = slots.entries.iter().zip(&times).map(piece).collect::<Result<Vec<_>>>()?;
    pieces.order_by(|piece| (piece.job, piece.start));
    let schedule = Schedule { unit: Unit(unit), pieces };
    // Our own algorithms' schedules are judged by their own rules, some of which ignore arrivals.
    let named = slots.algorithm.as_ref().and_then(|id| catalog::method_with(id, &Given::new()).ok());
    let model = match named {
        Some((method, _)) => method.model,
        None if problem.has_releases() => Model::Arriving,
        None if schedule.preemptions() > 0 => Model::Preemptive,
        None => Model::Unbroken,
    };
    cube::check::check(problem, &schedule, model)?;
    Ok(Run::Cube(cube::run::Run::given(problem.clone(), schedule, model)))
}
