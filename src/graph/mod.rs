//! Task graphs: a task waits for its parents' data, which takes time to travel between machines.

pub mod bound;
pub mod causes;
pub mod check;
mod choice;
mod contest;
pub mod dag;
pub mod document;
pub mod drawing;
#[cfg(feature = "web")]
pub mod editing;
pub mod figures;
pub mod generators;
pub mod layers;
pub mod method;
pub mod methods;
pub mod network_drawing;
pub mod picture;
mod priorities;
pub mod problem;
pub mod ranks;
pub mod run;
pub mod searches;
#[cfg(feature = "web")]
pub mod sheet;
pub mod state;
#[cfg(test)]
mod tests;
