//! How a published claim is judged by a run.

use std::ops::Range;

use serde::Serialize;

use super::tally::Tally;
use crate::base::estimate::Estimate;
use crate::base::ordering::OrderBy;
use crate::base::time::significant;

/// A figure reproduces if ours is within this share of it.
const CLOSE: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Verdict {
    #[serde(rename = "reproduces")]
    Reproduces,
    #[serde(rename = "same order only")]
    SameOrder,
    #[serde(rename = "does not")]
    DoesNot,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Claim {
    pub published: String,
    pub ours: String,
    #[cfg_attr(feature = "web", tsify(type = "\"reproduces\" | \"same order only\" | \"does not\""))]
    pub verdict: Verdict,
}

pub fn number(value: f64) -> String {
    significant(value, 3).replace('-', "−")
}

pub fn is_close(ours: f64, published: f64) -> bool {
    (ours - published).abs() <= CLOSE * published.abs()
}

fn is_positive(estimate: Estimate) -> bool {
    estimate.mean > estimate.half_width.unwrap_or(0.0)
}

impl Claim {
    pub fn new(published: impl Into<String>, ours: String, is_close: bool, is_in_order: bool) -> Self {
        let verdict = match (is_close, is_in_order) {
            (true, true) => Verdict::Reproduces,
            (false, true) => Verdict::SameOrder,
            (_, false) => Verdict::DoesNot,
        };
        Self { published: published.into(), ours, verdict }
    }

    /// A claim with no figures, which simply holds or not.
    pub fn holds(published: impl Into<String>, ours: String, holds: bool) -> Self {
        Self::new(published, ours, holds, holds)
    }

    /// A published gain. Ours is in the same order if its whole interval is above 0.
    pub fn gain(words: &str, published: f64, unit: &str, ours: Estimate) -> Self {
        let margin = ours.half_width.map_or(String::new(), |half| format!(" ± {}", significant(half, 2)));
        let text = format!("{}{margin}{unit}", number(ours.mean));
        Self::new(
            format!("{words} {published}{unit}."),
            text,
            is_close(ours.mean, published),
            is_positive(ours),
        )
    }
}

impl Tally {
    /// Whether the whole paired interval is on the first one's side.
    pub fn beats(&self, points: Range<usize>, better: usize, worse: usize) -> bool {
        is_positive(self.estimate(points, |outcomes| outcomes[worse].value - outcomes[better].value))
    }

    /// The entrants with their means, best first.
    pub fn standings(&self, points: Range<usize>, entrants: &[usize]) -> Vec<(usize, f64)> {
        let mut means: Vec<_> =
            entrants.iter().map(|&entrant| (entrant, self.mean(points.clone(), entrant))).collect();
        means.order_by(|each| each.1);
        means
    }

    pub fn listed(&self, figures: impl IntoIterator<Item = (usize, f64)>) -> String {
        let texts =
            figures.into_iter().map(|(entrant, value)| format!("{} {}", self.labels[entrant], number(value)));
        texts.collect::<Vec<_>>().join(", ")
    }

    /// That each of the entrants beats the next.
    pub fn order(&self, words: &str, points: Range<usize>, best_first: &[usize]) -> Claim {
        let names: Vec<_> = best_first.iter().map(|&entrant| self.labels[entrant].as_str()).collect();
        let holds = best_first.windows(2).all(|pair| self.beats(points.clone(), pair[0], pair[1]));
        let standings = self.standings(points, best_first);
        let is_unsure = !holds && standings.iter().map(|each| each.0).eq(best_first.iter().copied());
        let ours =
            self.listed(standings) + if is_unsure { ": too close to call on these trials" } else { "" };
        Claim::holds(format!("{words}, best first: {}.", names.join(", ")), ours, holds)
    }

    /// That the entrants have these figures. `ours` works one out.
    pub fn figures_by(
        &self,
        words: &str,
        points: Range<usize>,
        published: &[(usize, f64)],
        ours: impl Fn(usize) -> f64,
    ) -> Claim {
        let are_close = published.iter().all(|&(entrant, value)| is_close(ours(entrant), value));
        let pairs = published.iter().flat_map(|a| published.iter().map(move |b| (a, b)));
        let mut unequal = pairs.filter(|(a, b)| a.1 < b.1).peekable();
        let is_in_order = if unequal.peek().is_some() {
            unequal.all(|(a, b)| self.beats(points.clone(), a.0, b.0))
        } else {
            are_close
        };
        let found = self.listed(published.iter().map(|&(entrant, _)| (entrant, ours(entrant))));
        Claim::new(
            format!("{words}: {}.", self.listed(published.iter().copied())),
            found,
            are_close,
            is_in_order,
        )
    }

    /// That the entrants have these means.
    pub fn figures(&self, words: &str, point: usize, published: &[(usize, f64)]) -> Claim {
        self.figures_by(words, point..point + 1, published, |entrant| self.mean(point..point + 1, entrant))
    }
}
