//! Exact time. Every time of a problem is a whole number of ticks, so what ties on paper ties here.

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use super::fraction::Fraction;
use super::message::{Error, Result};
use super::number::Number;

pub type Ticks = i64;

/// No schedule may be longer. The headroom lets algorithms add a few times without checking.
pub const LONGEST: Ticks = Ticks::MAX / 8;

const FINEST: i64 = 1_000_000;

/// How many ticks make one of the user's units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scale(i64);

impl Scale {
    /// The numbers' common denominator, or `None` where that is above a million.
    pub fn common(mut numbers: impl Iterator<Item = Number>) -> Option<Self> {
        numbers.try_fold(Self(1), |scale, number| scale.shared_with(Self(number.denominator())))
    }

    /// The coarsest scale that holds the times of both, unless that is above a million.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        if self.0 % other.0 == 0 {
            return Some(self);
        }
        Some((self.0 / self.0.gcd(&other.0)).saturating_mul(other.0)).filter(|&both| both <= FINEST).map(Self)
    }

    /// The finest that still counts this one's times.
    pub fn finest_multiple(self) -> Self {
        Self(self.0 * 10_i64.pow((FINEST / self.0).ilog10()))
    }

    /// With each tick cut into so many.
    pub fn split(self, parts: i64) -> Self {
        Self(self.0 * parts)
    }

    pub const WHOLE: Self = Self(1);

    /// The scale to round to when there is no common one.
    pub const FINEST: Self = Self(FINEST);
    pub const ROUNDED: &str = "Some times are finer than a millionth, so they are rounded to 6 decimal places, and the tiniest to 0. A smaller unit would keep them.";

    /// The nearest tick to a number that is not negative.
    pub fn ticks(self, number: Number) -> Result<Ticks> {
        let (numerator, denominator) = (number.numerator(), number.denominator());
        let ticks = match self.0.div_rem(&denominator) {
            (factor, 0) => numerator.checked_mul(factor),
            _ => {
                let scaled = i128::from(numerator) * i128::from(self.0) + i128::from(denominator / 2);
                Ticks::try_from(scaled / i128::from(denominator)).ok()
            }
        };
        ticks.filter(|&ticks| ticks <= LONGEST).ok_or_else(overflow)
    }

    pub fn per_unit(self) -> i64 {
        self.0
    }

    pub fn value(self, ticks: Ticks) -> Fraction {
        Fraction::new(ticks.into(), self.0.into())
    }

    /// The inverse of [`Self::value`].
    pub fn count(self, value: Fraction) -> Ticks {
        (value * i128::from(self.0)).to_integer() as Ticks
    }

    pub fn float(self, ticks: Ticks) -> f64 {
        ticks as f64 / self.0 as f64
    }

    /// "160", "4.5" or "4/3".
    pub fn exact(self, ticks: Ticks) -> String {
        Number::ratio(ticks, self.0).to_string()
    }

    /// As [`Self::exact`], except that a fraction too awkward to picture becomes "≈6.762".
    pub fn show(self, ticks: Ticks) -> String {
        let number = Number::ratio(ticks, self.0);
        if number.is_decimal() || number.denominator() <= 12 {
            number.to_string()
        } else {
            format!("≈{}", significant(number.to_float(), 5))
        }
    }

    /// As [`Self::show`], but rounded where that would be too long for a label.
    pub fn brief(self, ticks: Ticks) -> String {
        let shown = self.show(ticks);
        if shown.chars().count() <= 9 { shown } else { significant(self.float(ticks), 6) }
    }
}

pub fn overflow() -> Error {
    Error::new("The times are too large to add up exactly. Use a larger unit, or fewer decimal places.")
}

/// Rounds the decimal places to leave about `digits` digits, and drops trailing zeros.
pub fn significant(value: f64, digits: i32) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let places = (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 12) as usize;
    let text = format!("{value:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale_of(numbers: &[&str]) -> Option<Scale> {
        Scale::common(numbers.iter().map(|text| Number::parse(text).unwrap()))
    }

    #[test]
    fn the_scale_is_the_common_denominator_up_to_a_million() {
        assert_eq!(scale_of(&["2", "2.5", "1/3"]), Some(Scale(6)));
        assert_eq!(scale_of(&["0.000001"]), Some(Scale(1_000_000)));
        assert_eq!(scale_of(&["0.000001", "1/3"]), None);
    }

    #[test]
    fn finer_numbers_go_to_the_nearest_tick() {
        assert_eq!(Scale::FINEST.ticks(Number::ratio(2, 3)), Ok(666_667));
        assert_eq!(Scale::FINEST.ticks(Number::ratio(1, 3)), Ok(333_333));
    }

    #[test]
    fn times_are_shown_exactly_where_that_is_readable() {
        assert_eq!(Scale(6).show(8), "4/3");
        assert_eq!(Scale(21).show(142), "≈6.7619");
        assert_eq!(Scale(21).exact(142), "142/21");
        assert_eq!(Scale::FINEST.brief(8_460_675_003_243), "8460675");
    }
}
