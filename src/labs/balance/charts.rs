//! A run's curves, with those of other policies on the same arrivals behind them.

use super::policy::Role;
use super::run::BalanceRun;
use crate::base::ordering::OrderBy;
use crate::figure::lines::{Lines, Series};
use crate::figure::palette::{Colour, Palette, strong};
use std::sync::Arc;

/// Beyond this many hosts, only those with the longest queues are drawn.
const MOST_HOSTS: usize = 16;

/// A curve's name is written in its colour, which must therefore be nearer to the ink.
fn deepened(colour: Colour, palette: &Palette, strength: f64) -> Colour {
    colour.over(palette.ink, strength)
}

/// A run, and the name of its curve.
pub type Named = (String, Arc<BalanceRun>);

/// The other runs get colours that are far from each other and from the run's own blue. No balancing is grey.
pub fn colours(others: &[Named], palette: &Palette) -> Vec<Colour> {
    const FAR_APART: [usize; 8] = [1, 2, 3, 6, 4, 9, 7, 8];
    let mut unused = FAR_APART.into_iter().cycle();
    let colour = |(_, run): &Named| match run.setup.policy.role {
        Role::Baseline => palette.muted,
        _ => deepened(strong(unused.next().unwrap_or(0)), palette, 0.88),
    };
    others.iter().map(colour).collect()
}

fn by_policy(
    name: &str,
    run: &BalanceRun,
    others: &[Named],
    palette: &Palette,
    points: fn(&BalanceRun) -> Vec<(f64, f64)>,
) -> Vec<Series> {
    let series =
        |name: &str, run: &BalanceRun, colour| Series { name: name.into(), colour, points: points(run) };
    let behind = others
        .iter()
        .zip(colours(others, palette))
        .map(|((name, other), colour)| series(name, other, colour));
    behind.chain([series(name, run, palette.accent)]).collect()
}

/// Where the time axis ends.
pub fn horizon(run: &BalanceRun) -> f64 {
    run.record.course.last_arrival.max(f64::MIN_POSITIVE)
}

fn over_time(run: &BalanceRun, series: Vec<Series>) -> Lines {
    Lines {
        series,
        span: (0.0, horizon(run)),
        unit: "Time",
        warmed_up_at: run.record.course.warmed_up_at,
        steps_made: None,
    }
}

pub fn imbalance(name: &str, run: &BalanceRun, others: &[Named], palette: &Palette) -> Lines {
    over_time(run, by_policy(name, run, others, palette, |run| run.record.course.curves.imbalance()))
}

pub fn queues(run: &BalanceRun, palette: &Palette) -> Lines {
    let problem = &run.setup.problem;
    let curves = &run.record.course.curves;
    let series = |host| Series {
        name: problem.name(host).into(),
        colour: deepened(problem.colour(host), palette, 0.72),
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
pub fn responses(name: &str, run: &BalanceRun, others: &[Named], palette: &Palette) -> Lines {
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
