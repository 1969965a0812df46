//! What the page keeps and shows, free of any browser interface so that it can be tested natively.

pub mod door;
pub mod editor;
pub mod export;
mod history;
pub mod lesson;
pub mod menus;
pub mod paper;
pub mod results;
pub mod runner;
pub mod source;

#[cfg(test)]
mod tests;
