//! Jobs on a hypercube (Zhu 1990): each needs a whole subcube for its time.

pub mod bound;
pub mod check;
mod deadline;
pub mod document;
pub mod drawing;
pub mod figures;
pub mod generators;
mod given;
pub mod method;
pub mod methods;
pub mod picture;
pub mod problem;
mod profile;
pub mod run;
pub mod schedule;
mod search;
#[cfg(feature = "web")]
pub mod sheet;
pub mod subcube;
#[cfg(test)]
mod tests;
