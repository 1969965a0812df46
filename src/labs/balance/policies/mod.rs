//! The balancing policies, a file each. The thesis is Butt 1993.

mod credits;
mod dispatching;
mod groups;

use super::policy::Policy;
use crate::base::parameter::Parameter;

/// A policy's own parameters, and then those of the run.
macro_rules! parameters {
    ($($own:expr),*) => {{
        use crate::labs::balance::setup::RUN;
        &[$($own,)* RUN[0], RUN[1], RUN[2], RUN[3]]
    }};
}

macro_rules! catalog {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// In menu order.
        pub static ALL: &[&Policy] = &[$(&$file::POLICY),*];
    };
}

catalog! {
    none,
    random,
    window,
    window_modified,
    butt_1,
    butt_2,
    butt_3,
    butt_3_aware,
    intra_cluster,
    inter_cluster,
    membership_exchange,
    joint_membership,
    two_choices,
    shortest_queue,
    shared_queue,
    work_stealing,
    dispatch_random,
    dispatch_round_robin,
    dispatch_weighted,
    dispatch_least_connections,
    dispatch_choices,
}

const MOVING: &str = "Moving waiting tasks";
const REDIRECTING: &str = "Redirecting new arrivals";
const GROUPS: &str = "Hosts in groups";
const YARDSTICKS: &str = "Today’s yardsticks, with free transfers";

const CHAPTER_6: &str = "Butt 1993, chapter 6";
const CHAPTER_7: &str = "Butt 1993, chapter 7";
const ALL_TELL_ALL: &str = "n(n − 1) messages a period, for n hosts";
const NEWEST_FIRST: &str = "Hosts act in order; the newest tasks move.";

const PERIOD: Parameter = Parameter::positive("period", "Period", "200");

const fn length(name: &'static str, label: &'static str, default: &'static str) -> Parameter {
    Parameter::whole(name, label, default, 0, 1_000_000)
}

/// The mean of some queue lengths, rounded up.
fn mean_up(lengths: impl ExactSizeIterator<Item = usize>) -> usize {
    let count = lengths.len();
    lengths.sum::<usize>().div_ceil(count)
}
