//! Guided lessons. Each is a data file, and a lecturer's own is read the same way.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::formats;
use crate::lab::Kind;
use crate::message::{Result, refuse};

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "a lesson: an object with a title and paragraphs")]
pub struct Lesson {
    title: String,
    paragraphs: Vec<Paragraph>,
}

#[derive(Serialize, Deserialize, Tsify)]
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
}

pub fn built_in(kind: Kind) -> &'static str {
    match kind {
        Kind::Bag => include_str!("../../lessons/independent-tasks.json"),
        Kind::Graph => include_str!("../../lessons/task-graphs.json"),
        Kind::Cube => include_str!("../../lessons/hypercube.json"),
        Kind::Balance => include_str!("../../lessons/load-balancing.json"),
    }
}

pub fn read(file: &[u8]) -> Result<Lesson> {
    crate::limits::check_file(file.len() as u64)?;
    let lesson: Lesson = formats::parse_json(&formats::decode(file)?)?;
    if lesson.paragraphs.is_empty() {
        refuse!("A lesson needs at least one paragraph.");
    }
    Ok(lesson)
}
