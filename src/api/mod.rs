//! The crate's public surface. Its types wrap those that the page uses, so that those can change behind them.

mod algorithm;
mod building;
mod clock;
mod problem;
mod run;
mod step;

pub use algorithm::Algorithm;
pub use building::{Edge, Host, Job};
pub use problem::Problem;
pub use run::Run;
pub use step::Step;
