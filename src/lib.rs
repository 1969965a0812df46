//! Multiprocessor scheduling algorithms that explain their decisions.
//!
//! ```
//! let problem = schedlab::Problem::read(b"Task,M1,M2\nT1,140,100\nT2,20,100\nT3,60,70")?;
//! let run = problem.run("min-min", &[])?;
//! assert_eq!(run.makespan_exact(), "160");
//! # Ok::<(), schedlab::Error>(())
//! ```
//!
//! What is public here keeps working in every later release, which is why there is little of it.

// Much serves only the page or only the command line. The build with both finds what serves neither.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]
#![cfg_attr(not(test), warn(clippy::unwrap_used))]

mod algorithm;
mod api;
mod bag;
mod balance;
mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod comparison;
mod cube;
mod entrant;
mod estimate;
mod explanation;
mod figure;
mod formats;
mod fraction;
mod front;
mod gap;
mod graph;
mod imbalance;
mod lab;
mod limits;
mod message;
mod names;
mod network;
mod number;
mod ordering;
mod outside;
mod packing;
#[cfg(feature = "web")]
mod page;
mod parameter;
#[cfg(feature = "web")]
mod practice;
mod random;
mod schedule;
mod search;
#[cfg(feature = "web")]
mod sheet;
mod study;
#[cfg(test)]
mod testing;
mod time;
mod timeline;
#[cfg(feature = "web")]
mod web;

pub use api::{Placement, Problem, Run};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use message::Error;
