//! The functions and classes that the page's TypeScript sees. They convert and pass on, and hold no logic.

mod canvas;
mod editor;
mod practice;
mod study;
mod view;
mod worker;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::catalog;
use crate::entrant::{Choice, Entrant};
use crate::lab::Kind;
use crate::page::menus::{self, Menus};

type Js<T> = Result<T, JsError>;

fn optional<T: Tsify + Serialize>(value: Option<T>) -> Js<Option<Ts<T>>> {
    Ok(value.map(|value| value.into_ts()).transpose()?)
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Choices(Vec<Choice>);

/// Reads a list such as `mct,kpb:k=50`.
#[wasm_bindgen(js_name = readChoices)]
pub fn read_choices(kind: Ts<Kind>, text: &str) -> Js<Ts<Choices>> {
    Ok(Choices(Entrant::list(kind.to_rust()?, text)?.iter().map(Entrant::choice).collect()).into_ts()?)
}

fn labels(kind: Kind, choices: &[Choice]) -> Js<Vec<String>> {
    Ok(crate::entrant::labels(
        &choices.iter().map(|choice| Entrant::new(kind, choice)).collect::<Result<Vec<_>, _>>()?,
    ))
}

#[wasm_bindgen(js_name = labelsOf)]
pub fn labels_of(kind: Ts<Kind>, choices: Ts<Choices>) -> Js<Vec<String>> {
    labels(kind.to_rust()?, &choices.to_rust()?.0)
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
