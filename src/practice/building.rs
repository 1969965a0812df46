//! A schedule that a student builds a task at a time, judged by the same checkers as any other.

use serde::Serialize;
use tsify::Tsify;

use super::cube::{meet, subcubes};
use crate::cube::method::Model;
use crate::cube::schedule::{Piece, Schedule};
use crate::cube::subcube::{Notation, Subcube};
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::Marks;
use crate::figure::palette::task_colour;
use crate::formats::decimal::DecimalMark;
use crate::fraction;
use crate::lab::Problem;
use crate::message::{Result, refuse};
use crate::number::Number;
use crate::schedule::Slot;
use crate::time::{Scale, Ticks};
use crate::{bag, cube, graph};

pub struct Building {
    problem: Problem,
    scale: Scale,
    /// Each task's name, and where it can run.
    tasks: Vec<(String, Vec<Place>)>,
    /// The latest move last. A slot's machine is an index into its task's places.
    built: Vec<Slot>,
    /// Wide enough for a fair schedule, so that the axis stays still.
    least_horizon: f64,
}

struct Place {
    name: String,
    /// A machine is a subcube of one.
    rows: Subcube,
    time: Ticks,
}

#[derive(Serialize, Tsify)]
pub struct BuiltTask {
    pub name: String,
    pub colour: String,
    pub places: Vec<String>,
    pub place: Option<usize>,
    pub start: String,
}

#[derive(Serialize, Tsify)]
pub struct Progress {
    pub tasks: Vec<BuiltTask>,
    pub fault: Option<String>,
    /// Once it is whole and legal.
    pub makespan: Option<String>,
    pub ends: f64,
}

fn on_machines(table: &bag::problem::Problem) -> (Scale, Vec<(String, Vec<Place>)>) {
    let place = |task, machine| Place {
        name: table.machine_name(machine).into(),
        rows: Subcube::block(machine as u32, 1),
        time: table.times(task)[machine],
    };
    let task = |task| {
        (
            table.task_name(task).into(),
            bag::rule::usable(table, task).map(|machine| place(task, machine)).collect(),
        )
    };
    (table.scale, (0..table.tasks()).map(task).collect())
}

fn on_cube(problem: &cube::problem::Problem) -> (Scale, Vec<(String, Vec<Place>)>) {
    let notation = Notation { dimension: problem.dimension, binary: true };
    let place = |job: usize, rows| Place {
        name: notation.subcube(rows),
        rows,
        time: problem.jobs[job].time as Ticks,
    };
    let job = |job| {
        (
            problem.name(job).into(),
            subcubes(problem, job, Model::Unbroken).into_iter().map(|rows| place(job, rows)).collect(),
        )
    };
    let scale = Scale::common([Number::ratio(1, problem.unit.0 as i64)].into_iter()).unwrap_or(Scale::FINEST);
    (scale, (0..problem.jobs.len()).map(job).collect())
}

impl Building {
    pub fn new(problem: Problem) -> Result<Self> {
        super::quiz::check_size(&problem)?;
        let ((scale, tasks), plain) = match &problem {
            Problem::Bag(own) => (on_machines(own), "mct"),
            Problem::Graph(own) => (on_machines(&own.table), "heft"),
            Problem::Cube(own) => (on_cube(own), "buddy"),
            Problem::Balance(_) => refuse!("A simulation has no schedule to build."),
        };
        let least_horizon = 1.35
            * fraction::float(problem.run(plain, &Default::default(), |_| 0.0)?.makespan())
                .max(scale.float(1));
        Ok(Self { problem, scale, tasks, built: Vec::new(), least_horizon })
    }

    fn place_of(&self, slot: &Slot) -> &Place {
        &self.tasks[slot.task].1[slot.machine]
    }

    /// With machines in place of places.
    fn slots(&self) -> Vec<Slot> {
        self.built
            .iter()
            .map(|slot| Slot { machine: self.place_of(slot).rows.base as usize, ..*slot })
            .collect()
    }

    /// When the task's data or files would be in, or when it arrives.
    fn ready(&self, task: usize, machine: usize) -> Ticks {
        let others: Vec<_> = self.slots().into_iter().filter(|slot| slot.task != task).collect();
        match &self.problem {
            Problem::Bag(own) => {
                let state =
                    bag::rule::State { free: own.ready.clone(), ..bag::rule::State::after(own, &others) };
                state.start(own, task, machine)
            }
            Problem::Graph(own) => {
                let arrival = |link: &graph::dag::Link| {
                    others
                        .iter()
                        .find(|slot| slot.task == link.task)
                        .map(|slot| slot.end + own.transfer(link.edge, slot.machine, machine))
                };
                own.dag.parents(task).iter().filter_map(arrival).fold(own.table.ready[machine], Ticks::max)
            }
            Problem::Cube(own) => own.jobs[task].release as Ticks,
            Problem::Balance(_) => 0,
        }
    }

    /// The times at which the task could sensibly start there, earliest first. The last is after all else.
    fn openings(&self, task: usize, place: &Place) -> Vec<Ticks> {
        let ready = self.ready(task, place.rows.base as usize);
        let others =
            self.built.iter().filter(|slot| slot.task != task && meet(self.place_of(slot).rows, place.rows));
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
                let time =
                    if text.contains(',') { DecimalMark::Comma } else { DecimalMark::Point }.number(text)?;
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
        let Some(place) = places.iter().position(|place| place.rows.contains(row as u32)) else {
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

    fn check(&self) -> Result<()> {
        match &self.problem {
            Problem::Bag(own) => bag::check::check_part(own, &self.slots()),
            Problem::Graph(own) => graph::check::check_part(own, &self.slots()),
            Problem::Cube(own) => {
                let piece = |slot: &Slot| Piece {
                    job: slot.task,
                    subcube: self.place_of(slot).rows,
                    start: slot.start.into(),
                    end: slot.end.into(),
                };
                cube::check::check_part(
                    own,
                    &Schedule { unit: own.unit, pieces: self.built.iter().map(piece).collect() },
                    Model::Arriving,
                )
            }
            Problem::Balance(_) => Ok(()),
        }
    }

    pub fn progress(&self) -> Progress {
        let (fault, slots) = (self.check().err().map(|error| error.to_string()), &self.built);
        let end = match self.problem {
            Problem::Bag(_) if fault.is_none() => self.problem.given(self.slots()).makespan(),
            _ => self.scale.value(crate::schedule::makespan(slots)),
        };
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
        let makespan = (fault.is_none() && slots.len() == self.tasks.len()).then(|| fraction::brief(end));
        Progress { tasks: tasks.collect(), fault, makespan, ends: fraction::float(end) }
    }

    pub fn horizon(&self) -> f64 {
        self.least_horizon.max(1.1 * self.scale.float(crate::schedule::makespan(&self.built)))
    }

    /// The first bars are the slots, in order.
    pub fn gantt(&self) -> Gantt<'_> {
        let last_style = if self.check().is_ok() { Style::Latest } else { Style::Misfit };
        let bars = self.built.iter().enumerate().map(|(at, slot)| {
            let (name, rows) = (&self.tasks[slot.task].0, self.place_of(slot).rows);
            Bar {
                rows: rows.base as usize..(rows.base + rows.size()) as usize,
                start: self.scale.float(slot.start),
                end: self.scale.float(slot.end),
                colour: task_colour(name, slot.task),
                style: if at + 1 == self.built.len() { last_style } else { Style::Placed },
                label: name.into(),
                short_label: None,
            }
        });
        let mut gantt = Gantt {
            rows: 1,
            row_name: Box::new(|_| String::new()),
            horizon: self.horizon(),
            bars: bars.collect(),
            marks: Marks::default(),
        };
        let table = match &self.problem {
            Problem::Bag(own) => own,
            Problem::Graph(own) => &own.table,
            Problem::Cube(own) => {
                let notation = Notation { dimension: own.dimension, binary: true };
                return Gantt {
                    rows: own.processors() as usize,
                    row_name: Box::new(move |row| notation.address(row as u32)),
                    ..gantt
                };
            }
            Problem::Balance(_) => return gantt,
        };
        gantt.bars.extend(bag::picture::not_ready(table).map(|piece| piece.bar(table, self.horizon(), None)));
        Gantt { rows: table.machines(), row_name: Box::new(|row| table.machine_name(row).into()), ..gantt }
    }

    pub fn task_of_bar(&self, bar: usize) -> Option<usize> {
        self.built.get(bar).map(|slot| slot.task)
    }
}
