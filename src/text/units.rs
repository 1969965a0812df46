//! The units of time that a heading or a label may name.

use serde::{Deserialize, Serialize};

use crate::base::number::Number;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Ns,
    Us,
    Ms,
    S,
    Min,
    H,
    Days,
    Weeks,
    Months,
}

const SECOND: i64 = 1_000_000_000;

/// Each unit's nanoseconds and its spellings, of which the first is ours. A month has 30 days.
const UNITS: [(Unit, i64, &[&str]); 9] = [
    (Unit::Ns, 1, &["ns", "nsec", "nanoseconds"]),
    (Unit::Us, 1_000, &["µs", "μs", "us", "usec", "microseconds"]),
    (Unit::Ms, 1_000_000, &["ms", "msec", "msecs", "millis", "millisec", "millisecond", "milliseconds"]),
    (Unit::S, SECOND, &["s", "sec", "secs", "second", "seconds", "sekunden", "secondes", "segundos"]),
    (Unit::Min, 60 * SECOND, &["min", "mins", "minute", "minutes", "minuten", "minutos"]),
    (Unit::H, 3_600 * SECOND, &["h", "hr", "hrs", "hour", "hours", "stunden", "heures", "horas"]),
    (Unit::Days, 86_400 * SECOND, &["days", "day", "tage", "jours", "días", "dias"]),
    (Unit::Weeks, 7 * 86_400 * SECOND, &["weeks", "week", "wk", "wks", "wochen", "semaines", "semanas"]),
    (Unit::Months, 30 * 86_400 * SECOND, &["months", "month", "monate", "mois", "meses"]),
];

impl Unit {
    /// The word is in lower case.
    pub fn named(word: &str) -> Option<Self> {
        UNITS.iter().find(|(.., spellings)| spellings.contains(&word)).map(|found| found.0)
    }

    pub fn name(self) -> &'static str {
        UNITS[self as usize].2[0]
    }

    /// How many of this unit make one of the other.
    pub fn per(self, other: Self) -> Number {
        Number::ratio(UNITS[other as usize].1, UNITS[self as usize].1)
    }
}
