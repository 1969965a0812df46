//! Where a problem comes from, and loading it from there.

use serde::{Deserialize, Serialize};

use crate::base::message::{Error, Result, quoted};
use crate::base::parameter::ParameterValues;
use crate::base::random::DEFAULT_SEED;
use crate::lab::Document;
use crate::labs;
use crate::open::problem_file::{open_example, open_json};
use crate::open::{link, open};
use crate::text::options::Options;
use crate::text::{Preview, Reading};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Source {
    Example {
        id: String,
    },
    Recipe {
        generator: String,
        #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
        parameters: ParameterValues,
        /// As text, since JavaScript's numbers cannot hold every seed.
        seed: Option<String>,
    },
    Link {
        packed: String,
    },
    /// Its bytes are passed beside it.
    File {
        name: String,
        options: Options,
    },
}

/// How loading went.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Report {
    pub error: Option<String>,
    pub kind: Option<&'static str>,
    /// The option that would settle the error, by its command-line flag.
    pub flag: Option<&'static str>,
    pub notices: Vec<String>,
    pub understood: Options,
    pub sheets: Vec<String>,
    pub preview: Option<Preview>,
    #[serde(rename = "isGuess")]
    pub is_guess: bool,
}

pub fn load(source: &Source, bytes: &[u8]) -> (Option<Document>, Report) {
    let mut reading = Reading::default();
    let loaded = read(source, bytes, &mut reading);
    let Reading { understood, sheets, notices, preview, is_guess } = reading;
    let error = loaded.as_ref().err().map(Error::to_string);
    let kind = loaded.as_ref().ok().map(|document| document.lab().kind);
    let flag = loaded.as_ref().err().and_then(|error| error.flag);
    (
        loaded.ok(),
        Report {
            error,
            kind,
            flag,
            notices: notices.into_iter().map(|notice| notice.text).collect(),
            understood,
            sheets,
            preview,
            is_guess,
        },
    )
}

fn read(source: &Source, bytes: &[u8], reading: &mut Reading) -> Result<Document> {
    Ok(match source {
        Source::Example { id } => open_example(id)?.document,
        Source::Link { packed } => open_json(&link::unpack(packed)?)?.document,
        Source::Recipe { generator, parameters, seed } => {
            let seed = seed.as_deref().map_or(Ok(DEFAULT_SEED), read_seed)?;
            labs::generate(generator, parameters, seed)?
        }
        Source::File { name, options } => {
            let mut document = open(bytes, options, reading)?.document;
            document.front.title.get_or_insert_with(|| name.clone());
            document
        }
    })
}

pub fn read_seed(text: &str) -> Result<u64> {
    let refusal =
        || Error::new(format!("The seed must be a whole number of at most 19 digits, not {}.", quoted(text)));
    text.trim().parse().map_err(|_| refusal())
}
