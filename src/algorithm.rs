//! What every algorithm says about itself. Menus, forms, `schedlab list` and the manual follow from it.

use serde::Serialize;

use crate::parameter::Parameter;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Algorithm {
    pub id: &'static str,
    pub name: &'static str,
    pub family: &'static str,
    /// The idea, in a sentence.
    pub idea: &'static str,
    pub source: &'static str,
    /// True where none of the project's sources states the algorithm.
    pub addition: bool,
    pub complexity: &'static str,
    /// Two spaces make a level of indentation.
    pub pseudocode: &'static [&'static str],
    pub ties: &'static str,
    pub parameters: &'static [Parameter],
}

impl Algorithm {
    pub fn has(&self, parameter: &str) -> bool {
        self.parameters.iter().any(|each| each.name == parameter)
    }
}

/// Stands for the maker of a schedule that came without its reasons.
pub const GIVEN: Algorithm = Algorithm {
    id: "given",
    name: "The schedule",
    family: "",
    idea: "",
    source: "",
    addition: true,
    complexity: "",
    pseudocode: &[],
    ties: "",
    parameters: &[],
};
