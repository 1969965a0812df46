//! The functions and classes that the page's TypeScript sees. They convert and pass on, and hold no logic.

mod canvas;
mod editor;
mod view;
mod worker;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::catalog;
use crate::lab::Kind;
use crate::page::menus::{self, Menus};
use crate::parameter::Given;

type Js<T> = Result<T, JsError>;

/// An algorithm, with its parameters as typed.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Choice {
    algorithm: String,
    #[tsify(type = "Record<string, string>")]
    parameters: Given,
}

#[wasm_bindgen]
pub fn menus() -> Js<Ts<Menus>> {
    Ok(menus::menus()?.into_ts()?)
}

/// Throws if the algorithm or one of its parameters is wrong.
#[wasm_bindgen(js_name = checkChoice)]
pub fn check_choice(kind: Ts<Kind>, choice: Ts<Choice>) -> Js<()> {
    let Choice { algorithm, parameters } = choice.to_rust()?;
    Ok(catalog::check(kind.to_rust()?, &algorithm, &parameters)?)
}
