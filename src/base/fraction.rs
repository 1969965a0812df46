//! Exact results, in the user's units, and how they are written.

use super::number::Number;
use super::time::{places_for, significant};

pub type Fraction = num_rational::Ratio<i128>;

pub fn float(value: Fraction) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

fn as_number(value: Fraction) -> Option<Number> {
    Some(Number::ratio(i64::try_from(*value.numer()).ok()?, i64::try_from(*value.denom()).ok()?))
}

/// Writes the value without rounding, as "160", "4.5" or "4/3".
pub fn exact(value: Fraction) -> String {
    as_number(value).map_or_else(|| value.to_string(), |number| number.to_string())
}

/// Writes a short decimal or a simple fraction where there is one, and otherwise "≈5.000004".
pub fn show(value: Fraction) -> String {
    match *value.denom() {
        denominator if 1_000_000 % denominator == 0 => exact(value),
        ..=1024 => value.to_string(),
        _ if as_number(value).is_some_and(Number::is_short_decimal) => exact(value),
        _ => format!("≈{}", rounded(value, 7)),
    }
}

/// Writes the value as [`show`] does, but rounded where that would be too long for a label.
pub fn brief(value: Fraction) -> String {
    let shown = show(value);
    let short = rounded(value, 6);
    if shown.chars().count() <= 9 || short == shown { shown } else { format!("≈{short}") }
}

/// Writes the value as [`brief`] does, but never above the true value, so that a lower bound stays one.
pub fn at_least(value: Fraction) -> String {
    let shown = show(value);
    if shown.chars().count() <= 9 && !shown.starts_with('≈') { shown } else { rounded_down(value) }
}

/// Rounds to about so many digits. The whole part is always exact, which a float's is not.
pub fn rounded(value: Fraction, digits: i32) -> String {
    match places_for(float(value), digits) {
        0 => value.round().to_string(),
        _ => significant(float(value), digits),
    }
}

/// Rounds down to about six digits. The value is not negative.
pub fn rounded_down(value: Fraction) -> String {
    let places = places_for(float(value), 6) as u32;
    // Long division, since the numerator may be too large to multiply by a power of ten.
    let next_digit = |(digits, rest): (i128, i128), _| {
        (10 * digits + 10 * rest / value.denom(), 10 * rest % value.denom())
    };
    let (digits, _) = (0..places).fold((value.to_integer(), value.numer() % value.denom()), next_digit);
    exact(Fraction::new(digits, 10_i128.pow(places)))
}
