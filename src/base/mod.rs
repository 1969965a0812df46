//! What knows nothing of scheduling: exact numbers and time, parameters, explanations, messages and limits.

pub mod decimal;
pub mod estimate;
pub mod explanation;
pub mod fraction;
pub mod imbalance;
pub mod limits;
pub mod message;
pub mod names;
pub mod network;
pub mod number;
pub mod ordering;
pub mod packing;
pub mod parameter;
pub mod random;
pub mod slot;
pub mod stretches;
pub mod time;
