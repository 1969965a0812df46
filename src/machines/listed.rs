//! Slots on machines, as a run lists them.

use super::problem::Problem;
use crate::base::slot::Slot;
use crate::lab::Placement;

pub fn placements<'a>(table: &'a Problem, slots: &[Slot]) -> Vec<Placement<'a>> {
    let placements = slots.iter().map(|slot| Placement {
        task: table.task_name(slot.task),
        machine: slot.machine,
        subcube: None,
        processors: Vec::new(),
        start: table.scale.float(slot.start),
        end: table.scale.float(slot.end),
    });
    placements.collect()
}

/// With a header.
#[cfg(feature = "cli")]
pub fn rows(table: &Problem, slots: &[Slot]) -> Vec<Vec<String>> {
    let rows = slots.iter().map(|slot| {
        let (task, machine) = (table.task_name(slot.task), table.machine_name(slot.machine));
        vec![task.into(), machine.into(), table.scale.exact(slot.start), table.scale.exact(slot.end)]
    });
    crate::lab::report::with_header(&["Task", "Machine", "Start", "End"], rows)
}

/// In a form that is good only for comparing.
pub fn told(table: &Problem, slots: &[Slot]) -> String {
    slots
        .iter()
        .map(|slot| format!("{} {} {};", slot.task, slot.machine, table.scale.exact(slot.start)))
        .collect()
}
