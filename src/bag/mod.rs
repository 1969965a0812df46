//! Independent tasks: each runs whole on one machine, and takes its own time on each.

pub mod bound;
pub mod check;
pub mod document;
pub mod explain;
pub mod figures;
pub mod generator;
pub mod grid;
pub mod grid_generator;
#[cfg(feature = "web")]
pub mod grid_sheet;
pub mod heuristics;
pub mod picture;
pub mod planning;
pub mod prices;
mod priority;
pub mod problem;
pub mod rule;
pub mod run;
pub mod searches;
#[cfg(feature = "web")]
pub mod sheet;
pub mod stage;
#[cfg(test)]
mod tests;
