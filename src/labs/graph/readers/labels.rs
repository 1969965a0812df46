//! The number at the end of a label, which is a task's time or an edge's data.

use crate::base::decimal::typed;
use crate::base::number::Number;
use crate::text::units::Unit;

/// A number, with the name of its unit, which may be empty.
pub type Quantity = (&'static str, Number);

/// Each unit has one name, however it was spelt.
fn unit(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    let of_time = match word.as_str() {
        "m" => Some(Unit::Min),
        "d" => Some(Unit::Days),
        "w" => Some(Unit::Weeks),
        word => Unit::named(word),
    };
    let of_data = || ["", "b", "kb", "mb", "gb"].into_iter().find(|&unit| unit == word.replace("bytes", "b"));
    of_time.map(Unit::name).or_else(of_data)
}

fn quantity(text: &str) -> Option<Quantity> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    unit(&text[digits.len()..]).zip(typed(digits).and_then(Number::not_negative).ok())
}

/// The name and the number in `fetch (2)`, `fetch: 2`, `2`, or a name with `2` or `w = 2` on a last line.
/// A number after a mere space belongs to the name: `Task 2`.
pub fn split(label: &str) -> (&str, Option<Quantity>) {
    let inner = label.trim().trim_start_matches('{').trim_end_matches([')', ']', '}', '\n', ' ']);
    let (name, last) = inner
        .rsplit_once(['\n', '(', '[', '|'])
        .or_else(|| inner.rsplit_once([':', '=']))
        .or_else(|| inner.rsplit_once(", "))
        .or_else(|| inner.rsplit_once(" - "))
        .unwrap_or(("", inner));
    let number = quantity(last.rsplit([':', '=']).next().unwrap_or(last).trim());
    (if number.is_some() { name.trim() } else { label.trim() }, number)
}

/// Whether a label that gave no time seems to hold one all the same: "Test takes 10 minutes", "Test 3d", "A/5", "A (2-3)".
pub fn may_hold_a_time(label: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_with_number = |part: &str| part.trim_start_matches([' ', '~', '≈']).starts_with(is_digit);
    let is_set_apart = label.split(['(', '[', ':', '=', '/', '\n', '|', ',']).skip(1).any(starts_with_number);
    let after_numbers = label.split(is_digit).skip(1);
    let mut words_after =
        after_numbers.filter_map(|rest| rest.trim_start().split(|c: char| !c.is_alphabetic()).next());
    let is_short_form = |word: &str| {
        word.starts_with(is_digit)
            && word.trim_start_matches(is_digit).len() == 1
            && word.ends_with(['d', 'm', 'w'])
    };
    is_set_apart
        || label.split(' ').any(is_short_form)
        || words_after.any(|word| Unit::named(&word.to_lowercase()).is_some())
}
