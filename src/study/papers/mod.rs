//! The sources' own experiments, a file each. Nothing in them is tuned to agree with a source.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::tally::Tally;
use super::verdict::{Claim, Finding, Verdict};
use crate::base::message::{Error, Result, quoted};
use crate::base::parameter::{Parameter, Settings};
use crate::lab::Lab;

mod braun;
mod butt;
mod mualem;
mod p_tsa;
mod xsufferage;
mod zhu;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Paper {
    pub id: &'static str,
    #[serde(skip)]
    pub lab: &'static Lab,
    pub name: &'static str,
    /// What is run, and where our reading fills a gap in the source.
    pub reading: &'static str,
    pub parameters: &'static [Parameter],
    #[serde(skip)]
    pub plan: fn(&Settings, u64) -> Result<Plan>,
    #[serde(skip)]
    pub judge: fn(&Tally) -> Vec<Claim>,
    /// Ends each verdict, where the source lacks inputs that we had to invent.
    #[serde(skip)]
    pub proviso: Option<&'static str>,
    /// Where the usual size is only a preview.
    #[serde(skip)]
    pub kept: Option<FullSize>,
}

#[derive(Clone, Copy)]
pub struct FullSize {
    /// A [`Kept`] as JSON.
    pub kept: &'static str,
    /// How many the paper has at each point.
    pub trials: usize,
}

/// The summary of a run on problems of the paper's own size. Its trials lie beside it in `studies/`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Kept {
    pub command: String,
    /// At each point.
    pub trials: usize,
    pub claims: Vec<Finding>,
}

impl Paper {
    pub fn kept(&self) -> Option<Kept> {
        self.kept.map(|full| serde_json::from_str(full.kept).expect("a test reads each kept summary"))
    }

    pub fn kept_scope(&self) -> Option<String> {
        let ours = self.kept()?.trials;
        let count = match self.kept?.trials {
            theirs if theirs == ours => format!("as many trials as the paper: {ours} at each point"),
            theirs => format!("only {ours} trials, where the paper has {theirs}"),
        };
        Some(format!("The verdicts are of a longer run. It has problems of the paper’s size, and {count}."))
    }

    pub fn claims(&self, tally: &Tally) -> Vec<Claim> {
        let mut kept = self.kept().into_iter().flat_map(|kept| kept.claims);
        let complete = |claim: Claim| match tally.plan.is_preview {
            true => {
                let at_full_size = kept.next();
                Claim {
                    verdict: Verdict::Preview,
                    decided_by: None,
                    at_full_size,
                    proviso: self.proviso,
                    ..claim
                }
            }
            false => Claim { proviso: self.proviso, ..claim },
        };
        (self.judge)(tally).into_iter().map(complete).collect()
    }
}

pub static ALL: &[&Paper] = &[
    &braun::PAPER,
    &xsufferage::PAPER,
    &p_tsa::PAPER,
    &butt::STATIC,
    &zhu::PAPER,
    &mualem::PAPER,
    &butt::DYNAMIC,
    &butt::CLUSTERS,
];

const SIZE: Parameter = Parameter::choice("size", "Size", "quick", &["quick", "full"]);

const fn trials(default: &'static str) -> Parameter {
    Parameter::whole("trials", "Trials at each point", default, 1, 100_000)
}

/// For a paper with a [`SIZE`].
const TRIALS_BY_SIZE: Parameter = Parameter::optional("trials", "Trials at each point", "by size");

fn is_full(settings: &Settings) -> bool {
    settings.choice(SIZE.name) == "full"
}

fn trials_by_size(settings: &Settings, quick: usize, full: usize) -> Result<usize> {
    let usual = if is_full(settings) { full } else { quick }.to_string();
    let given = [("trials".into(), settings.number("trials").map_or(usual, |count| count.to_string()))];
    Ok(Settings::new("The study", &[trials("1")], &given.into())?.whole("trials"))
}

pub fn find(id: &str) -> Result<&'static Paper> {
    ALL.iter().copied().find(|paper| paper.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
        let ids: Vec<_> = ALL.iter().map(|paper| paper.id).collect();
        Error::new(format!(
            "There is no study {}. Choose from {}, {}.",
            quoted(id),
            ids.join(", "),
            super::custom::CUSTOM
        ))
    })
}
