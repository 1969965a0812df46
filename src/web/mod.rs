//! The functions and classes that the page's TypeScript sees. They convert and pass on, and hold no logic.

mod canvas;
mod editor;
mod homework;
mod practice;
mod screen;
mod study;
mod view;
mod whatif;
mod worker;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::lab::Lab;
use crate::lab::entrant::{self, Choice, Entrant};
use crate::labs;
use crate::machines::rules;
use crate::machines::rules::reading::{self, RuleReading};
use crate::page::menus::{self, Menus};

type Js<T> = Result<T, JsError>;

/// As JSON would have it: `None` is null, and a map is an object.
trait Outgoing: Tsify + Serialize + Sized {
    fn sent(&self) -> Js<Ts<Self>> {
        Ok(Ts::new_unchecked(self.serialize(&Serializer::json_compatible())?))
    }
}

impl<T: Tsify + Serialize> Outgoing for T {}

fn read<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> Js<T> {
    Ok(serde_wasm_bindgen::from_value(value.js_value())?)
}

fn optional<T: Tsify + Serialize>(value: Option<T>) -> Js<Option<Ts<T>>> {
    value.as_ref().map(T::sent).transpose()
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Choices(Vec<Choice>);

/// A rule's text is not checked, since a rule with a mistake still has a name and a place in a list.
fn entrant_of(lab: &Lab, choice: Choice) -> Js<Entrant> {
    let about = lab.algorithm(&choice.algorithm)?;
    Ok(if about.can.is_typed {
        Entrant { about, given: choice.parameters }
    } else {
        Entrant::new(lab, &choice)?
    })
}

/// Reads a list such as `mct,kpb:k=50`.
#[wasm_bindgen(js_name = readChoices)]
pub fn read_choices(kind: &str, text: &str) -> Js<Ts<Choices>> {
    let lab = labs::of_kind(kind)?;
    let choices = Entrant::unchecked(text)?.into_iter().map(|choice| Ok(entrant_of(lab, choice)?.choice()));
    Choices(choices.collect::<Js<_>>()?).sent()
}

#[wasm_bindgen(js_name = writeChoices)]
pub fn write_choices(choices: Ts<Choices>) -> Js<String> {
    Ok(Entrant::written(&read(choices)?.0))
}

#[wasm_bindgen(js_name = readRule)]
pub fn read_rule(text: &str) -> Js<Ts<RuleReading>> {
    reading::read(text).sent()
}

#[wasm_bindgen(js_name = ruleName)]
pub fn rule_name(text: String) -> String {
    rules::ABOUT.name_with(&[(rules::TEXT.name.into(), text)].into())
}

#[wasm_bindgen(js_name = labelsOf)]
pub fn labels_of(kind: &str, choices: Ts<Choices>) -> Js<Vec<String>> {
    let lab = labs::of_kind(kind)?;
    let choices = read(choices)?.0;
    Ok(entrant::labels(&choices.into_iter().map(|choice| entrant_of(lab, choice)).collect::<Js<Vec<_>>>()?))
}

/// Without the parameters that suit one problem only.
#[wasm_bindgen]
pub fn portable(kind: &str, choice: Ts<Choice>) -> Js<Ts<Choice>> {
    let choice = read(choice)?;
    Choice { parameters: labs::of_kind(kind)?.portable(&choice.parameters), ..choice }.sent()
}

#[wasm_bindgen(js_name = readNumber)]
pub fn read_number(text: &str) -> Js<f64> {
    Ok(crate::base::decimal::typed(text)?.to_float())
}

#[wasm_bindgen]
pub fn menus() -> Js<Ts<Menus>> {
    menus::menus()?.sent()
}

/// Throws if the algorithm or one of its parameters is wrong.
#[wasm_bindgen(js_name = checkChoice)]
pub fn check_choice(kind: &str, choice: Ts<Choice>) -> Js<()> {
    Ok(Entrant::new(labs::of_kind(kind)?, &read(choice)?).map(drop)?)
}

/// Short enough to read out.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Js<String> {
    Ok((getrandom::u32().map_err(|_| JsError::new("The browser gave no random number."))? % 100_000)
        .to_string())
}
