//! Dynamic load balancing: hosts with random arrivals, and policies that move tasks between their queues.

mod agenda;
pub mod charts;
mod curves;
mod distribution;
pub mod document;
mod engine;
pub mod figures;
pub mod generator;
mod histogram;
mod lanes;
pub mod model;
pub mod picture;
pub mod policies;
pub mod policy;
pub mod problem;
pub mod replay;
pub mod run;
pub mod setup;
#[cfg(feature = "web")]
pub mod sheet;
mod story;
#[cfg(test)]
mod tests;
pub mod theory;
mod world;
