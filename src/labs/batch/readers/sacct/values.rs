//! Slurm's durations, dates and counts. In columns, one that is too long is cut and ends in a plus sign.

use chrono::{DateTime, FixedOffset, NaiveDateTime};

use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;

/// Slurm's words for a value that it does not have. A clock that was put back leaves a negative time.
fn is_unknown(text: &str) -> bool {
    text.is_empty() || text.starts_with('-') || ["Unknown", "None", "INVALID"].contains(&text)
}

/// The seconds of `[D-][HH:]MM:SS`, or of a plain number of `unit` seconds. Digits that were cut off are zeros.
pub fn duration(text: &str, unit: i64) -> Result<Option<i64>> {
    const ZERO: &str = "00:00:00";
    if is_unknown(text) {
        return Ok(None);
    }
    let (days, clock) = text.split_once('-').unwrap_or(("0", text));
    let clock = match clock.strip_suffix('+').filter(|_| text.contains([':', '-'])) {
        Some(kept) => format!("{kept}{}", ZERO.get(kept.len()..).unwrap_or("")),
        None => clock.into(),
    };
    let whole = |part: &str| part.parse::<u32>().ok().map(i64::from);
    let parts: Option<Vec<_>> = clock.split(':').map(whole).collect();
    Ok(Some(match (whole(days), parts.as_deref()) {
        (Some(0), Some(&[count])) => count * unit,
        (Some(0), Some(&[minutes, seconds])) => 60 * minutes + seconds,
        (Some(days), Some(&[hours, minutes, seconds])) => 60 * (60 * (24 * days + hours) + minutes) + seconds,
        _ => return Err(not_a(text, "duration such as 1-02:30:00")),
    }))
}

/// In seconds. Unless it is told to, Slurm writes no time zone, and the hour that clocks change by is not seen.
pub fn instant(text: &str) -> Result<Option<i64>> {
    if is_unknown(text) {
        return Ok(None);
    }
    let date = text.replacen(' ', "T", 1);
    let seconds = (text.parse::<u32>().ok().map(i64::from))
        .or_else(|| Some(date.parse::<NaiveDateTime>().ok()?.and_utc().timestamp()))
        .or_else(|| Some(date.parse::<DateTime<FixedOffset>>().ok()?.timestamp()));
    seconds.map(Some).ok_or_else(|| not_a(text, "date such as 2024-03-01T08:00:00"))
}

/// Slurm writes 2048 as 2K unless it is told not to.
pub fn count(text: &str) -> Result<u64> {
    if text.ends_with('+') {
        refuse!("{} is cut short by its column. sacct -P prints all of it.", quoted(text));
    }
    if is_unknown(text) {
        return Ok(0);
    }
    let (digits, unit) = text.strip_suffix('K').map_or((text, 1.0), |digits| (digits, 1024.0));
    Ok((Number::parse(digits)?.not_negative()?.to_float() * unit).round() as u64)
}

fn not_a(text: &str, what: &str) -> Error {
    let cause =
        if text.ends_with('+') { " Its column cuts it short, and sacct -P prints all of it." } else { "" };
    Error::new(format!("{} is not a {what}.{cause}", quoted(text)))
}
