//! The catalog, as the page's menus and forms need it.

use crate::study::papers::Paper;
use serde::Serialize;
use tsify::Tsify;

use crate::algorithm::Algorithm;
use crate::balance::setup::RUN;
use crate::catalog::{self, EXAMPLES, GENERATORS};
use crate::lab::Kind;
use crate::message::Result;
use crate::parameter::Parameter;
use crate::random::DEFAULT_SEED;
use crate::{formats, limits};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Menus {
    labs: Vec<LabMenu>,
    default_seed: String,
    most_file_bytes: usize,
    most_dimension: u32,
}

#[derive(Serialize, Tsify)]
pub struct LabMenu {
    kind: Kind,
    name: &'static str,
    algorithms: Vec<&'static Algorithm>,
    /// The parameters that all its algorithms have, and that are set for all at once.
    shared: &'static [Parameter],
    examples: Vec<ExampleEntry>,
    generators: Vec<GeneratorEntry>,
    papers: Vec<&'static Paper>,
    /// The algorithms whose next move can be worked out.
    predictable: Vec<&'static str>,
    /// Of a problem itself, for sweeping: names and labels.
    settings: Vec<(&'static str, &'static str)>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ExampleEntry {
    id: &'static str,
    group: &'static str,
    title: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GeneratorEntry {
    id: &'static str,
    name: &'static str,
    idea: &'static str,
    parameters: &'static [Parameter],
    is_random: bool,
}

pub fn menus() -> Result<Menus> {
    let examples = EXAMPLES.iter().map(|example| {
        let document = formats::open_json(example.file)?.document();
        let title = document.front().title.clone().unwrap_or_default();
        Ok((document.kind(), ExampleEntry { id: example.id, group: example.group, title }))
    });
    let examples = examples.collect::<Result<Vec<_>>>()?;
    let labs = Kind::ALL.map(|kind| {
        let generators = GENERATORS.iter().filter(|each| each.kind == kind).map(|each| GeneratorEntry {
            id: each.id,
            name: each.name,
            idea: each.idea,
            parameters: each.parameters,
            is_random: each.is_random,
        });
        LabMenu {
            kind,
            name: kind.name(),
            algorithms: catalog::algorithms(kind),
            shared: if kind == Kind::Balance { &RUN } else { &[] },
            examples: examples
                .iter()
                .filter(|(its, _)| *its == kind)
                .map(|(_, entry)| entry.clone())
                .collect(),
            generators: generators.collect(),
            papers: crate::study::papers::ALL.iter().copied().filter(|paper| paper.kind == kind).collect(),
            predictable: catalog::algorithms(kind)
                .into_iter()
                .filter(|about| crate::practice::quiz::is_predictable(about))
                .map(|about| about.id)
                .collect(),
            settings: crate::study::plan::problem_settings(kind),
        }
    });
    Ok(Menus {
        labs: labs.into(),
        default_seed: DEFAULT_SEED.to_string(),
        most_file_bytes: limits::FILE_BYTES,
        most_dimension: limits::DIMENSION,
    })
}
