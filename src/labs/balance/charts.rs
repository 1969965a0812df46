//! A run's curves, with those of other policies on the same arrivals behind them.

use super::policies;
use super::policy::Role;
use super::run::Run;
use crate::base::ordering::OrderBy;
use crate::figure::lines::{Lines, Series};
use crate::figure::palette::{Colour, Palette, task_colour};
use std::rc::Rc;

/// Beyond this many hosts, only those with the longest queues are drawn.
const MOST_HOSTS: usize = 16;

/// A task's colour is too pale for a thin line or for text.
fn deepened(colour: Colour, palette: &Palette) -> Colour {
    colour.over(palette.ink, 0.72)
}

/// A run, and the name of its curve.
pub type Named = (String, Rc<Run>);

fn by_policy(
    name: &str,
    run: &Run,
    others: &[Named],
    palette: &Palette,
    points: fn(&Run) -> Vec<(f64, f64)>,
) -> Vec<Series> {
    let series = |name: &str, run: &Run, colour| Series { name: name.into(), colour, points: points(run) };
    let is_baseline = |other: &&Named| other.1.setup.policy.role == Role::Baseline;
    let baselines =
        others.iter().filter(is_baseline).map(|other| (other, palette.muted.over(palette.ground, 0.85)));
    // A policy has its own colour, whatever else is drawn. Its variants take the next ones.
    let place = |run: &Run| {
        policies::ALL.iter().position(|policy| policy.about.id == run.setup.policy.about.id).unwrap_or(0)
    };
    let rest = others.iter().enumerate().filter(|(_, other)| !is_baseline(other)).map(|(at, other)| {
        let variant = others[..at].iter().filter(|earlier| place(&earlier.1) == place(&other.1)).count();
        (other, deepened(task_colour("", place(&other.1) + variant), palette))
    });
    baselines
        .chain(rest)
        .map(|((name, other), colour)| series(name, other, colour))
        .chain([series(name, run, palette.accent)])
        .collect()
}

/// Where the time axis ends.
pub fn horizon(run: &Run) -> f64 {
    run.record.course.last_arrival.max(f64::MIN_POSITIVE)
}

fn over_time(run: &Run, series: Vec<Series>) -> Lines {
    Lines {
        series,
        span: (0.0, horizon(run)),
        unit: "Time",
        warmed_up_at: run.record.course.warmed_up_at,
        steps_made: None,
    }
}

pub fn imbalance(name: &str, run: &Run, others: &[Named], palette: &Palette) -> Lines {
    over_time(run, by_policy(name, run, others, palette, |run| run.record.course.curves.imbalance()))
}

pub fn queues(run: &Run, palette: &Palette) -> Lines {
    let (problem, curves) = (&run.setup.problem, &run.record.course.curves);
    let series = |host| Series {
        name: problem.name(host).into(),
        colour: deepened(problem.colour(host), palette),
        points: curves.queue(host),
    };
    let mut all: Vec<_> = (0..problem.hosts.len()).map(series).collect();
    let shared = || Series {
        name: "Shared queue".into(),
        colour: palette.accent,
        points: curves.queue(problem.hosts.len()),
    };
    all.extend((run.setup.policy.role == Role::Pooled).then(shared));
    all.order_by(|series| series.points.iter().map(|point| point.1).sum::<f64>().to_bits());
    over_time(run, all.split_off(all.len().saturating_sub(MOST_HOSTS)))
}

/// The percentage of tasks that take longer than each response time.
pub fn responses(name: &str, run: &Run, others: &[Named], palette: &Palette) -> Lines {
    let series = by_policy(name, run, others, palette, |run| {
        run.record
            .course
            .percentiles
            .iter()
            .zip(0..)
            .map(|(&time, percent)| (time, f64::from(100 - percent)))
            .collect()
    });
    let longest = series
        .iter()
        .filter_map(|series| series.points.last())
        .fold(f64::MIN_POSITIVE, |most, point| point.0.max(most));
    Lines { series, span: (0.0, longest), unit: "Response time", warmed_up_at: 0.0, steps_made: None }
}
