//! A hypercube run's Gantt chart at one step. Its rows are the processors, in the algorithm's order.

use std::ops::Range;

use super::method::{Moment, Trail, Verdict};
use super::order::Order;
use super::problem::CubeProblem;
use super::run::CubeRun;
use super::schedule::Piece;
use super::subcube::{Notation, Subcube};
use crate::base::fraction::{self, float};
use crate::base::ordering::OrderBy;
use crate::base::slot::makespan;
use crate::figure::gantt::{Bar, Gantt, Style};
use crate::figure::marks::{BandLabel, Guide, GuideKind, Marks, NumberLine, Outcome};
use crate::figure::palette::{Colour, NEUTRAL, task_colour};
use crate::lab::bound::Bound;
use crate::timetable::colouring::Colouring;

/// The number line shows this many of the latest probes.
const PROBES: usize = 200;

pub fn colour(problem: &CubeProblem, job: usize) -> Colour {
    task_colour(problem.name(job), job)
}

/// Where the time axis ends. It stays still while stepping, and while the deadline is dragged.
pub fn horizon(run: &CubeRun, bound: &Bound) -> f64 {
    let value = |ticks| float(run.problem.unit.value(ticks));
    let end = match run.record.trail {
        // The traces of a changed run show where the algorithm alone would have ended.
        Trail::None => {
            let before = run.problem.scale.float(makespan(&run.changes.before));
            float(run.record.schedule.makespan()).max(before) * 1.1
        }
        Trail::Deadline { deadline, .. } => (float(bound.time) * 1.5).max(value(deadline) * 1.04),
        Trail::Probes(_) => float(bound.time) * 1.7,
        Trail::Search { ref improvements, .. } => {
            improvements.first().map_or(0.0, |first| value(first.makespan.into()) * 1.1)
        }
    };
    if end > 0.0 { end } else { 1.0 }
}

pub fn rows(positions: Range<u32>) -> Range<usize> {
    positions.start as usize..positions.end as usize
}

/// This is what one bar of the chart stands for. A subcube whose rows lie apart takes several.
pub struct Part<'a> {
    pub piece: &'a Piece,
    pub style: Style,
    positions: Range<u32>,
}

pub fn parts<'a>(run: &CubeRun, moment: &'a Moment) -> Vec<Part<'a>> {
    let order = run.method.order();
    let mut parts = Vec::with_capacity(moment.schedule.pieces.len() + moment.ghosts.len() + 1);
    let mut add = |piece: &'a Piece, style| {
        let subcube = piece.subcube;
        if subcube.is_aligned() {
            parts.push(Part { piece, style, positions: order.block(subcube.base, subcube.size()) });
        } else {
            parts.extend(order.stretches(subcube).into_iter().map(|positions| Part {
                piece,
                style,
                positions,
            }));
        }
    };
    for piece in &moment.schedule.pieces {
        add(piece, if Some(piece.job) == moment.latest { Style::Latest } else { Style::Placed });
    }
    moment.ghosts.iter().for_each(|ghost| add(ghost, Style::Ghost));
    moment.misfit.iter().for_each(|misfit| add(misfit, Style::Misfit));
    parts
}

/// The shading gets its name once: in its longest stretch of time, on the most rows that stay idle throughout.
fn band_label(run: &CubeRun, moment: &Moment) -> Option<BandLabel> {
    let band = moment.stalls.iter().max_by_key(|band| band.end - band.start)?;
    let problem = &run.problem;
    let busy = moment.schedule.pieces.iter().filter(|piece| piece.start < band.end && band.start < piece.end);
    let taken = busy.map(|piece| piece.subcube).chain(problem.faulty());
    let mut taken: Vec<_> = taken.flat_map(|subcube| run.method.order().stretches(subcube)).collect();
    taken.push(problem.processors()..problem.processors());
    taken.order_by(|positions| positions.start);
    let mut reached = 0;
    let gaps = taken.into_iter().map(|positions| {
        let gap = reached..positions.start;
        reached = positions.end.max(reached);
        gap
    });
    let unit = moment.schedule.unit;
    Some(BandLabel {
        rows: rows(gaps.max_by_key(|gap| gap.len())?),
        time: unit.float(band.start)..unit.float(band.end),
        texts: &["fragmentation: enough processors are idle, but a job waits", "fragmentation"],
    })
}

pub fn faulty_bars(problem: &CubeProblem, order: Order, horizon: f64) -> impl Iterator<Item = Bar<'_>> {
    problem.faulty().flat_map(move |processor| order.stretches(processor)).map(move |positions| Bar {
        rows: rows(positions),
        start: 0.0,
        end: horizon,
        colour: NEUTRAL,
        style: Style::Blocked,
        label: "faulty".into(),
        short_label: None,
    })
}

/// In either order an aligned block of rows is a subcube, and its pattern is no longer than one address.
pub fn block_name(order: Order, notation: Notation) -> Option<Box<dyn Fn(Range<usize>) -> String>> {
    let name = move |rows: Range<usize>| {
        let first = Subcube::processor(order.address(rows.start as u32));
        notation.subcube(first.within_block(rows.len().ilog2()))
    };
    if notation.binary { Some(Box::new(name)) } else { None }
}

/// Returns the chart, and the job of each of its bars.
pub fn gantt<'a>(
    run: &'a CubeRun,
    bound: &Bound,
    moment: &Moment,
    step: usize,
    notation: Notation,
    colouring: &Colouring,
) -> (Gantt<'a>, Vec<Option<usize>>) {
    let problem = &*run.problem;
    let unit = moment.schedule.unit;
    let parts = parts(run, moment);
    let bars = parts.iter().map(|&Part { piece, style, ref positions }| {
        let name = problem.name(piece.job);
        let (label, short_label) = match style {
            Style::Ghost => {
                (format!("would end at {}", unit.show(piece.end)).into(), Some(unit.show(piece.end)))
            }
            Style::Misfit => (format!("{name} does not fit").into(), Some(name.into())),
            _ => (name.into(), None),
        };
        let start = unit.float(piece.start);
        let end = unit.float(piece.end);
        let colour = colouring.shade(piece.job);
        Bar { rows: rows(positions.clone()), start, end, colour, style, label, short_label }
    });
    let guide = |kind, word, time| Guide {
        kind,
        at: float(time),
        label: format!("{word} {}", fraction::brief(time)),
    };
    let limit = guide(GuideKind::Bound, bound.noun(), bound.time);
    let deadline =
        moment.deadline.map(|deadline| guide(GuideKind::Deadline, "deadline", unit.value(deadline)));
    let probes = run.record.probes()[..step.min(run.record.probes().len())]
        .iter()
        .skip(step.saturating_sub(PROBES))
        .map(|probe| {
            let outcome = match probe.verdict {
                Verdict::Infeasible => Outcome::Fails,
                Verdict::Feasible => Outcome::Holds,
                Verdict::Found => Outcome::Answer,
            };
            (float(problem.unit.value(probe.deadline)), outcome)
        });
    // A search for the optimum should not have it on the chart from the start.
    let is_probing = matches!(run.record.trail, Trail::Probes(_));
    let marks = Marks {
        guides: Some(limit)
            .filter(|limit| limit.at > 0.0 && !is_probing)
            .into_iter()
            .chain(deadline)
            .collect(),
        stairs: moment
            .stairs
            .iter()
            .map(|(rows, time)| {
                let left = unit.show(moment.deadline.map_or(0, |deadline| deadline - time));
                (rows.start as usize..rows.end as usize, unit.float(*time), left)
            })
            .collect(),
        levels: moment.levels.iter().map(|&time| unit.float(time)).collect(),
        bands: moment.stalls.iter().map(|stall| unit.float(stall.start)..unit.float(stall.end)).collect(),
        band_label: band_label(run, moment),
        number_line: is_probing.then(|| {
            let low = float(problem.unit.value(problem.simple_bound()));
            NumberLine { bracket: low..2.0 * low, probes: probes.collect() }
        }),
        ..Marks::default()
    };
    let order = run.method.order();
    let horizon = horizon(run, bound);
    let gantt = Gantt {
        rows: problem.processors() as usize,
        row_name: Box::new(move |row| notation.address(order.address(row as u32))),
        block_name: block_name(order, notation),
        horizon,
        bars: bars.chain(faulty_bars(problem, order, horizon)).collect(),
        marks,
    };
    let mut jobs: Vec<_> = parts.iter().map(|part| Some(part.piece.job)).collect();
    jobs.resize(gantt.bars.len(), None);
    (gantt, jobs)
}

/// A heading and a line of detail.
pub fn describe(
    problem: &CubeProblem,
    moment: &Moment,
    piece: Piece,
    style: Style,
    notation: Notation,
) -> [String; 2] {
    let show = |ticks| moment.schedule.unit.show(ticks);
    let place = format!("{} on {}", problem.name(piece.job), notation.subcube(piece.subcube));
    let span = format!("from time {} to time {}", show(piece.start), show(piece.end));
    match style {
        Style::Ghost => [format!("{place}: not chosen"), format!("It would run {span}.")],
        Style::Misfit => {
            [format!("{place}: too late"), format!("It would run {span}, which is past the deadline.")]
        }
        _ => [
            place,
            format!(
                "It runs {span}. Its whole run time is {}.",
                problem.unit.show(problem.jobs[piece.job].time)
            ),
        ],
    }
}
