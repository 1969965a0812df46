//! Everything that can be asked for by id: algorithms, generators and examples.

use crate::bag::document::Document;
use crate::bag::rule::Heuristic;
use crate::bag::{generator, heuristics};
use crate::message::{Error, Result, quoted};
use crate::parameter::{Given, Parameter, Settings};
use crate::random::Random;

pub struct Generator {
    pub id: &'static str,
    pub name: &'static str,
    pub idea: &'static str,
    pub parameters: &'static [Parameter],
    pub generate: fn(&Settings, &mut Random) -> Result<Document>,
}

pub static GENERATORS: &[&Generator] = &[&generator::BRAUN];

pub struct Example {
    /// The name of its file in `examples/`.
    pub id: &'static str,
    pub group: &'static str,
    pub file: &'static str,
}

macro_rules! examples {
    ($($group:literal: [$($id:literal),* $(,)?],)*) => {
        &[$($(Example { id: $id, group: $group, file: include_str!(concat!("../examples/", $id, ".json")) },)*)*]
    };
}

/// In menu order. The page opens on the first.
pub static EXAMPLES: &[Example] = examples! {
    "Start here": ["heuristics-disagree", "lecture", "restrictions", "blank"],
    "Where each heuristic wins or fails": [
        "olb-fails", "met-fails", "mct-wins", "kpb-wins", "lpt-fails",
        "min-min-wins", "max-min-wins", "duplex-fails", "sufferage-wins",
    ],
    "From Braun et al. 2001": ["braun-consistent", "braun-inconsistent", "braun-partial"],
};

fn find<'a, T>(noun: &str, items: &'a [T], id_of: fn(&T) -> &'static str, id: &str) -> Result<&'a T> {
    items.iter().find(|item| id_of(item).eq_ignore_ascii_case(id)).ok_or_else(|| {
        let known: Vec<_> = items.iter().map(id_of).collect();
        Error::new(format!("There is no {noun} {}. Choose from {}.", quoted(id), known.join(", ")))
    })
}

pub fn example(id: &str) -> Result<&'static Example> {
    find("example", EXAMPLES, |example| example.id, id)
}

pub fn heuristic_with(id: &str, given: &Given) -> Result<(&'static Heuristic, Settings)> {
    let heuristic = *find("algorithm", heuristics::ALL, |heuristic| heuristic.about.id, id)?;
    Ok((heuristic, Settings::new(heuristic.about.name, heuristic.about.parameters, given)?))
}

pub fn generate(id: &str, given: &Given, seed: u64) -> Result<Document> {
    let generator = find("generator", GENERATORS, |generator| generator.id, id)?;
    (generator.generate)(&Settings::new(generator.name, generator.parameters, given)?, &mut Random::new(seed))
}
