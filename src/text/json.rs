//! Reads JSON, with errors that give their place.

use std::collections::BTreeMap;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::decimal;
use crate::base::message::{Error, Result, printable, quoted};
use crate::base::number::Number;
use crate::base::parameter::ParameterValues;

/// Parameters by name, as numbers or as text.
pub type Values = BTreeMap<String, Value>;

pub fn as_typed(value: Value) -> String {
    if let Value::String(text) = value { text } else { value.to_string() }
}

pub fn given(values: Values) -> ParameterValues {
    values.into_iter().map(|(name, value)| (name, as_typed(value))).collect()
}

pub fn or(number: Option<Written>, default: Number) -> Number {
    number.map_or(default, |number| number.0)
}

pub fn matrix(rows: Vec<Vec<Written>>) -> Vec<Vec<Number>> {
    rows.into_iter().map(|row| row.into_iter().map(|number| number.0).collect()).collect()
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let is_inside = error.inner().is_data() && error.path().iter().len() > 0;
        placed(error.inner(), &if is_inside { format!(", at {}", error.path()) } else { String::new() })
    })?;
    reader.end().map_err(|error| placed(&error, ""))?;
    Ok(value)
}

/// Puts serde's message in the order of ours: place, then cause.
fn placed(error: &serde_json::Error, path: &str) -> Error {
    let line = error.line();
    let column = error.column();
    let text = error.to_string();
    let cause = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text);
    let cause = cause
        .replace("EOF", "the file ends")
        .replace(" field `", " key `")
        .replace("expected value", "this is not valid JSON");
    Error::new(printable(&format!("Line {line}, column {column}{path}: {}.", cause.trim_end_matches('.'))))
}

/// A JSON number, or a fraction in a string.
pub struct Written(pub Number);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        // The text is read, since a float would lose the last digits of a long number.
        let raw = Box::<RawValue>::deserialize(reader)?;
        let text = raw.get();
        let number = match text.parse::<u32>() {
            Ok(whole) => Ok(Number::whole(whole.into())),
            Err(_) if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => Number::parse(text),
            Err(_) => match serde_json::from_str::<String>(text) {
                Ok(typed) => decimal::typed(&typed),
                Err(_) => Err(Error::new(format!("{} is not a number.", quoted(text)))),
            },
        };
        number.map(Self).map_err(de::Error::custom)
    }
}

/// JSON under a stray line or two is still JSON, and gets JSON's error.
pub fn is_json(text: &str) -> bool {
    text.trim_start().lines().take(3).any(|line| line.trim_start().starts_with('{'))
}

/// Whether it is another program's JSON, with all these keys at the top. A problem file has a `kind`.
pub fn is_foreign_with(text: &str, keys: &[&str]) -> bool {
    let has_them = |top: BTreeMap<String, de::IgnoredAny>| {
        !top.contains_key("kind") && keys.iter().all(|&key| top.contains_key(key))
    };
    let is_named = |key: &str| text.contains(&format!("\"{key}\""));
    // A damaged file gets its own reader's error, which names the place.
    is_json(text)
        && keys.iter().all(|key| is_named(key))
        && serde_json::from_str(text).map_or_else(|_| !is_named("kind"), has_them)
}
