//! A checked problem, with its times in ticks.

use std::sync::Arc;

use super::document::{Document, Work};
use crate::message::{Error, Result, counted, quoted, refuse};
use crate::time::{LONGEST, Scale, Ticks, overflow};
use crate::{limits, names};

/// The run time of a task where it cannot run. It loses every comparison, which keeps the inner loops
/// free of branches, and a real time can be added to it without overflow.
pub const NEVER: Ticks = 4 * LONGEST;

/// Whether a time, or a time with others added, is that of a machine that can run the task.
pub fn possible(time: Ticks) -> bool {
    time < NEVER
}

#[derive(Debug)]
pub struct Problem {
    pub document: Arc<Document>,
    pub scale: Scale,
    /// True where the document's times were too fine to keep exactly.
    pub rounded: bool,
    /// When each machine is first free. There is at least one machine.
    pub ready: Vec<Ticks>,
    /// Row by row. Every row has a possible time, and no schedule is longer than `LONGEST`.
    times: Vec<Ticks>,
}

impl Problem {
    pub fn new(document: Arc<Document>) -> Result<Self> {
        check_shape(&document)?;
        let (tasks, machines) = (document.tasks.len(), document.machines.len());
        let row = |task| (0..machines).map(move |machine| (task, machine));
        // A time that cannot be worked out is reported below, with its place.
        let given =
            (0..tasks).flat_map(row).filter_map(|(task, machine)| document.time(task, machine).ok()?);
        let exact = Scale::common(given.chain(document.machines.iter().map(|machine| machine.ready)));
        let scale = exact.unwrap_or(Scale::FINEST);

        let ready = document.machines.iter().map(|machine| {
            let ticks = machine.ready.not_negative().and_then(|ready| scale.ticks(ready));
            ticks.map_err(|error| error.at(format!("The ready time of {}", quoted(&machine.name))))
        });
        let ready = ready.collect::<Result<Vec<_>>>()?;

        let mut times = Vec::with_capacity(tasks * machines);
        for (task, machine) in (0..tasks).flat_map(row) {
            let ticks = document
                .time(task, machine)
                .and_then(|time| time.map_or(Ok(NEVER), |time| scale.ticks(time.not_negative()?)));
            times.push(ticks.map_err(|error| at_cell(error, &document, task, machine))?);
        }
        let problem = Self { document, scale, rounded: exact.is_none(), ready, times };
        problem.check_rows()?;
        Ok(problem)
    }

    fn check_rows(&self) -> Result<()> {
        let mut longest_schedule = self.ready.iter().copied().max().unwrap_or(0);
        for task in 0..self.tasks() {
            let Some(slowest) = self.times(task).iter().filter(|&&time| possible(time)).max() else {
                refuse!("Task {} cannot run on any machine.", quoted(self.task_name(task)));
            };
            longest_schedule += slowest;
            if longest_schedule > LONGEST {
                return Err(overflow());
            }
        }
        Ok(())
    }

    pub fn tasks(&self) -> usize {
        self.document.tasks.len()
    }

    pub fn machines(&self) -> usize {
        self.ready.len()
    }

    /// The task's run time on each machine, [`NEVER`] where it cannot run.
    pub fn times(&self, task: usize) -> &[Ticks] {
        &self.times[task * self.machines()..][..self.machines()]
    }

    pub fn least_time(&self, task: usize) -> Ticks {
        self.times(task).iter().copied().min().unwrap_or(NEVER)
    }

    pub fn task_name(&self, task: usize) -> &str {
        &self.document.tasks[task].name
    }

    pub fn machine_name(&self, machine: usize) -> &str {
        &self.document.machines[machine].name
    }
}

fn at_cell(error: Error, document: &Document, task: usize, machine: usize) -> Error {
    error.at(format!(
        "Task {} on {}",
        quoted(&document.tasks[task].name),
        quoted(&document.machines[machine].name)
    ))
}

fn check_shape(document: &Document) -> Result<()> {
    let Document { machines, tasks, .. } = document;
    limits::check_table(tasks.len(), machines.len())?;
    if machines.is_empty() {
        refuse!("A problem needs at least one machine.");
    }
    names::check("machine", machines.iter().map(|machine| machine.name.as_str()))?;
    names::check("task", tasks.iter().map(|task| task.name.as_str()))?;
    if let Some(machine) = machines.iter().find(|machine| machine.speed.numerator() <= 0) {
        refuse!("The speed of {} is {}, and must be more than 0.", quoted(&machine.name), machine.speed);
    }
    for task in tasks {
        if let Work::Times(times) = &task.work
            && times.len() != machines.len()
        {
            let (times, machines) = (counted(times.len(), "time"), counted(machines.len(), "machine"));
            refuse!("Task {} has {times} for {machines}.", quoted(&task.name));
        }
    }
    Ok(())
}
