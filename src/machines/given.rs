//! Another program's schedule, as slots on machines.

use std::collections::VecDeque;
use std::sync::Arc;

use super::problem::{Problem, possible};
use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::base::time::{LONGEST, Scale, Ticks};
use crate::text::slot_times::{by_name, exact_times, slack, task_of};
use crate::text::slots::{Entry, Seat, Slots};

/// Given the slots so far: when a task's inputs are on a machine. `None` while it waits for a task that is not placed.
pub type Inputs<'a> = Box<dyn FnMut(&[Slot], usize, usize) -> Option<Ticks> + 'a>;

pub trait Judged: Sized {
    fn table(&self) -> &Problem;

    /// The same problem, in ticks that also count this scale's.
    fn finer(&self, scale: Scale) -> Result<Self>;

    fn inputs(&self) -> Inputs<'_>;

    fn check_slots(&self, slots: &[Slot]) -> Result<()>;
}

/// The times are taken as they stand if that is valid. Otherwise those that are missing, or off by a hair, are worked out.
pub fn judge<P: Judged>(problem: Arc<P>, slots: &Slots) -> Result<(Arc<P>, Vec<Slot>)> {
    let (seats, own) = (seats(problem.table(), slots)?, problem.table().scale);
    let scaled = |scale| if scale == own { Ok(problem.clone()) } else { problem.finer(scale).map(Arc::new) };
    let mut fault = None;
    if slots.entries.iter().all(|entry| entry.times.iter().all(Option::is_some)) {
        let times = exact_times(slots, own.per_unit())?;
        if let Some(scale) =
            Scale::common(times.iter().flatten().copied()).and_then(|scale| own.shared_with(scale))
        {
            let problem = scaled(scale)?;
            let ticks = |time| problem.table().scale.ticks(time);
            let slot = |(&(task, machine), &[start, end]): (&(usize, usize), &[Number; 2])| {
                Ok(Slot { task, machine, start: ticks(start)?, end: ticks(end)? })
            };
            let exact = seats.iter().zip(&times).map(slot).collect::<Result<Vec<_>>>()?;
            match problem.check_slots(&exact) {
                Ok(()) => return Ok((problem, exact)),
                Err(error) => fault = Some(error),
            }
        }
    }
    let has_times = slots.entries.iter().any(|entry| entry.times != [None; 2]);
    let problem = scaled(if has_times { own.finest_multiple() } else { own })?;
    let settled =
        settle(&*problem, slots, &seats).and_then(|slots| problem.check_slots(&slots).map(|()| slots));
    Ok((problem, settled.map_err(|error| fault.unwrap_or(error))?))
}

/// Each entry's task and machine.
fn seats(table: &Problem, slots: &Slots) -> Result<Vec<(usize, usize)>> {
    let tasks = by_name(table.document.tasks.iter().map(|task| &task.name));
    let machines = by_name(table.document.machines.iter().map(|machine| &machine.name));
    let seat = |entry: &Entry| {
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
        Ok((task_of(entry, &tasks)?, machine))
    };
    slots.entries.iter().map(seat).collect()
}

/// Each machine takes its tasks by their starts, or else in the order listed.
fn settle(problem: &impl Judged, slots: &Slots, seats: &[(usize, usize)]) -> Result<Vec<Slot>> {
    let (table, mut inputs) = (problem.table(), problem.inputs());
    let per_unit = table.scale.per_unit() as f64;
    let mut order: Vec<usize> = (0..seats.len()).collect();
    order.order_by(|&at| slots.entries[at].times);
    let mut queues = vec![VecDeque::new(); table.machines()];
    order.into_iter().for_each(|at| queues[seats[at].1].push_back(at));
    let (mut free, mut placed) = (table.ready.clone(), Vec::new());
    while placed.len() < seats.len() {
        let before = placed.len();
        for (machine, queue) in queues.iter_mut().enumerate() {
            while let Some((at, inputs_in)) =
                queue.front().and_then(|&at| Some((at, inputs(&placed, seats[at].0, machine)?)))
            {
                let (entry, task) = (&slots.entries[at], seats[at].0);
                let (earliest, time) = (free[machine].max(inputs_in), table.times(task)[machine]);
                if !possible(time) {
                    refuse!("{} cannot run on {}.", table.task_name(task), table.machine_name(machine));
                }
                let [start, end] = entry.times.map(|time| time.map(|time| time * per_unit));
                let start = start.or(end.map(|end| end - time as f64));
                let near = |given: Option<f64>, exact: Ticks| {
                    let is_off = |given: &f64| {
                        (given - exact as f64).abs()
                            > slack(*given, per_unit, if table.rounded { placed.len() + 1 } else { 0 })
                    };
                    Some(given.filter(is_off).map_or(exact, |given| given.round() as Ticks))
                        .filter(|time| (0..=LONGEST).contains(time))
                        .ok_or_else(|| {
                            Error::new(format!("{}: the time is negative or too large.", entry.place))
                        })
                };
                let start = near(start, earliest)?;
                free[machine] = near(end, start + time)?;
                placed.push(Slot { task, machine, start, end: free[machine] });
                queue.pop_front();
            }
        }
        if let Some(&stuck) = queues.iter().flatten().next().filter(|_| placed.len() == before) {
            refuse!(
                "{}: {} waits for a task that is missing, or that stands behind it in some machine’s order.",
                slots.entries[stuck].place,
                table.task_name(seats[stuck].0)
            );
        }
    }
    Ok(placed)
}
