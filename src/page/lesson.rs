//! Guided lessons. Each is a data file, and a lecturer's own is read the same way.

use serde::{Deserialize, Serialize};

use crate::base::message::{Result, refuse};
use crate::text::decode;
use crate::text::json::parse;

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "a lesson: an object with a title and paragraphs")]
pub struct Lesson {
    title: String,
    paragraphs: Vec<Paragraph>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(
    deny_unknown_fields,
    expecting = "a paragraph: an object with a link, a text, a question and an answer"
)]
pub struct Paragraph {
    /// An address of the page. Only its fragment counts.
    link: String,
    text: String,
    question: String,
    answer: String,
    /// Text on the page in that state, which holds every figure that the paragraph quotes.
    #[serde(default)]
    shows: Vec<String>,
    /// The name of a part of the page that the answer sends the student to.
    #[serde(default, rename = "pointsAt")]
    points_at: Option<String>,
}

pub fn read(file: &[u8]) -> Result<Lesson> {
    crate::base::limits::check_file(file.len() as u64)?;
    let lesson: Lesson = parse(&decode(file)?)?;
    if lesson.paragraphs.is_empty() {
        refuse!("A lesson needs at least one paragraph.");
    }
    Ok(lesson)
}
