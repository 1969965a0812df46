//! What a run says of itself: in a comparison or a study, in a ranking, and on the command line.

use serde::Serialize;

use super::terms::{self, Term};
use crate::base::fraction::{self, Fraction};
use crate::base::time::significant;

/// Each step of a simulation or of replanning is replayed, so only this many are compared.
pub const MOST_REPLAYED: usize = 200;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Quantity {
    pub key: &'static str,
    pub name: &'static str,
}

impl Quantity {
    /// The setting that holds the key of the quantity which a study compares.
    pub const SETTING: &str = "measure";

    pub const MAKESPAN: Self = Self { key: "makespan", name: "Makespan" };
    pub const UTILISATION: Self = Self { key: "utilisation_percent", name: "Utilisation, %" };
}

pub struct Measured {
    pub name: &'static str,
    pub means: &'static str,
    /// For [`crate::Run::figure`].
    pub key: Option<&'static str>,
    pub value: Option<f64>,
    pub text: String,
}

impl Measured {
    pub fn new(Term { name, means }: Term, value: Option<f64>, unit: &str) -> Self {
        Self {
            name,
            means,
            key: None,
            value,
            text: value.map_or("–".into(), |value| significant(value, 3) + unit),
        }
    }

    pub fn makespan(ending: Option<Fraction>) -> Self {
        Self { text: ends_at(ending), ..Self::new(terms::MAKESPAN, ending.map(fraction::float), "") }
    }

    pub fn utilisation(share: Option<f64>) -> Self {
        Self::new(terms::UTILISATION, share.map(|share| 100.0 * share), "%")
    }

    pub fn imbalance(curve: &[f64]) -> Self {
        Self::new(terms::IMBALANCE, curve.last().copied(), "")
    }

    /// Such as "speed-up 1.59".
    pub fn phrase(&self, name: &str) -> Option<String> {
        self.value.map(|_| format!("{name} {}", self.text))
    }
}

pub fn ends_at(ending: Option<Fraction>) -> String {
    ending.map_or("too late".into(), fraction::brief)
}

pub struct Score {
    /// Less is better. `None` where a deadline was missed.
    pub rank: Option<Fraction>,
    pub text: String,
    /// What else the result should be read with.
    pub costs: Vec<String>,
    /// Whether a theorem says that no schedule does better. A makespan is judged by its bound instead.
    pub is_least: bool,
}

impl Score {
    pub fn of(ending: Option<Fraction>) -> Self {
        Self { rank: ending, text: ends_at(ending), costs: Vec::new(), is_least: false }
    }
}

pub struct Wait<'a> {
    pub job: &'a str,
    pub processors: u32,
    /// From its arrival to its start.
    pub time: f64,
}

/// What the command prints of a run, beside a schedule's makespan and bound.
#[derive(Default)]
pub struct Report {
    /// A table, with its header.
    pub rows: Vec<Vec<String>>,
    /// Where there is no bound, in place of those on the makespan.
    pub sentences: Vec<String>,
    /// Further figures, such as "3 preemptions".
    pub phrases: Vec<String>,
    /// For `--json`.
    pub keys: Vec<(&'static str, serde_json::Value)>,
}

pub fn with_header(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    [header.iter().map(|&text| text.into()).collect()].into_iter().chain(rows).collect()
}
