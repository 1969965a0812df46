//! What a student hands in, and how it is found again in a file, a form's export or an e-mail.

use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::base::message::{Error, Result};
use crate::open::link;
use crate::text::decode;
use crate::text::json::parse;

/// A code is this, and then the file packed as a link is.
const CODE: &str = "handin.";
/// How a file begins.
const FILE: &str = "{\"homework\"";
/// No code is longer.
const MOST_SIGNS: usize = 32_000;
/// Without [`CODE`] before it, only a word at least this long is tried as a code.
const LEAST_SIGNS: usize = 16;

/// It holds no marks, and any other key is passed over.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a hand-in")]
pub struct HandIn {
    /// The checksum of the link.
    pub homework: String,
    pub student: String,
    /// A checksum of each problem that the student saw. The page of commit 7038b32 wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<String>>,
    /// By exercise, by question, by field.
    pub answers: Vec<Vec<Vec<String>>>,
}

impl HandIn {
    pub fn file(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    pub fn code(&self) -> String {
        format!("{CODE}{}", link::pack(&self.file()).unwrap_or_default())
    }

    /// All that a file holds, in order, with an error for each that is damaged. There is always at least one.
    pub fn all_in(file: &[u8]) -> Vec<Result<Self>> {
        let not_text = |_| {
            Error::new(
                "It is not a text file. Unpack a zip first; from a PDF or a document, copy the code and paste it.",
            )
        };
        let text = match limits::check_file(file.len() as u64).and_then(|()| decode(file).map_err(not_text)) {
            Ok(text) => text,
            Err(error) => return vec![Err(error)],
        };
        let cause = match parse(&text) {
            Ok(whole) => return vec![Ok(whole)],
            Err(error) if text.trim_start().starts_with('{') => error,
            Err(_) => Error::new(format!("It holds no hand-in, and no code that begins with “{CODE}”.")),
        };
        let mut found: Vec<_> = files_in(&text).chain(codes_in(&text)).collect();
        found.sort_by_key(|(at, _)| *at);
        if found.is_empty() { vec![Err(cause)] } else { found.into_iter().map(|(_, read)| read).collect() }
    }
}

/// The contents of files that were pasted among other text, each with its place.
fn files_in(text: &str) -> impl Iterator<Item = (usize, Result<HandIn>)> {
    text.match_indices(FILE).map(|(at, _)| {
        let first = serde_json::Deserializer::from_str(&text[at..]).into_iter().next();
        (
            at,
            first
                .and_then(|read| read.ok())
                .ok_or_else(|| Error::new("The hand-in is cut short or was edited.")),
        )
    })
}

fn is_of_code(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "_-".contains(sign)
}

/// What a phone or an e-mail may put into a long word, as it wraps or quotes it.
fn is_wrapping(sign: char) -> bool {
    sign.is_whitespace() || ">=\u{ad}\u{200b}".contains(sign)
}

/// Each with its place. A code is known by its version, as in `1.`, with [`CODE`] before it in any letter case.
/// One that has lost that word still counts if it can be read.
fn codes_in(text: &str) -> impl Iterator<Item = (usize, Result<HandIn>)> {
    text.match_indices(|sign: char| sign.is_ascii_digit()).filter_map(|(at, version)| {
        let before = text[..at].chars().rev().filter(|&sign| !is_wrapping(sign));
        let is_named = before.take(CODE.len()).map(|sign| sign.to_ascii_lowercase()).eq(CODE.chars().rev());
        let body = text[at + 1..].trim_start_matches(is_wrapping).strip_prefix('.');
        if is_named {
            return Some((at, unpacked(version, body.unwrap_or_default())));
        }
        let is_long =
            |body: &&str| body.chars().take_while(|&sign| is_of_code(sign)).nth(LEAST_SIGNS).is_some();
        unpacked(version, body.filter(is_long)?).ok().map(|hand_in| (at, Ok(hand_in)))
    })
}

/// A wrapped code has no clear end. But packed data knows its own, so the words that follow can be taken along.
fn unpacked(version: &str, body: &str) -> Result<HandIn> {
    let signs = body.chars().filter(|&sign| !is_wrapping(sign)).take_while(|&sign| is_of_code(sign));
    let mut signs: String = signs.take(MOST_SIGNS).collect();
    // Base64 comes in fours.
    signs += &"A".repeat(signs.len().next_multiple_of(4) - signs.len());
    let damaged = |_| Error::new("The code is cut short or mistyped.");
    parse(&link::unpack(&format!("{version}.{signs}")).map_err(damaged)?).map_err(damaged)
}
