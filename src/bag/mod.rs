//! Independent tasks: each runs whole on one machine, and takes its own time on each.

pub mod bound;
pub mod check;
pub mod document;
pub mod explain;
pub mod figures;
pub mod generator;
pub mod heuristics;
pub mod picture;
pub mod problem;
pub mod rule;
pub mod run;
#[cfg(feature = "web")]
pub mod sheet;
#[cfg(test)]
mod tests;
