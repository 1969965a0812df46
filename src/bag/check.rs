//! Proves a schedule valid. It shares no code with the heuristics.

use super::problem::{Problem, possible};
use crate::message::{Result, refuse};
use crate::schedule::{Slot, first_overlap};

pub fn check(problem: &Problem, slots: &[Slot]) -> Result<()> {
    let show = |ticks| problem.scale.exact(ticks);
    let mut seen = vec![false; problem.tasks()];
    for slot in slots {
        let (task, machine) = (problem.task_name(slot.task), problem.machine_name(slot.machine));
        let time = problem.times(slot.task)[slot.machine];
        if std::mem::replace(&mut seen[slot.task], true) {
            refuse!("{task} runs twice.");
        }
        if !possible(time) {
            refuse!("{task} cannot run on {machine}.");
        }
        if slot.end - slot.start != time {
            refuse!("{task} takes {} on {machine}, not {}.", show(time), show(slot.end - slot.start));
        }
        if slot.start < problem.ready[slot.machine] {
            refuse!("{task} starts at {}, before {machine} is ready.", show(slot.start));
        }
    }
    if let Some(task) = seen.iter().position(|seen| !seen) {
        refuse!("{} never runs.", problem.task_name(task));
    }
    if let Some((first, second)) = first_overlap(slots) {
        let (first, second, machine) = (
            problem.task_name(first.task),
            problem.task_name(second.task),
            problem.machine_name(first.machine),
        );
        refuse!("{first} and {second} overlap on {machine}.");
    }
    Ok(())
}
