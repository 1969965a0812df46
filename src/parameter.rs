//! The parameters of algorithms and generators. Forms and `--set` both follow from these.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::message::{Error, Result, quoted, refuse};
use crate::number::Number;

/// Values by parameter name, as typed.
pub type Given = BTreeMap<String, String>;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Parameter {
    pub name: &'static str,
    pub label: &'static str,
    pub default: &'static str,
    pub range: Range,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Range {
    Whole {
        min: usize,
        max: usize,
    },
    Choice {
        options: &'static [&'static str],
    },
    /// A decimal or a fraction, 0 or more. `blank` says what leaving it out means, where that is allowed.
    Number {
        blank: Option<&'static str>,
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Value {
    Whole(usize),
    Choice(&'static str),
    Number(Option<Number>),
}

impl std::fmt::Display for Range {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Whole { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::Number { blank: None } => write!(out, "a number, 0 or more"),
            Self::Number { blank: Some(blank) } => {
                write!(out, "a number such as 3.5 or 4/3, or blank for {blank}")
            }
            Self::Choice { options } => write!(out, "one of {}", options.join(", ")),
        }
    }
}

impl Parameter {
    fn read(&self, text: &str) -> Result<Value> {
        let text = text.trim();
        let value = match self.range {
            Range::Whole { min, max } => {
                text.parse().ok().filter(|n| (min..=max).contains(n)).map(Value::Whole)
            }
            Range::Number { blank: Some(_) } if text.is_empty() => Some(Value::Number(None)),
            Range::Number { .. } => Number::parse(text)
                .and_then(Number::not_negative)
                .ok()
                .map(|number| Value::Number(Some(number))),
            Range::Choice { options } => {
                options.iter().copied().find(|option| option.eq_ignore_ascii_case(text)).map(Value::Choice)
            }
        };
        value
            .ok_or_else(|| Error::new(format!("{} must be {}, not {}.", self.name, self.range, quoted(text))))
    }
}

/// A checked value for every declared parameter.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings(BTreeMap<&'static str, Value>);

impl Settings {
    /// `owner` names the algorithm or generator in messages.
    pub fn new(owner: &str, parameters: &[Parameter], given: &Given) -> Result<Self> {
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
        if let Some(unknown) = given.keys().find(|name| !names.contains(&name.as_str())) {
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            refuse!("{owner} has no parameter {}. It has {known}.", quoted(unknown));
        }
        let values = parameters.iter().map(|parameter| {
            let text = given.get(parameter.name).map_or(parameter.default, String::as_str);
            Ok((parameter.name, parameter.read(text).map_err(|error| error.at(owner))?))
        });
        values.collect::<Result<_>>().map(Self)
    }

    pub fn whole(&self, name: &str) -> usize {
        match self.0.get(name) {
            Some(Value::Whole(value)) => *value,
            _ => unreachable!("{name} is not declared as a whole number"),
        }
    }

    pub fn number(&self, name: &str) -> Option<Number> {
        match self.0.get(name) {
            Some(Value::Number(value)) => *value,
            _ => unreachable!("{name} is not declared as a number"),
        }
    }

    pub fn choice(&self, name: &str) -> &'static str {
        match self.0.get(name) {
            Some(Value::Choice(value)) => value,
            _ => unreachable!("{name} is not declared as a choice"),
        }
    }
}
