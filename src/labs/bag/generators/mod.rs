//! Random problems, a file for each source.

pub mod braun;
pub mod grid;
