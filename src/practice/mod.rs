//! Exercises: a run's steps put as questions, schedules built by hand, and fresh problems to do both on.

pub mod building;
mod cube;
pub mod exercise;
mod machines;
pub mod question;
mod queues;
pub mod quiz;
#[cfg(test)]
mod tests;
