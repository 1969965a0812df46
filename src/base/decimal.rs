//! Numbers as people write them: with a decimal point or comma, and with or without thousands marks.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::message::{Error, Result, quoted, refuse};
use super::number::Number;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    /// A number is written as 1,234.5.
    Point,
    /// A number is written as 1.234,5.
    Comma,
}

/// These are the ways of writing "cannot run here".
const CANNOT_RUN: [&str; 11] = ["-", "–", "—", "x", "×", "inf", "infinity", "∞", "null", "n/a", "na"];

impl DecimalMark {
    /// Returns the number with a point and no thousands marks, if it is well formed under this mark.
    fn plain(self, text: &str) -> Option<Cow<'_, str>> {
        let (point, thousands) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let is_float =
            |text: &str| text.parse::<f64>().is_ok() && text.contains(|c: char| c.is_ascii_digit());
        let is_plain = |text: &str| text.splitn(2, '/').all(|part| is_float(part.trim()));
        if let Some((whole, seconds)) = clock(text) {
            return Some(
                (whole + self.plain(seconds)?.parse::<f64>().ok().filter(|&rest| rest < 60.0)?)
                    .to_string()
                    .into(),
            );
        }
        if !text.contains(thousands) && is_plain(text) {
            return Some(text.into());
        }
        let (sign, text) = text.strip_prefix(['-', '−']).map_or(("", text), |rest| ("-", rest));
        let (whole, places) = text.split_once(point).unwrap_or((text, "0"));
        let groups: Vec<_> =
            whole.split([thousands, ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’']).collect();
        let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
        let grouped = groups.len() == 1 || (leads && groups[1..].iter().all(|group| group.len() == 3));
        let plain = format!("{sign}{}.{places}", groups.concat());
        (grouped && is_float(&plain) && text.contains(|c: char| c.is_ascii_digit())).then(|| plain.into())
    }

    pub fn number(self, text: &str) -> Result<Number> {
        self.signed(text)?.not_negative()
    }

    /// It takes a negative number too, for a caller that has its own words for one.
    pub fn signed(self, text: &str) -> Result<Number> {
        match self.plain(text) {
            Some(plain) => Number::parse(&plain),
            None if text.is_empty() => refuse!("The cell is empty, and needs a number."),
            None if is_number(text) => {
                let mark = if self == Self::Point { "point" } else { "comma" };
                refuse!("{} does not fit the other numbers, whose decimal mark is a {mark}.", quoted(text))
            }
            None if text.starts_with('=') => refuse!(
                "{} is a formula that was never calculated. Open the file in a spreadsheet, recalculate it, and save it again.",
                quoted(text)
            ),
            None if is_clock(&format!("0:{text}")) || is_clock(&format!("{text}:00")) => refuse!(
                "{} could be hours and minutes, or minutes and seconds. Write it as h:mm:ss.",
                quoted(text)
            ),
            None if has_unit(text) => {
                refuse!("{} is not a number. Leave the unit out, or put it in the heading.", quoted(text))
            }
            None => refuse!("{} is not a number.", quoted(text)),
        }
    }

    /// Reads a run time, or returns `None` for "cannot run here".
    pub fn time(self, text: &str) -> Result<Option<Number>> {
        if text.is_empty() {
            refuse!("The cell is empty. Give a time, or - if the task cannot run there.");
        }
        if cannot_run(text) { Ok(None) } else { self.number(text).map(Some) }
    }
}

/// Splits `h:mm:ss`, or Slurm's `d-h:mm:ss`, into the seconds in its days, hours and minutes, and the text of the
/// rest.
fn clock(text: &str) -> Option<(f64, &str)> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let (days, hours) = hours.split_once('-').unwrap_or(("0", hours));
    let [days, hours, minutes] = [days, hours, minutes].map(|part| part.parse::<u32>().ok().map(f64::from));
    let whole = 60.0 * (60.0 * (24.0 * days? + hours?) + minutes.filter(|&minutes| minutes < 60.0)?);
    (seconds.starts_with(|c: char| c.is_ascii_digit()) && !seconds.contains(':')).then_some((whole, seconds))
}

/// Says whether the text is a number with a unit, such as "3 days".
pub fn has_unit(text: &str) -> bool {
    let number = text.trim_end_matches(char::is_alphabetic);
    number != text && is_number(number.trim_end())
}

pub fn is_clock(text: &str) -> bool {
    clock(text).is_some()
}

/// Returns the mark of a number that stands alone. A point is decimal; a comma is too, unless it could mark
/// thousands.
pub fn mark_of(text: &str) -> Result<DecimalMark> {
    match evidence([text].into_iter(), |text| text) {
        Evidence::Proves(mark) => Ok(mark),
        Evidence::Unclear(_) if text.contains(',') => Err(unclear(text, "Write it in one of those ways.")),
        _ => Ok(DecimalMark::Point),
    }
}

/// This is the one rule for a number in a field, a cell or an answer.
pub fn typed(text: &str) -> Result<Number> {
    mark_of(text.trim())?.signed(text.trim())
}

/// Returns the items of a typed list. Where semicolons or spaces part them, a comma inside one is its decimal mark.
pub fn items(text: &str) -> Vec<&str> {
    let all = text.split([';', ' ', '\t']).map(|item| item.trim_matches(',')).filter(|item| !item.is_empty());
    all.flat_map(|item| item.split(move |c| c == ',' && !is_number(item)))
        .filter(|item| !item.is_empty())
        .collect()
}

fn cannot_run(text: &str) -> bool {
    CANNOT_RUN.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn is_number(text: &str) -> bool {
    DecimalMark::Point.plain(text).is_some() || DecimalMark::Comma.plain(text).is_some()
}

/// Reads a cell well enough to guess what it is for, before its decimal mark is known.
pub fn roughly(text: &str) -> Option<f64> {
    let plain = DecimalMark::Point.plain(text).or_else(|| DecimalMark::Comma.plain(text))?;
    Number::parse(&plain).ok().map(Number::to_float)
}

/// Says whether the text is a number, or means "cannot run here".
pub fn is_value(text: &str) -> bool {
    cannot_run(text) || is_number(text)
}

/// This is what some cells show of their decimal mark.
pub enum Evidence<T> {
    /// No cell has a point or a comma.
    Nothing,
    Proves(DecimalMark),
    /// Every cell that has one could be read either way, as 1,234 can. This is the first.
    Unclear(T),
}

pub fn evidence<T>(cells: impl Iterator<Item = T>, text: impl Fn(&T) -> &str) -> Evidence<T> {
    let mut found = Evidence::Nothing;
    for cell in cells.filter(|cell| text(cell).contains(['.', ','])) {
        match [DecimalMark::Point, DecimalMark::Comma].map(|mark| mark.plain(text(&cell)).is_some()) {
            [true, false] => return Evidence::Proves(DecimalMark::Point),
            [false, true] => return Evidence::Proves(DecimalMark::Comma),
            [true, true] if matches!(found, Evidence::Nothing) => found = Evidence::Unclear(cell),
            _ => {}
        }
    }
    found
}

/// Makes the error for a number that can be read either way.
pub fn unclear(text: &str, remedy: &str) -> Error {
    let whole = text.replace(['.', ','], "");
    let decimal = text.replace(',', ".");
    Error::new(format!("{} could mean {whole} or {decimal}. {remedy}", quoted(text)))
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};

    #[test]
    fn thousands_marks_are_read_only_in_groups_of_three() {
        let cases = [
            (Point, "1,017,448.1", Some("1017448.1")),
            (Comma, "1.017.448,1", Some("1017448.1")),
            (Comma, "25\u{a0}137,5", Some("25137.5")),
            (Point, "1'234", Some("1234")),
            (Comma, "1,5e3", Some("1500")),
            (Comma, "4/3", Some("4/3")),
            (Point, "26:00:00", Some("93600")),
            (Comma, "1-02:00:30,5", Some("93630.5")),
            (Point, "1:60:00", None),
            (Point, "1:30", None),
            (Point, "1,5", None),
            (Point, "0,125", None),
            (Point, "12 34", None),
            (Comma, "2.5", None),
            (Point, ".", None),
        ];
        for (mark, text, expected) in cases {
            assert_eq!(
                mark.number(text).ok().map(|number| number.to_string()).as_deref(),
                expected,
                "{text}"
            );
        }
    }
}
