//! The labs. This is the only list of them, and nothing else outside a lab's folder knows it by name.

pub mod bag;
pub mod balance;
pub mod cube;
pub mod graph;

use crate::base::message::{Error, Result, quoted};
use crate::base::parameter::Given;
use crate::base::{names, packing};
use crate::lab::reader::Reader;
use crate::lab::{Document, Example, Generator, Lab};

/// In menu order.
pub static ALL: [&Lab; 4] = [&bag::LAB, &graph::LAB, &cube::LAB, &balance::LAB];

pub fn of_kind(kind: &str) -> Result<&'static Lab> {
    ALL.into_iter()
        .find(|lab| lab.kind == kind)
        .ok_or_else(|| Error::new(format!("There is no lab {}.", quoted(kind))))
}

pub fn example(id: &str) -> Result<&'static Example> {
    names::find("example", ALL.iter().flat_map(|lab| lab.examples), |example| example.id, id)
}

pub fn generator(id: &str) -> Result<(&'static Lab, &'static Generator)> {
    let all = ALL.into_iter().flat_map(|lab| lab.generators.iter().map(move |&generator| (lab, generator)));
    names::find("generator", all, |(_, generator)| generator.id, id)
}

pub fn generate(id: &str, given: &Given, seed: u64) -> Result<Document> {
    generator(id)?.1.make(given, seed)
}

pub fn readers() -> impl Iterator<Item = &'static Reader> {
    ALL.into_iter().flat_map(|lab| lab.readers)
}

/// The inverse of [`Document::pack`].
pub fn unpack(bytes: &[u8], held: Option<&Document>) -> Result<Document> {
    let ((kind, front), content): ((String, _), _) = packing::take(bytes)?;
    Ok(Document { front, content: (of_kind(&kind)?.unpack)(content, held)? })
}
