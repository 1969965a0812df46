//! A schedule that a student builds a task at a time, judged by the same checkers as any other.

use serde::Serialize;

use crate::base::message::{Result, refuse};
use crate::base::parameter::Given;
use crate::base::slot::{Slot, makespan};
use crate::base::time::{Scale, Ticks};
use crate::base::{decimal, fraction};
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::Guide;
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
    /// In a race against a mark, only the places are chosen, and no gap is left.
    mark: Option<Guide>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct BuiltTask {
    pub name: String,
    pub colour: String,
    pub places: Vec<BuiltPlace>,
    pub place: Option<usize>,
    pub start: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct BuiltPlace {
    pub name: String,
    /// The task's time there, and its share of the longest of all.
    pub time: String,
    pub share: f64,
    /// The first row, and the one after the last.
    pub rows: (usize, usize),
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
            refuse!("This lab has no schedule to build by hand.")
        };
        let (scale, fair) = (board.scale(), problem.solve(board.yardstick(), &Given::new())?.makespan());
        let least_horizon = 1.35 * fraction::float(fair).max(scale.float(1));
        Ok(Self { tasks: board.places(), board, scale, built: Vec::new(), least_horizon, mark: None })
    }

    pub fn racing(self, mark: Guide) -> Self {
        Self { least_horizon: 1.2 * mark.at, mark: Some(mark), ..self }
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
        let start = if self.mark.is_some() { self.after_all(task, place) } else { start };
        self.built.push(self.slot(task, place, start));
    }

    fn slot(&self, task: usize, place: usize, start: Ticks) -> Slot {
        Slot { task, machine: place, start, end: start + self.tasks[task].1[place].time }
    }

    fn after_all(&self, task: usize, place: usize) -> Ticks {
        self.openings(task, &self.tasks[task].1[place]).pop().unwrap_or(0)
    }

    pub fn remove(&mut self, task: usize) {
        self.built.retain(|slot| slot.task != task);
        if self.mark.is_some() {
            for Slot { task, machine, .. } in std::mem::take(&mut self.built) {
                self.built.push(self.slot(task, machine, self.after_all(task, machine)));
            }
        }
    }

    /// A blank start is the earliest after what is already there.
    pub fn put(&mut self, task: usize, place: usize, start: &str) -> Result<()> {
        if self.tasks.get(task).is_none_or(|(_, places)| place >= places.len()) {
            refuse!("There is no such place.");
        }
        let start = match start.trim() {
            "" => self.after_all(task, place),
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
            refuse!("{name} cannot run on {}.", self.board.chart(1.0).row_name.as_ref()(row));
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

        let longest =
            self.tasks.iter().flat_map(|(_, places)| places).map(|place| place.time).max().unwrap_or(0);
        let told = |place: &Place| BuiltPlace {
            name: place.name.clone(),
            time: self.scale.show(place.time),
            share: place.time as f64 / longest.max(1) as f64,
            rows: (place.rows.start, place.rows.end),
        };
        let tasks = self.tasks.iter().enumerate().map(|(task, (name, places))| {
            let slot = slots.iter().find(|slot| slot.task == task);
            BuiltTask {
                name: name.clone(),
                colour: task_colour(name, task).to_string(),
                places: places.iter().map(told).collect(),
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

    /// The first bars are the slots, in order. A task that is `held` shows where it could go.
    pub fn gantt(&self, held: Option<usize>) -> Gantt<'_> {
        let last_style =
            if self.board.clone().ending(self.slots()).is_ok() { Style::Latest } else { Style::Misfit };
        let bar = |slot: &Slot, style| {
            let name = &self.tasks[slot.task].0;
            Bar {
                rows: self.place_of(slot).rows.clone(),
                start: self.scale.float(slot.start),
                end: self.scale.float(slot.end),
                colour: task_colour(name, slot.task),
                style,
                label: name.into(),
                short_label: None,
            }
        };
        let placed = self.built.iter().enumerate().map(|(at, slot)| match () {
            () if Some(slot.task) == held => bar(slot, Style::Faded),
            () => bar(slot, if at + 1 == self.built.len() { last_style } else { Style::Placed }),
        });
        let places =
            held.into_iter().flat_map(|task| (0..self.tasks[task].1.len()).map(move |place| (task, place)));
        let is_free = |&(task, place): &(usize, usize)| {
            !self.built.iter().any(|slot| (slot.task, slot.machine) == (task, place))
        };
        let ghosts = places.filter(is_free).map(|(task, place)| {
            let slot = self.slot(task, place, self.after_all(task, place));
            let end = self.scale.brief(slot.end);
            Bar {
                label: format!("would end at {end}").into(),
                short_label: Some(end),
                ..bar(&slot, Style::Ghost)
            }
        });
        let mut gantt = self.board.chart(self.horizon());
        gantt.bars.splice(..0, placed.chain(ghosts));
        gantt.marks.guides.extend(self.mark.clone());
        gantt
    }

    pub fn task_of_bar(&self, bar: usize) -> Option<usize> {
        self.built.get(bar).map(|slot| slot.task)
    }
}
