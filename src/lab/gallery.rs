//! Typed rules to start from. Each is a file in `rules/`.

use serde::Serialize;

use super::algorithm::Algorithm;

/// This is a lab's algorithm that the user types. It is in no list of results unless it is asked for.
pub struct Typed {
    pub about: &'static Algorithm,
    pub gallery: &'static [Sample],
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    pub text: &'static str,
    /// This is the id of the lab's algorithm that decides just as it does.
    pub same_as: Option<&'static str>,
}

/// Takes the files of the built-in ones, each with its id, and then those of the others.
macro_rules! gallery {
    ([$($file:literal: $id:literal),* $(,)?], [$($other:literal),* $(,)?]) => {
        &[$(gallery!($file, Some($id)),)* $(gallery!($other, None),)*]
    };
    ($file:literal, $same_as:expr) => {
        $crate::lab::gallery::Sample {
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/", $file, ".rule")),
            same_as: $same_as,
        }
    };
}
pub(crate) use gallery;
