//! The Gantt chart of some machines, and what each of its bars stands for.

use super::grid::Transfer;
use super::problem::TableProblem;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::{Guide, GuideKind, Marks};
use crate::figure::palette::{Colour, task_colour};
use crate::lab::bound::Bound;
use crate::timetable::colouring::Colouring;

pub fn colour(problem: &TableProblem, task: usize) -> Colour {
    task_colour(problem.task_name(task), task)
}

#[derive(Clone, Copy)]
pub enum Piece {
    NotReady {
        machine: usize,
    },
    Placed {
        step: usize,
        slot: Slot,
    },
    /// Of a schedule whose steps are not its tasks.
    Set(Slot, Style),
    Ghost(Slot),
    /// Before the block that begins with the slot's task.
    Overhead(Slot),
    Transfer(Transfer),
}

/// The machines, and below them the links.
pub fn rows(problem: &TableProblem) -> usize {
    problem.machines() + problem.grid.links.free.len()
}

pub fn busy_machines(problem: &TableProblem) -> impl Iterator<Item = usize> {
    (0..problem.machines()).filter(|&machine| problem.ready[machine] > 0)
}

pub fn not_ready(problem: &TableProblem) -> impl Iterator<Item = Piece> {
    busy_machines(problem).map(|machine| Piece::NotReady { machine })
}

/// It covers the time until the machine is ready.
pub fn busy_bar(problem: &TableProblem, machine: usize) -> Bar<'_> {
    Bar {
        rows: machine..machine + 1,
        start: 0.0,
        end: problem.scale.float(problem.ready[machine]),
        colour: Colour::default(),
        style: Style::Blocked,
        label: format!("busy until {}", problem.scale.brief(problem.ready[machine])).into(),
        short_label: Some("busy".into()),
    }
}

/// Where the time axis ends. The margin leaves room for ghosts; those that run further are cut, and point onwards.
pub fn horizon(problem: &TableProblem, makespan: Ticks) -> f64 {
    if makespan == 0 { 1.0 } else { problem.scale.float(makespan) * 1.15 }
}

pub fn gantt<'a>(
    problem: &'a TableProblem,
    horizon: f64,
    bound: Option<&Bound>,
    bars: Vec<Bar<'a>>,
) -> Gantt<'a> {
    let guide = |bound: &Bound| {
        let time = problem.scale.count(bound.time);
        let label = format!("{} {}", bound.noun(), problem.scale.brief(time));
        (time > 0).then_some(Guide { kind: GuideKind::Bound, at: problem.scale.float(time), label })
    };
    let row_name = |row: usize| match row.checked_sub(problem.machines()) {
        Some(cluster) => format!("{} link", problem.grid.names[cluster]),
        None => problem.machine_name(row).into(),
    };
    Gantt {
        rows: rows(problem),
        row_name: Box::new(row_name),
        block_name: None,
        horizon,
        bars,
        marks: Marks { guides: bound.and_then(guide).into_iter().collect(), ..Marks::default() },
    }
}

impl Piece {
    #[inline]
    pub fn bar<'a>(
        self,
        problem: &'a TableProblem,
        colouring: &Colouring,
        horizon: f64,
        latest: Option<usize>,
    ) -> Bar<'a> {
        let scale = problem.scale;
        let bar = |Slot { task, machine, start, end }, style| Bar {
            rows: machine..machine + 1,
            start: scale.float(start),
            end: scale.float(end),
            colour: colouring.shade(task),
            style,
            label: problem.task_name(task).into(),
            short_label: None,
        };
        match self {
            Self::Placed { step, slot } => {
                bar(slot, if Some(step) == latest { Style::Latest } else { Style::Placed })
            }
            Self::Set(slot, style) => bar(slot, style),
            Self::Overhead(slot) => Bar {
                label: "overhead".into(),
                short_label: Some(String::new()),
                ..bar(slot, Style::Blocked)
            },
            Self::Transfer(Transfer { task, file, cluster, start, end }) => {
                let bar = bar(Slot { task, machine: problem.machines() + cluster, start, end }, Style::Copy);
                match file {
                    Some(file) => {
                        Bar { label: problem.document.grid.files[file].name.as_str().into(), ..bar }
                    }
                    None => Bar {
                        label: format!("{} out", bar.label).into(),
                        short_label: Some("out".into()),
                        ..bar
                    },
                }
            }
            Self::Ghost(slot) => {
                let end = scale.brief(slot.end) + if scale.float(slot.end) > horizon { " →" } else { "" };
                Bar {
                    label: format!("would end at {end}").into(),
                    short_label: Some(end),
                    ..bar(slot, Style::Ghost)
                }
            }
            Self::NotReady { machine } => busy_bar(problem, machine),
        }
    }

    pub fn task(self) -> Option<usize> {
        match self {
            Self::Placed { slot, .. } | Self::Set(slot, _) | Self::Ghost(slot) => Some(slot.task),
            Self::Transfer(transfer) => Some(transfer.task),
            Self::NotReady { .. } | Self::Overhead(_) => None,
        }
    }

    /// Gives the task's run time, if the bar is the whole of that.
    pub fn run_time(self, problem: &TableProblem) -> Option<f64> {
        let (Self::Placed { slot, .. } | Self::Set(slot, Style::Placed | Style::Latest)) = self else {
            return None;
        };
        let time = problem.times(slot.task)[slot.machine];
        (time == slot.end - slot.start).then(|| problem.scale.float(time))
    }

    /// A heading and a line of detail.
    pub fn describe(self, problem: &TableProblem) -> [String; 2] {
        let show = |ticks| problem.scale.show(ticks);
        let span = |slot: Slot| {
            format!("{} to {}, taking {}", show(slot.start), show(slot.end), show(slot.end - slot.start))
        };
        let place = |slot: Slot| {
            format!("{} on {}", problem.task_name(slot.task), problem.machine_name(slot.machine))
        };
        match self {
            Self::Placed { step, slot } => {
                [format!("{}, step {step}", place(slot)), format!("Runs from {}", span(slot))]
            }
            Self::Overhead(slot) => {
                [format!("Overhead before {}", place(slot)), format!("From {}", span(slot))]
            }
            Self::Set(slot, Style::Placed) => [place(slot), format!("Runs from {}", span(slot))],
            Self::Set(slot, _) => [place(slot), format!("Planned from {}", span(slot))],
            Self::Transfer(Transfer { task, file, cluster, start, end }) => {
                let name = problem.task_name(task);
                let what = file.map_or(format!("The output of {name}"), |file| {
                    format!("{}, for {name}", problem.document.grid.files[file].name)
                });
                [
                    what,
                    format!(
                        "On the link of {} from {}",
                        problem.grid.names[cluster],
                        span(Slot { task, machine: 0, start, end })
                    ),
                ]
            }
            Self::Ghost(slot) => {
                [format!("{}: not chosen", place(slot)), format!("Would run from {}", span(slot))]
            }
            Self::NotReady { machine } => [
                problem.machine_name(machine).into(),
                format!("Busy with other work until {}", show(problem.ready[machine])),
            ],
        }
    }
}
