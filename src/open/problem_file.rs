//! The problem file. Its heading is the same for every lab, and the rest is the lab's own.

use serde::Deserialize;

use crate::base::message::{Result, quoted, refuse};
use crate::base::number::Number;
use crate::lab::{Document, FrontMatter, Problem};
use crate::labs;
use crate::text::json::{Written, parse};
use crate::text::json_size;
use crate::text::json_writer::{entry, string, values};

/// Read first, so that a file from a later version is refused as such, and not for a key that is new in it.
#[derive(Deserialize)]
#[serde(expecting = "a problem: an object with a kind")]
struct Heading {
    kind: String,
    version: Option<Written>,
}

pub fn read(text: &str) -> Result<Document> {
    let Heading { kind, version } = parse(text)?;
    if let Some(version) = version.map(|version| version.0).filter(|&version| version != Number::ONE) {
        refuse!("The file is of version {version}, and this Schedlab reads version 1.");
    }
    let Ok(lab) = labs::of_kind(&kind) else {
        let [others @ .., last] = labs::ALL.map(|lab| quoted(lab.kind));
        refuse!(
            "The file’s kind is {}, and this Schedlab opens {} and {last}.",
            quoted(&kind),
            others.join(", ")
        );
    };
    let document = (lab.read)(text)?;
    match &document.front {
        FrontMatter { algorithm: Some(id), parameters, .. } => drop(lab.choose(id, parameters)?),
        FrontMatter { parameters, .. } if parameters.is_empty() => {}
        _ => refuse!("The file has parameters, but no algorithm to give them to."),
    }
    Ok(document)
}

pub fn open_json(text: &str) -> Result<Problem> {
    json_size::check(text)?;
    Problem::new(read(text)?)
}

pub fn open_example(id: &str) -> Result<Problem> {
    open_json(labs::example(id)?.file)
}

pub fn write_json(document: &Document) -> String {
    let front = &document.front;
    let mut entries = vec![entry("kind", string(document.lab().kind)), entry("version", "1")];
    for (key, text) in [("title", &front.title), ("note", &front.note), ("algorithm", &front.algorithm)] {
        entries.extend(text.as_deref().map(|text| entry(key, string(text))));
    }
    entries.extend(values("parameters", &front.parameters));
    document.content.write(entries)
}

/// Whether it begins as [`write_json`] does.
pub fn is_as_written(bytes: &[u8]) -> bool {
    bytes.iter().take(100).filter(|byte| !byte.is_ascii_whitespace()).take(7).eq(b"{\"kind\"")
}
