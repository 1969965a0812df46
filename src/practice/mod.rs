//! Exercises: a run's steps put as questions, schedules built by hand, and fresh problems to do both on.

pub mod building;

pub mod exercise;

pub mod quiz;
#[cfg(test)]
mod tests;
