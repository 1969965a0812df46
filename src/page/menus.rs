//! The catalog, as the page's menus and forms need it.

use serde::Serialize;
use tsify::Tsify;

use crate::algorithm::Algorithm;
use crate::bag::heuristics;
use crate::catalog::{EXAMPLES, GENERATORS};
use crate::message::Result;
use crate::parameter::Parameter;
use crate::random::DEFAULT_SEED;
use crate::{formats, limits};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Menus {
    algorithms: Vec<&'static Algorithm>,
    examples: Vec<ExampleEntry>,
    generators: Vec<GeneratorEntry>,
    default_seed: String,
    most_file_bytes: usize,
}

#[derive(Serialize, Tsify)]
pub struct ExampleEntry {
    id: &'static str,
    group: &'static str,
    title: String,
}

#[derive(Serialize, Tsify)]
pub struct GeneratorEntry {
    id: &'static str,
    name: &'static str,
    idea: &'static str,
    parameters: &'static [Parameter],
}

pub fn menus() -> Result<Menus> {
    let examples = EXAMPLES.iter().map(|example| {
        let title = formats::open_json(example.file)?.document.front.title.clone().unwrap_or_default();
        Ok(ExampleEntry { id: example.id, group: example.group, title })
    });
    let generators = GENERATORS.iter().map(|each| GeneratorEntry {
        id: each.id,
        name: each.name,
        idea: each.idea,
        parameters: each.parameters,
    });
    Ok(Menus {
        algorithms: heuristics::ALL.iter().map(|heuristic| &heuristic.about).collect(),
        examples: examples.collect::<Result<_>>()?,
        generators: generators.collect(),
        default_seed: DEFAULT_SEED.to_string(),
        most_file_bytes: limits::FILE_BYTES,
    })
}
