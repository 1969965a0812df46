//! Multiprocessor scheduling algorithms that explain their decisions.
//!
//! Build a [`Problem`] from a matrix, a graph, jobs or hosts, or read one from a file. Run an algorithm on it, and
//! read the [`Run`]: its placements, its metrics, its lower bound, and the reason for each [`Step`].
//!
//! ```
//! let problem = schedlab::Problem::from_matrix(&[[140.0, 100.0], [20.0, 100.0], [60.0, 70.0]])?;
//! let run = problem.run("min-min", &[])?;
//! assert_eq!(run.makespan_exact(), "160");
//! for step in run.steps() {
//!     println!("{}", step.text());
//! }
//! # Ok::<(), schedlab::Error>(())
//! ```
//!
//! What is public here keeps working in every later release, which is why there is little of it.

// Much serves only the page or only the command line. The build with both finds what serves neither.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]
#![deny(missing_docs)]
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
mod whatif;

pub use api::{Algorithm, Edge, Host, Job, Problem, Run, Step};
pub use base::message::Error;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use lab::Placement;
pub use lab::metric::Metric;

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
