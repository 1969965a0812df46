//! Each contender against each other, on the problems that both took.

use serde::Serialize;

use super::evidence::{Evidence, Trials};
use super::plan::Outcome;
use super::significance::{LEVEL, holm, sign_p, signed_ranks};
use crate::base::estimate::Estimate;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Duel {
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    /// The row's value minus the column's, trial by trial.
    pub difference: Option<Estimate>,
    /// The trial of the row's clearest win.
    pub clearest: Option<usize>,
    /// The geometric mean of the row's value over the column's, where neither is 0.
    pub ratio: Option<f64>,
    pub ratio_interval: Option<[f64; 2]>,
    pub sign_p: f64,
    pub wilcoxon_p: f64,
    /// Wilcoxon's p, corrected for all the pairs of its table.
    pub holm_p: f64,
    pub is_surely_lower: bool,
    /// What the tests were made on.
    pub observed: Observed,
}

/// The score over the observations, in which a problem that was run again and again counts once.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Observed {
    pub count: usize,
    pub wins: usize,
    pub ties: usize,
    /// Whether each is of another problem.
    #[serde(skip)]
    pub are_problems: bool,
    /// Whether one of the two had a value of 0 where the other did not. The ratio leaves such trials out.
    #[serde(skip)]
    pub has_lone_zero: bool,
}

impl Duel {
    pub fn trials(&self) -> usize {
        self.wins + self.ties + self.losses
    }

    fn of(evidence: &Evidence, trials: &Trials, row: usize, column: usize) -> Self {
        let pairs = fair_pairs(trials, row, column);
        let count = |pairs: &[[f64; 2]], has: fn(&f64, &f64) -> bool| {
            pairs.iter().filter(|[own, other]| has(own, other)).count()
        };
        let all: Vec<_> = pairs.iter().map(|(_, pair)| *pair).collect();
        let observations = evidence.observe_values(|outcomes| fair_pair(outcomes, row, column));
        let tested = observations.values;
        let estimate = |values: Vec<f64>| (!values.is_empty()).then(|| Estimate::of(&values));
        let logs = tested.iter().map(|[own, other]| libm::log(own / other)).filter(|log| log.is_finite());
        let log_ratio = estimate(logs.collect());
        let ranks = signed_ranks(&tested);
        let wins = pairs.iter().map(|&(trial, [own, other])| (own / other, trial)).filter(|win| win.0 < 1.0);
        Self {
            wins: count(&all, f64::lt),
            ties: count(&all, f64::eq),
            losses: count(&all, f64::gt),
            difference: evidence.estimate(|all| Some(all[row].taken()? - all[column].taken()?)),
            clearest: wins.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, trial)| trial),
            ratio: log_ratio.map(|log| libm::exp(log.mean)),
            ratio_interval: log_ratio.and_then(Estimate::interval).map(|ends| ends.map(libm::exp)),
            sign_p: sign_p(count(&tested, f64::lt), count(&tested, f64::gt)),
            wilcoxon_p: ranks.p,
            holm_p: ranks.p,
            is_surely_lower: ranks.is_lower,
            observed: Observed {
                count: tested.len(),
                wins: count(&tested, f64::lt),
                ties: count(&tested, f64::eq),
                are_problems: observations.are_problems,
                has_lone_zero: count(&tested, |own, other| (*own == 0.0) != (*other == 0.0)) > 0,
            },
        }
    }
}

/// Their two values, if both took the problem under the same rules.
fn fair_pair(all: &[Outcome], row: usize, column: usize) -> Option<[f64; 2]> {
    let pair = [all[row].taken()?, all[column].taken()?];
    (all[row].ignores_arrivals == all[column].ignores_arrivals).then_some(pair)
}

/// The trials that both took under the same rules, with their two values.
pub fn fair_pairs(trials: &Trials, row: usize, column: usize) -> Vec<(usize, [f64; 2])> {
    trials.iter().filter_map(|&(trial, all)| Some((trial, fair_pair(all, row, column)?))).collect()
}

/// The row's contender against the column's.
pub fn duels(evidence: &Evidence, trials: &Trials, contenders: usize) -> Vec<Vec<Duel>> {
    let row = |row| (0..contenders).map(|column| Duel::of(evidence, trials, row, column)).collect();
    let mut duels: Vec<Vec<Duel>> = (0..contenders).map(row).collect();
    let pairs = (0..contenders).flat_map(|row| (0..row).map(move |column| (row, column)));
    let met: Vec<_> = pairs.filter(|&(row, column)| duels[row][column].trials() > 0).collect();
    let raised = holm(&met.iter().map(|&(row, column)| duels[row][column].wilcoxon_p).collect::<Vec<_>>());
    for ((row, column), p) in met.into_iter().zip(raised) {
        (duels[row][column].holm_p, duels[column][row].holm_p) = (p, p);
    }
    duels.iter_mut().flatten().for_each(|duel| duel.is_surely_lower &= duel.holm_p < LEVEL);
    duels
}
