//! A run's Gantt chart at one step.

use super::run::BagRun;
use super::stage::Stage;
use crate::figure::gantt::{Gantt, Style};
use crate::figure::marks::{Guide, GuideKind};
use crate::lab::bound::Bound;
use crate::machines::picture::{Piece, gantt, not_ready};
use crate::machines::problem::TableProblem;
use crate::timetable::colouring::Colouring;

pub fn pieces(run: &BagRun, stage: &Stage) -> Vec<Piece> {
    let placed = stage.slots.iter().zip(1..).map(|(&slot, step)| match stage.latest == Some(slot.task) {
        _ if run.has_reasons() && run.record.rounds.is_empty() && !run.is_cut() => {
            Piece::Placed { step, slot }
        }
        true => Piece::Set(slot, Style::Latest),
        false => Piece::Set(slot, if step <= stage.settled { Style::Placed } else { Style::Copy }),
    });
    let ghosts = stage.ghosts.iter().copied();
    let transfers = stage.transfers.iter().copied();
    not_ready(&run.problem)
        .chain(run.overheads(&stage.slots))
        .chain(placed)
        .chain(ghosts.map(Piece::Ghost))
        .chain(transfers.map(Piece::Transfer))
        .collect()
}

/// A bar for each piece, in order.
pub fn of_stage<'a>(
    problem: &'a TableProblem,
    horizon: f64,
    bound: Option<&Bound>,
    stage: &Stage,
    pieces: &[Piece],
    colouring: &Colouring,
) -> Gantt<'a> {
    let latest = stage.latest.map(|_| stage.slots.len());
    let mut gantt = gantt(
        problem,
        horizon,
        bound,
        pieces.iter().map(|piece| piece.bar(problem, colouring, horizon, latest)).collect(),
    );
    let event = |now| Guide {
        kind: GuideKind::Deadline,
        at: problem.scale.float(now),
        label: format!("now {}", problem.scale.brief(now)),
    };
    gantt.marks.guides.extend(stage.now.map(event));
    gantt
}
