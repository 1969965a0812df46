//! Proves a schedule valid. It shares no code with the heuristics.

use super::problem::{Problem, possible};
use crate::message::{Result, refuse};
use crate::schedule::{Slot, first_overlap};

pub fn check(problem: &Problem, slots: &[Slot]) -> Result<()> {
    let mut seen = vec![false; problem.tasks()];
    for &slot in slots {
        if std::mem::replace(&mut seen[slot.task], true) {
            refuse!("{} runs twice.", problem.task_name(slot.task));
        }
        check_slot(problem, slot)?;
    }
    if let Some(task) = seen.iter().position(|seen| !seen) {
        refuse!("{} never runs.", problem.task_name(task));
    }
    check_apart(problem, slots)
}

pub fn check_slot(problem: &Problem, slot: Slot) -> Result<()> {
    let show = |ticks| problem.scale.exact(ticks);
    let (task, machine) = (problem.task_name(slot.task), problem.machine_name(slot.machine));
    let time = problem.times(slot.task)[slot.machine];
    if !possible(time) {
        refuse!("{task} cannot run on {machine}.");
    }
    if slot.end - slot.start != time {
        refuse!("{task} takes {} on {machine}, not {}.", show(time), show(slot.end - slot.start));
    }
    if slot.start < problem.ready[slot.machine] {
        refuse!("{task} starts at {}, before {machine} is ready.", show(slot.start));
    }
    Ok(())
}

pub fn check_apart(problem: &Problem, slots: &[Slot]) -> Result<()> {
    if let Some((first, second)) = first_overlap(slots) {
        let [one, other] = [first, second].map(|slot| problem.task_name(slot.task));
        refuse!("{one} and {other} overlap on {}.", problem.machine_name(first.machine));
    }
    Ok(())
}
