//! Many problems at a time: experiments, the papers' own, and the search for telling examples.

pub mod custom;
pub mod finder;
pub mod papers;
pub mod plan;
pub mod report;

pub mod speed_up;
pub mod tally;
#[cfg(test)]
mod tests;
mod verdict;
