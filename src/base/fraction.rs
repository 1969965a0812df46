//! Exact results, in the user's units, and how they are written.

use super::number::Number;
use super::time::significant;

pub type Fraction = num_rational::Ratio<i128>;

pub fn float(value: Fraction) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

/// "160", "4.5" or "4/3".
pub fn exact(value: Fraction) -> String {
    match (i64::try_from(*value.numer()), i64::try_from(*value.denom())) {
        (Ok(numerator), Ok(denominator)) => Number::ratio(numerator, denominator).to_string(),
        _ => value.to_string(),
    }
}

/// A short decimal or a simple fraction where there is one, and otherwise "≈5.000004".
pub fn show(value: Fraction) -> String {
    match *value.denom() {
        denominator if 1_000_000 % denominator == 0 => exact(value),
        ..=1024 => value.to_string(),
        _ => format!("≈{}", significant(float(value), 7)),
    }
}

/// As [`show`], but rounded where that would be too long for a label.
pub fn brief(value: Fraction) -> String {
    let shown = show(value);
    if shown.chars().count() <= 9 { shown } else { format!("≈{}", significant(float(value), 6)) }
}
