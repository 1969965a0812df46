//! What the colours of a graph's tasks may stand for.

use super::run::GraphRun;
use crate::figure::classes::Classes;
use crate::machines::kinds::{mean_times, types};
use crate::timetable::colouring::Basis;

pub fn classes(run: &GraphRun, critical_path: &[usize], basis: Basis) -> Classes {
    let problem = &run.problem;
    let table = &run.problem.table;
    match basis {
        Basis::TYPE => Classes::of_kinds(&types(table)),
        Basis::PATH => {
            let mut is_on = vec![false; problem.tasks()];
            critical_path.iter().for_each(|&task| is_on[task] = true);
            Classes::of_flags(&is_on, ["on it", "off it"])
        }
        Basis::WAIT => {
            let slot = |task: usize| run.slots_of[task].first().map(|&index| run.slots[index]);
            let wait = |task| {
                let parents = problem.dag.parents(task).iter().filter_map(|parent| slot(parent.task));
                let ready = parents.map(|slot| slot.end).max().unwrap_or(0);
                slot(task).map_or(0.0, |slot| table.scale.float(slot.start - ready))
            };
            Classes::of_waits(&(0..problem.tasks()).map(wait).collect::<Vec<_>>(), &mean_times(table))
        }
        _ => Classes::of_sizes(&mean_times(table)),
    }
}
