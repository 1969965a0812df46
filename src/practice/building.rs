//! A schedule that a student builds a task at a time, judged by the same checkers as any other.

use serde::Serialize;

use crate::base::message::{Result, refuse};
use crate::base::parameter::Given;
use crate::base::slot::{Slot, makespan};
use crate::base::time::{Scale, Ticks};
use crate::base::{decimal, fraction};
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::palette::task_colour;
use crate::lab::Problem;
use crate::lab::exercise::{Board, Place};
use std::ops::Range;
use std::sync::Arc;

pub struct Building {
    board: Arc<dyn Board>,
    scale: Scale,
    /// Each task's name, and where it can run.
    tasks: Vec<(String, Vec<Place>)>,
    /// The latest move last. A slot's machine is an index into its task's places.
    built: Vec<Slot>,
    /// Wide enough for a fair schedule, so that the axis stays still.
    least_horizon: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct BuiltTask {
    pub name: String,
    pub colour: String,
    pub places: Vec<String>,
    pub place: Option<usize>,
    pub start: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Progress {
    pub tasks: Vec<BuiltTask>,
    pub fault: Option<String>,
    /// Once it is whole and legal.
    pub makespan: Option<String>,
    pub rows: usize,
}

impl Building {
    pub fn new(problem: &Problem) -> Result<Self> {
        problem.checked.check_exercise()?;
        let Some(board) = problem.checked.clone().board() else {
            refuse!("A simulation has no schedule to build.")
        };
        let (scale, fair) = (board.scale(), problem.solve(board.yardstick(), &Given::new())?.makespan());
        let least_horizon = 1.35 * fraction::float(fair).max(scale.float(1));
        Ok(Self { tasks: board.places(), board, scale, built: Vec::new(), least_horizon })
    }

    fn place_of(&self, slot: &Slot) -> &Place {
        &self.tasks[slot.task].1[slot.machine]
    }

    /// With machines in place of places.
    fn slots(&self) -> Vec<Slot> {
        self.built.iter().map(|slot| Slot { machine: self.place_of(slot).rows.start, ..*slot }).collect()
    }

    /// The times at which the task could sensibly start there, earliest first. The last is after all else.
    fn openings(&self, task: usize, place: &Place) -> Vec<Ticks> {
        let others: Vec<_> = self.slots().into_iter().filter(|slot| slot.task != task).collect();
        let ready = self.board.ready(&others, task, place.rows.start);
        let meets = |rows: &Range<usize>| rows.start < place.rows.end && place.rows.start < rows.end;
        let others = self.built.iter().filter(|slot| slot.task != task && meets(&self.place_of(slot).rows));
        let mut all: Vec<_> = others.map(|slot| slot.end.max(ready)).chain([ready]).collect();
        all.sort_unstable();
        all
    }

    fn set(&mut self, task: usize, place: usize, start: Ticks) {
        self.remove(task);
        self.built.push(Slot { task, machine: place, start, end: start + self.tasks[task].1[place].time });
    }

    pub fn remove(&mut self, task: usize) {
        self.built.retain(|slot| slot.task != task);
    }

    /// A blank start is the earliest after what is already there.
    pub fn put(&mut self, task: usize, place: usize, start: &str) -> Result<()> {
        let Some(own) = self.tasks.get(task).and_then(|(_, places)| places.get(place)) else {
            refuse!("There is no such place.")
        };
        let start = match start.trim() {
            "" => self.openings(task, own).pop().unwrap_or(0),
            text => {
                let time = decimal::typed(text)?.not_negative()?;
                if self.scale.per_unit() % time.denominator() != 0 {
                    refuse!("A start is a multiple of {} here, and {time} is not.", self.scale.exact(1));
                }
                self.scale.ticks(time)?
            }
        };
        self.set(task, place, start);
        Ok(())
    }

    /// The task goes where the pointer is: after everything if that is beyond the last bar, and else to a near opening.
    pub fn drop_at(&mut self, task: usize, row: usize, time: f64) -> Result<()> {
        let (name, places) = &self.tasks[task];
        let Some(place) = places.iter().position(|place| place.rows.contains(&row)) else {
            refuse!("{name} cannot run on {}.", self.gantt().row_name.as_ref()(row));
        };
        let (openings, wanted) =
            (self.openings(task, &places[place]), (time.max(0.0) * self.scale.per_unit() as f64) as Ticks);
        let start = openings.iter().rev().find(|&&opening| opening <= wanted).copied();
        // Before the first opening the student means it, and the checker will say what is wrong.
        let whole = wanted / self.scale.per_unit() * self.scale.per_unit();
        let is_near = self.scale.float(openings[0] - wanted) < self.horizon() / 25.0;
        self.set(task, place, start.unwrap_or(if is_near { openings[0] } else { whole }));
        Ok(())
    }

    pub fn progress(&self) -> Progress {
        let (ending, slots) = (self.board.clone().ending(self.slots()), &self.built);
        let fault = ending.as_ref().err().map(|error| error.to_string());

        let tasks = self.tasks.iter().enumerate().map(|(task, (name, places))| {
            let slot = slots.iter().find(|slot| slot.task == task);
            BuiltTask {
                name: name.clone(),
                colour: task_colour(name, task).to_string(),
                places: places
                    .iter()
                    .map(|place| format!("{}, for {}", place.name, self.scale.show(place.time)))
                    .collect(),
                place: slot.map(|slot| slot.machine),
                start: slot.map_or(String::new(), |slot| self.scale.exact(slot.start)),
            }
        });
        let whole = ending.ok().filter(|_| slots.len() == self.tasks.len()).map(fraction::brief);
        Progress { tasks: tasks.collect(), fault, makespan: whole, rows: self.board.chart(1.0).rows }
    }

    pub fn horizon(&self) -> f64 {
        self.least_horizon.max(1.1 * self.scale.float(makespan(&self.built)))
    }

    /// The first bars are the slots, in order.
    pub fn gantt(&self) -> Gantt<'_> {
        let last_style =
            if self.board.clone().ending(self.slots()).is_ok() { Style::Latest } else { Style::Misfit };
        let bars = self.built.iter().enumerate().map(|(at, slot)| {
            let name = &self.tasks[slot.task].0;
            Bar {
                rows: self.place_of(slot).rows.clone(),
                start: self.scale.float(slot.start),
                end: self.scale.float(slot.end),
                colour: task_colour(name, slot.task),
                style: if at + 1 == self.built.len() { last_style } else { Style::Placed },
                label: name.into(),
                short_label: None,
            }
        });
        let mut gantt = self.board.chart(self.horizon());
        gantt.bars.splice(..0, bars);
        gantt
    }

    pub fn task_of_bar(&self, bar: usize) -> Option<usize> {
        self.built.get(bar).map(|slot| slot.task)
    }
}
