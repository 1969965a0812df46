//! What the page keeps and shows, free of any browser interface so that it can be tested natively.

mod bag_view;
pub mod balance_view;
pub mod changes;
pub mod compare_view;
pub mod cube_view;
pub mod editor;
pub mod export;
pub mod graph_view;
mod history;
pub mod lesson;
pub mod menus;
pub mod opening;
pub mod runner;
mod runs;
mod search_view;
pub mod source;
#[cfg(test)]
mod tests;
pub mod view;
