//! What may take long, and so is called from workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Choice, Js};
use crate::formats::{link, write_json};
use crate::packing::{pack, unpack};
use crate::page::runner::{Runner, Standing};
use crate::page::source::{self, Report, Source};

#[wasm_bindgen(getter_with_clone)]
pub struct Loaded {
    pub document: Option<js_sys::Uint8Array>,
    pub report: Ts<Report>,
}

#[wasm_bindgen]
pub fn load(source: Ts<Source>, bytes: &[u8]) -> Js<Loaded> {
    let (document, report) = source::load(&source.to_rust()?, bytes);
    Ok(Loaded {
        document: document.map(|document| pack(&document).as_slice().into()),
        report: report.into_ts()?,
    })
}

#[derive(Serialize, Tsify)]
pub struct Ranking(Vec<Standing>);

#[wasm_bindgen(getter_with_clone)]
pub struct Written {
    pub file: js_sys::Uint8Array,
    /// The same for an address, if it fits one.
    pub link: Option<String>,
}

#[wasm_bindgen]
pub struct ProblemRunner(Runner);

#[wasm_bindgen]
impl ProblemRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(changes: &[u8]) -> Js<Self> {
        Ok(Self(Runner::new(unpack(changes)?)?))
    }

    pub fn revise(&mut self, changes: &[u8]) -> Js<()> {
        Ok(self.0.revise(unpack(changes)?)?)
    }

    /// The problem file. With a choice, it will open with that algorithm.
    pub fn write(&self, choice: Option<Ts<Choice>>) -> Js<Written> {
        let mut document = self.0.document();
        if let Some(choice) = choice {
            let Choice { algorithm, parameters } = choice.to_rust()?;
            let front = document.front_mut();
            (front.algorithm, front.parameters) = (Some(algorithm), parameters);
        }
        let file = write_json(&document);
        Ok(Written { link: link::pack(&file), file: file.as_bytes().into() })
    }

    #[wasm_bindgen(js_name = isQuick)]
    pub fn is_quick(&mut self, choice: Ts<Choice>) -> Js<bool> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        Ok(self.0.is_quick(&algorithm, &parameters)?)
    }

    pub fn advance(&mut self, choice: Ts<Choice>, elapsed: f64) -> Js<Option<f64>> {
        let Choice { algorithm, parameters } = choice.to_rust()?;
        Ok(self.0.advance(&algorithm, &parameters, elapsed)?)
    }

    pub fn prove(&mut self) -> bool {
        self.0.prove()
    }

    pub fn proof(&mut self) -> Option<Vec<u8>> {
        self.0.proof()
    }

    pub fn convergence(&mut self) -> Option<Vec<u8>> {
        self.0.convergence()
    }

    pub fn stop(&mut self, algorithm: &str) {
        self.0.stop(algorithm);
    }

    pub fn record(&mut self, algorithm: &str) -> Option<Vec<u8>> {
        self.0.packed(algorithm)
    }

    pub fn ranking(&mut self) -> Js<Ts<Ranking>> {
        Ok(Ranking(self.0.ranking()).into_ts()?)
    }
}
