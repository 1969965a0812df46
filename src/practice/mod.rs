//! Exercises: a run's steps put as questions, schedules built by hand, and fresh problems to do both on.

pub mod building;
pub mod draw;
pub mod exercise;
pub mod gift;
pub mod hand_in;
pub mod homework;
pub mod marking;
pub mod quiz;
pub mod statement;
#[cfg(test)]
mod tests;
