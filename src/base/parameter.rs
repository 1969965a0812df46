//! The parameters of algorithms and generators. Forms and `--set` both follow from these.

use std::collections::BTreeMap;

use serde::Serialize;

use super::decimal;
use super::message::{Error, Result, quoted, refuse};
use super::number::Number;

/// It holds the values of parameters by their names, as they were typed.
pub type ParameterValues = BTreeMap<String, String>;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Parameter {
    pub name: &'static str,
    pub label: &'static str,
    pub default: &'static str,
    pub range: Range,
}

#[derive(Debug, Clone, Copy, Serialize)]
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
    /// It is a decimal or a fraction, 0 or more. `blank` says what leaving it out means, where that is allowed.
    Number {
        blank: Option<&'static str>,
    },
    /// It is a whole number from 1. The text says what leaving it blank means.
    Count {
        blank: &'static str,
    },
    /// It is a decimal or a fraction above 0.
    Positive,
    /// It runs from 0 to 1.
    Chance,
    /// It lies strictly between 0 and 1.
    Fraction,
    /// It is a list of numbers above 0, such as 1:2:4.
    Proportions,
    Seed,
    /// It is text in a language of its own.
    Code {
        #[serde(skip)]
        check: fn(&str) -> Result<()>,
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Value {
    Whole(usize),
    Choice(&'static str),
    Number(Option<Number>),
    Proportions(Vec<Number>),
    Seed(u64),
    Code(String),
}

impl std::fmt::Display for Range {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Whole { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::Number { blank: None } => write!(out, "a number, 0 or more"),
            Self::Number { blank: Some(blank) } => {
                write!(out, "a number such as 3.5 or 4/3, or blank for {blank}")
            }
            Self::Count { blank } => write!(out, "a whole number from 1, or blank for {blank}"),
            Self::Positive => write!(out, "a number above 0"),
            Self::Chance => write!(out, "a number from 0 to 1"),
            Self::Fraction => write!(out, "a number above 0 and below 1"),
            Self::Proportions => write!(out, "numbers above 0, such as 1:2:4"),
            Self::Code { .. } => write!(out, "some lines of text"),
            Self::Seed => write!(out, "a whole number of at most 19 digits"),
            Self::Choice { options } => write!(out, "one of {}", options.join(", ")),
        }
    }
}

type Text = &'static str;

impl Parameter {
    pub const SEED: Self = Self { name: "seed", label: "Seed", default: "1", range: Range::Seed };

    pub const fn whole(name: Text, label: Text, default: Text, min: usize, max: usize) -> Self {
        Self { name, label, default, range: Range::Whole { min, max } }
    }

    pub const fn positive(name: Text, label: Text, default: Text) -> Self {
        Self { name, label, default, range: Range::Positive }
    }

    pub const fn chance(name: Text, label: Text, default: Text) -> Self {
        Self { name, label, default, range: Range::Chance }
    }

    pub const fn fraction(name: Text, label: Text, default: Text) -> Self {
        Self { name, label, default, range: Range::Fraction }
    }

    pub const fn number(name: Text, label: Text, default: Text) -> Self {
        Self { name, label, default, range: Range::Number { blank: None } }
    }

    pub const fn optional(name: Text, label: Text, blank: Text) -> Self {
        Self { name, label, default: "", range: Range::Number { blank: Some(blank) } }
    }

    pub const fn choice(name: Text, label: Text, default: Text, options: &'static [Text]) -> Self {
        Self { name, label, default, range: Range::Choice { options } }
    }

    fn read(&self, text: &str) -> Result<Value> {
        if let Range::Code { check } = self.range {
            return check(text).map(|()| Value::Code(text.into()));
        }
        let text = text.trim();
        let is_numeric = !matches!(self.range, Range::Choice { .. } | Range::Seed | Range::Proportions);
        let typed = match decimal::mark_of(text) {
            Err(unclear) if is_numeric => return Err(unclear.at(self.name)),
            mark => mark.and_then(|mark| mark.signed(text)).ok(),
        };
        let number = |allows: fn(f64) -> bool| {
            typed.filter(|number| allows(number.to_float())).map(|number| Value::Number(Some(number)))
        };
        let value = match self.range {
            Range::Whole { min, max } => {
                let number = typed.filter(|number| number.denominator() == 1);
                let whole = number.and_then(|number| usize::try_from(number.numerator()).ok());
                whole.filter(|n| (min..=max).contains(n)).map(Value::Whole)
            }
            Range::Number { blank: Some(_) } | Range::Count { .. } if text.is_empty() => {
                Some(Value::Number(None))
            }
            Range::Count { .. } => number(|value| value >= 1.0 && value.fract() == 0.0),
            Range::Number { .. } => number(|value| value >= 0.0),
            Range::Positive => number(|value| value > 0.0),
            Range::Chance => number(|value| (0.0..=1.0).contains(&value)),
            Range::Fraction => number(|value| value > 0.0 && value < 1.0),
            Range::Proportions => {
                let one = |item| decimal::typed(item).ok().filter(|number| number.numerator() > 0);
                let all: Option<Vec<_>> = text.split(':').flat_map(decimal::items).map(one).collect();
                all.filter(|all| !all.is_empty()).map(Value::Proportions)
            }
            Range::Seed => text.parse().ok().map(Value::Seed),
            Range::Code { .. } => None,
            Range::Choice { options } => {
                options.iter().copied().find(|option| option.eq_ignore_ascii_case(text)).map(Value::Choice)
            }
        };
        value
            .ok_or_else(|| Error::new(format!("{} must be {}, not {}.", self.name, self.range, quoted(text))))
    }
}

/// It holds a checked value for every declared parameter.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings(BTreeMap<&'static str, Value>);

impl Settings {
    /// `owner` names the algorithm or generator in messages.
    pub fn new(owner: &str, parameters: &[Parameter], given: &ParameterValues) -> Result<Self> {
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

    /// Returns a number that cannot be blank.
    pub fn float(&self, name: &str) -> f64 {
        self.number(name).map_or(0.0, Number::to_float)
    }

    pub fn proportions(&self, name: &str) -> &[Number] {
        match self.0.get(name) {
            Some(Value::Proportions(numbers)) => numbers,
            _ => unreachable!("{name} is not declared as proportions"),
        }
    }

    pub fn code(&self, name: &str) -> &str {
        match self.0.get(name) {
            Some(Value::Code(text)) => text,
            _ => unreachable!("{name} is not declared as code"),
        }
    }

    pub fn seed(&self) -> u64 {
        match self.0.get(Parameter::SEED.name) {
            Some(Value::Seed(seed)) => *seed,
            _ => unreachable!("no seed is declared"),
        }
    }

    pub fn choice(&self, name: &str) -> &'static str {
        match self.0.get(name) {
            Some(Value::Choice(value)) => value,
            _ => unreachable!("{name} is not declared as a choice"),
        }
    }
}
