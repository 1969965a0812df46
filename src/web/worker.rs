//! What may take long, and so is called from workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Choice, Js};
use crate::bag::document::Document;
use crate::formats::{link, write_json};
use crate::page::runner::{Runner, Standing};
use crate::page::source::{self, Report, Source};
use crate::page::{pack, unpack};

#[wasm_bindgen(getter_with_clone)]
pub struct Loaded {
    pub document: Option<Vec<u8>>,
    pub report: Ts<Report>,
}

#[wasm_bindgen]
pub fn load(source: Ts<Source>, bytes: &[u8]) -> Js<Loaded> {
    let (document, report) = source::load(&source.to_rust()?, bytes);
    Ok(Loaded { document: document.map(|document| pack(&document)), report: report.into_ts()? })
}

/// With a choice, the file will open with that algorithm.
#[wasm_bindgen(js_name = problemFile)]
pub fn problem_file(document: &[u8], choice: Option<Ts<Choice>>) -> Js<String> {
    let mut document: Document = unpack(document)?;
    if let Some(choice) = choice {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        (document.front.algorithm, document.front.parameters) = (Some(algorithm), parameters);
    }
    Ok(write_json(&document))
}

#[wasm_bindgen(js_name = packLink)]
pub fn pack_link(file: &str) -> Option<String> {
    link::pack(file)
}

#[derive(Serialize, Tsify)]
pub struct Ranking(Vec<Standing>);

#[wasm_bindgen]
pub struct ProblemRunner(Runner);

#[wasm_bindgen]
impl ProblemRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Js<Self> {
        Ok(Self(Runner::new(unpack(document)?)?))
    }

    #[wasm_bindgen(js_name = isQuick)]
    pub fn is_quick(&self, choice: Ts<Choice>) -> Js<bool> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        Ok(self.0.is_quick(&algorithm, &parameters)?)
    }

    pub fn advance(&mut self, choice: Ts<Choice>) -> Js<Option<f64>> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        Ok(self.0.advance(&algorithm, &parameters)?)
    }

    pub fn record(&self, algorithm: &str) -> Option<Vec<u8>> {
        self.0.record(algorithm).map(pack)
    }

    pub fn ranking(&self) -> Js<Ts<Ranking>> {
        Ok(Ranking(self.0.ranking()).into_ts()?)
    }
}
