//! A run's Gantt chart at one step, and what each of its bars stands for.

use super::problem::Problem;
use super::run::Run;
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::{Guide, GuideKind, Marks};
use crate::figure::palette::{Colour, task_colour};
use crate::schedule::Slot;
use crate::time::Ticks;

pub fn colour(problem: &Problem, task: usize) -> Colour {
    task_colour(problem.task_name(task), task)
}

#[derive(Clone, Copy)]
pub enum Piece {
    NotReady { machine: usize },
    Placed { step: usize, slot: Slot },
    Ghost(Slot),
}

/// What the chart shows once `step` steps are made.
pub fn pieces(run: &Run, step: usize, ghosts: &[Slot]) -> Vec<Piece> {
    let placed = run.slots()[..step].iter().zip(1..).map(|(&slot, step)| Piece::Placed { step, slot });
    not_ready(&run.problem).chain(placed).chain(ghosts.iter().copied().map(Piece::Ghost)).collect()
}

pub fn not_ready(problem: &Problem) -> impl Iterator<Item = Piece> {
    (0..problem.machines())
        .filter(|&machine| problem.ready[machine] > 0)
        .map(|machine| Piece::NotReady { machine })
}

/// Where the time axis ends. The margin leaves room for ghosts; those that run further are cut, and point onwards.
pub fn horizon(problem: &Problem, makespan: Ticks) -> f64 {
    if makespan == 0 { 1.0 } else { problem.scale.float(makespan) * 1.15 }
}

/// A bar for each piece, in order. The bar of step `latest` is outlined.
pub fn of_run<'a>(run: &'a Run, bound: Ticks, pieces: &[Piece], latest: Option<usize>) -> Gantt<'a> {
    let horizon = horizon(&run.problem, run.makespan());
    gantt(
        &run.problem,
        horizon,
        bound,
        pieces.iter().map(|piece| piece.bar(&run.problem, horizon, latest)).collect(),
    )
}

pub fn gantt<'a>(problem: &'a Problem, horizon: f64, bound: Ticks, bars: Vec<Bar<'a>>) -> Gantt<'a> {
    let label = format!("lower bound {}", problem.scale.brief(bound));
    let guide = Guide { kind: GuideKind::Bound, at: problem.scale.float(bound), label };
    Gantt {
        rows: problem.machines(),
        row_name: Box::new(|machine| problem.machine_name(machine).into()),
        horizon,
        bars,
        marks: Marks { guides: (bound > 0).then_some(guide).into_iter().collect(), ..Marks::default() },
    }
}

impl Piece {
    pub fn bar(self, problem: &Problem, horizon: f64, latest: Option<usize>) -> Bar<'_> {
        let scale = problem.scale;
        let bar = |Slot { task, machine, start, end }, style| Bar {
            rows: machine..machine + 1,
            start: scale.float(start),
            end: scale.float(end),
            colour: colour(problem, task),
            style,
            label: problem.task_name(task).into(),
            short_label: None,
        };
        match self {
            Self::Placed { step, slot } => {
                bar(slot, if Some(step) == latest { Style::Latest } else { Style::Placed })
            }
            Self::Ghost(slot) => {
                let end = scale.brief(slot.end) + if scale.float(slot.end) > horizon { " →" } else { "" };
                Bar {
                    label: format!("would end at {end}").into(),
                    short_label: Some(end),
                    ..bar(slot, Style::Ghost)
                }
            }
            Self::NotReady { machine } => Bar {
                rows: machine..machine + 1,
                start: 0.0,
                end: scale.float(problem.ready[machine]),
                colour: Colour::default(),
                style: Style::Blocked,
                label: format!("busy until {}", scale.brief(problem.ready[machine])).into(),
                short_label: Some("busy".into()),
            },
        }
    }

    pub fn task(self) -> Option<usize> {
        match self {
            Self::Placed { slot, .. } | Self::Ghost(slot) => Some(slot.task),
            Self::NotReady { .. } => None,
        }
    }

    /// A heading and a line of detail.
    pub fn describe(self, problem: &Problem) -> [String; 2] {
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
