//! Another program's schedule, as slots on machines.

use super::problem::Problem;
use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::base::slot::Slot;
use crate::base::time::Scale;
use crate::text::slot_times::{TOO_FINE, by_name, exact_times, task_of};
use crate::text::slots::{Entry, Seat, Slots};

/// With a scale that counts them as well as the problem's own.
pub fn times(slots: &Slots, own: Scale) -> Result<(Vec<[Number; 2]>, Scale)> {
    let times = exact_times(slots, own.per_unit())?;
    let scale = Scale::common(times.iter().flatten().copied()).and_then(|scale| own.shared_with(scale));
    Ok((times, scale.ok_or_else(|| Error::new(TOO_FINE))?))
}

pub fn on_machines(table: &Problem, slots: &Slots, times: &[[Number; 2]]) -> Result<Vec<Slot>> {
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
