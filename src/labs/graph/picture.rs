//! A task graph's Gantt chart at one step, and what each of its bars stands for.

use super::causes::{Cause, Delivery, deliveries};
use super::run::{Entry, GraphRun};
use crate::base::slot::Slot;
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::Transfer;
use crate::machines::picture::{self as machines, Piece};
use crate::timetable::stepper::ChartSetting;

/// Beyond this many, only the transfers of the task in focus are drawn.
const MOST_ARROWS: usize = 80;

#[derive(Clone, Copy)]
pub enum Part {
    Plain(Piece),
    Copy {
        step: usize,
        slot: Slot,
    },
    /// The slot spans the time that the machine idles while its task's last data travels.
    Waiting {
        slot: Slot,
        /// The index of the slot that sends it.
        sender: usize,
    },
}

#[derive(Default)]
pub struct Focus {
    pub step: usize,
    /// Whether the step's own bar and transfers stand out.
    pub marks_latest: bool,
    pub ghosts: Vec<Slot>,
    /// A selected slot, and the causes of its start.
    pub chain: Option<(usize, Vec<Cause>)>,
}

/// Each part comes with the index of its slot, if it has one.
pub fn parts(run: &GraphRun, focus: &Focus) -> Vec<(Part, Option<usize>)> {
    let table = &run.problem.table;
    let slots = run.after(focus.step);
    let mut parts: Vec<_> = machines::not_ready(table).map(|piece| (Part::Plain(piece), None)).collect();
    let mut free = table.ready.clone();
    for &Entry { index, slot, step, is_copy, awaited, .. } in
        run.by_start().iter().filter(|entry| entry.index < slots.len())
    {
        let idle_from = std::mem::replace(&mut free[slot.machine], slot.end);
        if let Some(from) = awaited {
            let waiting = Slot { start: idle_from.max(slots[from].end), end: slot.start, ..slot };
            parts.extend(
                (waiting.start < waiting.end)
                    .then_some((Part::Waiting { slot: waiting, sender: from }, None)),
            );
        }
        parts.push((
            if is_copy {
                Part::Copy { step, slot }
            } else if run.scheduler.is_none() {
                Part::Plain(Piece::Set(slot, Style::Placed))
            } else {
                Part::Plain(Piece::Placed { step, slot })
            },
            Some(index),
        ));
    }
    parts.extend(focus.ghosts.iter().map(|&ghost| (Part::Plain(Piece::Ghost(ghost)), None)));
    parts
}

/// A bar for each part, in order.
pub fn gantt<'a>(
    run: &'a GraphRun,
    horizon: f64,
    ChartSetting { bound, colouring, .. }: ChartSetting,
    focus: &Focus,
    parts: &[(Part, Option<usize>)],
) -> Gantt<'a> {
    let table = &run.problem.table;
    let mut is_lit = vec![focus.chain.is_none(); run.slots.len()];
    if let Some((selected, chain)) = &focus.chain {
        chain.iter().map(|cause| cause.slot()).chain([*selected]).for_each(|index| is_lit[index] = true);
    }
    let latest = focus.marks_latest.then_some(focus.step);
    let bars = parts.iter().map(|&(part, index)| {
        let placed = |slot| Piece::Placed { step: 0, slot }.bar(table, colouring, horizon, None);
        let bar = match part {
            Part::Plain(piece) => piece.bar(table, colouring, horizon, latest),
            Part::Copy { slot, .. } => {
                let name = table.task_name(slot.task);
                Bar {
                    style: Style::Copy,
                    label: format!("{name} copy").into(),
                    short_label: Some(format!("{name}′")),
                    ..placed(slot)
                }
            }
            Part::Waiting { slot, .. } => Bar { style: Style::Waiting, label: "".into(), ..placed(slot) },
        };
        match index {
            Some(index) if !is_lit[index] => Bar { style: Style::Faded, ..bar },
            _ => bar,
        }
    });
    let mut gantt = machines::gantt(table, horizon, bound, bars.collect());
    gantt.marks.transfers = transfers(run, focus);
    gantt
}

fn transfers(run: &GraphRun, focus: &Focus) -> Vec<Transfer> {
    let slots = run.after(focus.step);
    let scale = run.problem.table.scale;
    let arrow = |to: usize, Delivery { from, at }, is_strong| {
        let from = slots[from];
        let to = slots[to];
        (from.machine != to.machine).then(|| Transfer {
            from: (from.machine, scale.float(from.end)),
            to: (to.machine, scale.float(at)),
            is_strong,
        })
    };
    if let Some((selected, chain)) = &focus.chain {
        let waiters = [*selected].into_iter().chain(chain.iter().map(|cause| cause.slot()));
        let links = waiters.zip(chain).filter(|(_, cause)| matches!(cause, Cause::Data(_)));
        return links
            .filter_map(|(to, cause)| arrow(to, Delivery { from: cause.slot(), at: slots[to].start }, true))
            .collect();
    }
    let into =
        |to: usize, is_strong| deliveries(run, to).filter_map(move |delivery| arrow(to, delivery, is_strong));
    let earlier = slots.len().saturating_sub(usize::from(focus.marks_latest));
    let mut all: Vec<_> = (0..earlier).flat_map(|to| into(to, false)).take(MOST_ARROWS + 1).collect();
    if all.len() > MOST_ARROWS {
        all.clear();
    }
    all.extend((earlier..slots.len()).flat_map(|to| into(to, true)).take(MOST_ARROWS));
    all
}

impl Part {
    pub fn task(self) -> Option<usize> {
        match self {
            Self::Plain(piece) => piece.task(),
            Self::Copy { slot, .. } | Self::Waiting { slot, .. } => Some(slot.task),
        }
    }

    /// A heading and a line of detail.
    pub fn describe(self, run: &GraphRun) -> [String; 2] {
        let problem = &run.problem;
        match self {
            Self::Plain(piece) => piece.describe(&problem.table),
            Self::Copy { step, slot } => {
                let [heading, detail] = Piece::Placed { step, slot }.describe(&problem.table);
                [format!("A copy of {heading}"), detail]
            }
            Self::Waiting { slot, sender } => [
                format!("{} waits for data", problem.name(slot.task)),
                format!(
                    "From {} to {}, while the data of {} travels",
                    problem.show(slot.start),
                    problem.show(slot.end),
                    super::causes::called(run, sender)
                ),
            ],
        }
    }
}
