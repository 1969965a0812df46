//! The heuristics, a file each.

/// Tuned forms, for problems without files: one transfer changes many finishes, which they cannot follow.
mod quick {
    pub mod min_min;
    pub mod weighed;
}

use super::rule::Heuristic;

macro_rules! catalog {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// In menu order.
        pub static ALL: &[&Heuristic] = &[$(&$file::HEURISTIC),*];
    };
}

catalog! {
    olb,
    met,
    mct,
    kpb,
    lpt,
    min_min,
    max_min,
    duplex,
    sufferage,
    xsufferage,
    list,
}

pub const EQUAL: &str = "The classics, for equal machines";

const ONE_AT_A_TIME: &str = "One task at a time";
const ALL_AT_ONCE: &str = "Weighing all waiting tasks";

const BRAUN: &str = "Braun et al. 2001";

const FIRST_MACHINE: &str = "Ties go to the first machine.";
const FIRST_TASK: &str = "Ties go to the first task, then the first machine.";
