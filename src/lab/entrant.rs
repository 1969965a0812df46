//! An algorithm with its parameters, as one of several. Links and flags write it as `kpb:k=50`.

use serde::{Deserialize, Serialize};

use super::Lab;
use super::algorithm::Algorithm;
use crate::base::message::{Error, Result, quoted};
use crate::base::parameter::{Parameter, ParameterValues};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Choice {
    pub algorithm: String,
    #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
    pub parameters: ParameterValues,
}

#[derive(Debug, Clone)]
pub struct Entrant {
    pub about: &'static Algorithm,
    pub given: ParameterValues,
}

/// A value may hold the signs that part a list, and keeps the line ends around it.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), (",", "%2C"), (":", "%3A"), ("\n", "%0A")];

fn unescaped(value: &str) -> String {
    ESCAPES.iter().rev().fold(value.into(), |value, (sign, code)| value.replace(code, sign))
}

impl Entrant {
    pub fn new(lab: &Lab, choice: &Choice) -> Result<Self> {
        Ok(Self {
            about: lab.choose(&choice.algorithm, &choice.parameters)?.0,
            given: choice.parameters.clone(),
        })
    }

    pub fn plain(about: &'static Algorithm) -> Self {
        Self { about, given: ParameterValues::new() }
    }

    /// Reads `mct,kpb:k=50`.
    pub fn list(lab: &Lab, text: &str) -> Result<Vec<Self>> {
        Self::unchecked(text)?.iter().map(|choice| Self::new(lab, choice)).collect()
    }

    /// Reads what such a list names, whether or not a lab has it.
    pub fn unchecked(text: &str) -> Result<Vec<Choice>> {
        let read = |item: &str| {
            let mut parts = item.split(':').map(str::trim);
            let algorithm = parts.next().unwrap_or_default().into();
            let parameters = parts.map(|part| match part.split_once('=') {
                Some((name, value)) => Ok((name.trim().into(), unescaped(value.trim()))),
                None => Err(Error::new(format!("In {}, write each parameter as :NAME=VALUE.", quoted(item)))),
            });
            Ok(Choice { algorithm, parameters: parameters.collect::<Result<_>>()? })
        };
        // No id begins with a digit, so a comma before one is a parameter's decimal mark.
        let cuts = text
            .match_indices(',')
            .map(|(at, _)| at)
            .filter(|&at| !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
        let items =
            cuts.chain([text.len()]).scan(0, |from, to| Some(&text[std::mem::replace(from, to + 1)..to]));
        items.filter(|item| !item.trim().is_empty()).map(read).collect()
    }

    /// This is the inverse of [`Self::list`].
    pub fn written(choices: &[Choice]) -> String {
        let escaped = |value: &String| {
            ESCAPES.iter().fold(value.clone(), |value, (sign, code)| value.replace(sign, code))
        };
        let write = |Choice { algorithm, parameters }: &Choice| {
            parameters
                .iter()
                .fold(algorithm.clone(), |all, (name, value)| format!("{all}:{name}={}", escaped(value)))
        };
        choices.iter().map(write).collect::<Vec<_>>().join(",")
    }

    /// It takes those of `defaults` that it has, and does not set itself.
    pub fn or_with(&self, defaults: &ParameterValues) -> Self {
        let taken = defaults.clone().into_iter().filter(|(name, _)| self.about.has(name));
        Self { about: self.about, given: taken.chain(self.given.clone()).collect() }
    }

    pub fn seeded(&self, seed: u64) -> Self {
        self.or_with(&ParameterValues::from([(Parameter::SEED.name.into(), seed.to_string())]))
    }

    pub fn choice(&self) -> Choice {
        Choice { algorithm: self.about.id.into(), parameters: self.given.clone() }
    }
}

/// Labels each, as in "KPB (k 50)". A parameter is left out if it is at its default, or is set alike for several
/// algorithms.
pub fn labels(entrants: &[Entrant]) -> Vec<String> {
    let is_common = |name: &str, value: &String| {
        let others = || entrants.iter().filter(|other| other.about.has(name));
        others().count() > 1 && others().all(|other| other.given.get(name) == Some(value))
    };
    let mut labels: Vec<String> = Vec::new();
    for Entrant { about, given } in entrants {
        let own = about.parameters.iter().filter_map(|&Parameter { name, default, .. }| {
            let value = given.get(name).filter(|&value| value != default && !is_common(name, value))?;
            Some(format!("{name} {value}"))
        });
        let label = match own.collect::<Vec<_>>().join(", ") {
            own if own.is_empty() || about.can.is_typed => about.name_with(given),
            own => format!("{} ({own})", about.name),
        };
        let is_built_in = |other: &Entrant| !other.about.can.is_typed && other.about.name == label;
        let is_namesake = about.can.is_typed && entrants.iter().any(is_built_in);
        labels.push(distinct(if is_namesake { label + " (rule)" } else { label }, &labels));
    }
    labels
}

/// Returns the label, numbered if it is taken.
pub fn distinct(label: String, taken: &[String]) -> String {
    distinct_by(label, |each| taken.contains(each))
}

pub fn distinct_by(label: String, is_taken: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{label} #{number}"));
    [label.clone()].into_iter().chain(numbered).find(|each| !is_taken(each)).unwrap_or_default()
}
