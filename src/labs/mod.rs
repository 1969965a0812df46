//! The labs. This is the only list of them, and nothing else outside a lab's folder knows it by name.

pub mod bag;
pub mod balance;
pub mod batch;
pub mod cube;
pub mod graph;

use crate::base::message::{Error, Result, quoted};
use crate::base::parameter::ParameterValues;
use crate::base::{names, packing};
use crate::lab::entrant::Entrant;
use crate::lab::reader::Reader;
use crate::lab::{Document, Example, Generator, Lab};

/// In menu order.
pub static ALL: [&Lab; 5] = [&bag::LAB, &graph::LAB, &cube::LAB, &batch::LAB, &balance::LAB];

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

pub fn generate(id: &str, given: &ParameterValues, seed: u64) -> Result<Document> {
    generator(id)?.1.make(given, seed)
}

/// Each once, though several labs may read it.
pub fn formats() -> Vec<&'static Reader> {
    let all: Vec<_> = ALL.into_iter().flat_map(|lab| lab.readers).collect();
    (0..all.len())
        .filter(|&at| all[..at].iter().all(|other| other.id != all[at].id))
        .map(|at| all[at])
        .collect()
}

/// Of the labs that take logs, the first that has all these algorithms. Each may have parameters, as in `kpb:k=50`.
pub fn for_log(algorithms: &str) -> Option<&'static Lab> {
    let has_all =
        |lab: &&Lab| lab.logs.is_some() && Entrant::list(lab, algorithms).is_ok_and(|all| !all.is_empty());
    ALL.into_iter().find(has_all)
}

/// The inverse of [`Document::pack`].
pub fn unpack(bytes: &[u8], held: Option<&Document>) -> Result<Document> {
    let ((kind, front), content): ((String, _), _) = packing::take(bytes)?;
    Ok(Document { front, content: (of_kind(&kind)?.unpack)(content, held)? })
}
