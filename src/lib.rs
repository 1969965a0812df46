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

mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod figure;
mod lab;
mod labs;
mod machines;
mod open;
#[cfg(any(test, feature = "web"))]
mod page;
mod practice;
mod search;
mod study;
#[cfg(test)]
mod testing;
mod text;
mod timetable;
#[cfg(feature = "web")]
mod web;

pub use api::{Problem, Run};
pub use base::message::Error;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use lab::Placement;
