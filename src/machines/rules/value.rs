//! A rule's numbers: exact fractions for as long as they fit, and else floats.

use std::cmp::Ordering;

use num_integer::Integer;

use crate::base::fraction::Fraction;
use crate::base::number::Number;
use crate::base::time::significant;

/// A task or a machine is its index, and a truth is 0 or 1. Fractions are reduced only when they must be, so that
/// times keep their common denominator and add quickly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    numerator: i64,
    /// 0 for a float, whose bits are then the numerator.
    denominator: i64,
}

impl Value {
    pub const ZERO: Self = Self::whole(0);
    pub const INFINITY: Self = Self::float(f64::INFINITY);

    pub const fn whole(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }

    pub const fn float(value: f64) -> Self {
        Self { numerator: value.to_bits() as i64, denominator: 0 }
    }

    /// The denominator is above 0.
    pub fn over(numerator: i64, denominator: i64) -> Self {
        Self { numerator, denominator }
    }

    pub fn ratio(numerator: i128, denominator: i128) -> Self {
        let fitted = |by: i128| {
            Some(Self::over((numerator / by).try_into().ok()?, (denominator / by).try_into().ok()?))
        };
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(numerator), Ok(denominator @ 1..)) => Self { numerator, denominator },
            _ => fitted(numerator.gcd(&denominator) * denominator.signum())
                .unwrap_or_else(|| Self::float(numerator as f64 / denominator as f64)),
        }
    }

    pub fn index(self) -> usize {
        self.numerator as usize
    }

    pub fn is_true(self) -> bool {
        self.numerator != 0
    }

    fn parts(self) -> Option<(i128, i128)> {
        (self.denominator != 0).then(|| (self.numerator.into(), self.denominator.into()))
    }

    pub fn to_float(self) -> f64 {
        match self.denominator {
            0 => f64::from_bits(self.numerator as u64),
            denominator => self.numerator as f64 / denominator as f64,
        }
    }

    /// A float is cut off at a millionth.
    pub fn to_fraction(self) -> Fraction {
        let (above, below) = self.parts().unwrap_or(((self.to_float() * 1e6) as i128, 1_000_000));
        Fraction::new(above, below)
    }

    pub fn is_nan(self) -> bool {
        self.denominator == 0 && self.to_float().is_nan()
    }

    pub fn is_rounded(self) -> bool {
        self.denominator == 0 && self.to_float().is_finite()
    }

    /// Equal numbers then are equal values.
    pub fn reduced(self) -> Self {
        match self.parts() {
            Some((above, below)) if below > 1 => {
                Self::ratio(above / above.gcd(&below), below / above.gcd(&below))
            }
            _ => self,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) if b == d => Self::ratio(a + c, b),
            (Some((a, b)), Some((c, d))) => {
                let common = self.denominator.gcd(&other.denominator);
                let [own, others] = [self, other].map(|each| i128::from(each.denominator / common));
                debug_assert_eq!(own * d, others * b);
                Self::ratio(a * others + c * own, own * d)
            }
            _ => Self::float(self.to_float() + other.to_float()),
        }
    }

    pub fn negated(self) -> Self {
        self.parts().map_or_else(|| Self::float(-self.to_float()), |(a, b)| Self::ratio(-a, b))
    }

    pub fn times(self, other: Self) -> Self {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Self::ratio(a * c, b * d),
            _ => Self::float(self.to_float() * other.to_float()),
        }
    }

    /// By anything but 0.
    pub fn divided(self, other: Self) -> Self {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Self::ratio(a * d, b * c),
            _ => Self::float(self.to_float() / other.to_float()),
        }
    }

    /// With the divisor's sign, as in Python.
    pub fn modulo(self, other: Self) -> Self {
        self.plus(other.times(self.divided(other).floor()).negated())
    }

    pub fn floor(self) -> Self {
        match self.denominator {
            0 => Self::float(self.to_float().floor()),
            denominator => Self::whole(self.numerator.div_euclid(denominator)),
        }
    }

    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        match (self.parts(), other.parts()) {
            (Some(_), Some(_)) if self.denominator == other.denominator => {
                self.numerator.cmp(&other.numerator)
            }
            (Some((a, b)), Some((c, d))) => (a * d).cmp(&(c * b)),
            _ => self.to_float().partial_cmp(&other.to_float()).unwrap_or(Ordering::Equal),
        }
    }

    /// Fractions that differ may equal one float, so a mixture is ordered as floats, to keep the order total.
    pub fn order_among<T, F: Fn(&T) -> Self>(all: &[T], value: F) -> impl Fn(&T, &T) -> Ordering + use<T, F> {
        let is_mixed = all.iter().map(&value).any(Self::is_rounded);
        move |a, b| {
            let (a, b) = (value(a), value(b));
            if is_mixed { a.to_float().total_cmp(&b.to_float()) } else { a.compare(b) }
        }
    }

    pub fn show(self) -> String {
        let text = match self.reduced() {
            Self { denominator: 0, .. } if self.to_float().is_infinite() => {
                self.to_float().to_string().replace("inf", "∞")
            }
            Self { numerator, denominator }
                if denominator > 0 && (denominator <= 12 || 10_000 % denominator == 0) =>
            {
                Number::ratio(numerator.max(-i64::MAX), denominator).to_string()
            }
            _ => format!("≈{}", significant(self.to_float(), 5)),
        };
        text.replace('-', "−")
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::over(number.numerator(), number.denominator())
    }
}

impl From<usize> for Value {
    fn from(index: usize) -> Self {
        Self::whole(index as i64)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::whole(truth.into())
    }
}
