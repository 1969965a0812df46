//! Time sharing: each job needs one processor, and a rule may take that away from it for a while.

pub mod attempt;
mod explaining;
pub mod questions;
mod system;

pub use explaining::explain;
pub use system::TimeSharing;
