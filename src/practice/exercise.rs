//! Fresh problems of like difficulty, picked so that an algorithm's idea matters in them.

use super::draw::{self, Purpose};
use crate::base::message::Result;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::Level;
use crate::lab::{Document, FrontMatter, Lab};

pub fn exercise(lab: &'static Lab, entrant: &Entrant, level: Level, seed: u32) -> Result<Document> {
    exercise_for(Purpose::Practice, lab, entrant, level, seed)
}

pub fn exercise_for(
    purpose: Purpose,
    lab: &'static Lab,
    entrant: &Entrant,
    level: Level,
    seed: u32,
) -> Result<Document> {
    let entrant = Entrant { about: entrant.about, given: lab.portable(&entrant.given) };
    let content = draw::problem(purpose, lab, &entrant, level, seed)?.content;
    let front = FrontMatter {
        title: Some(format!("Exercise {seed}")),
        note: None,
        algorithm: Some(entrant.about.id.into()),
        parameters: entrant.given,
    };
    Ok(Document { front, content })
}
