//! The balancing policies, a file each. The thesis is Butt 1993.

mod credits;
mod dispatching;
mod groups;
mod neighbours;
mod polling;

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
    shared_queue,
    sender_initiated,
    receiver_initiated,
    symmetric,
    work_stealing,
    dimension_exchange,
    diffusion,
    dispatch_random,
    dispatch_round_robin,
    dispatch_weighted,
    dispatch_least_connections,
    shortest_queue,
    dispatch_choices,
    two_choices,
    dispatch_least_work,
    dispatch_by_size,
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
}

const EXTREMES: &str = "How much is there to gain?";
const ASKING: &str = "Who should ask?";
const NEIGHBOURS: &str = "Can neighbours even it out?";
const DISPATCHING: &str = "Where should a new task go?";
const SIZES: &str = "What if sizes are known?";
const BUTT: &str = "Butt’s policies (1993)";

const ALL_TELL_ALL: &str = "With n hosts, it sends n(n − 1) messages each period.";
const NEWEST_FIRST: &str = "Hosts act in table order, and the newest tasks move.";

const NO_MESSAGES: &str = "It sends no messages.";

/// These answers to the textbooks' four questions are common to several policies.
const ON_ARRIVAL: &str = "It acts when a task arrives.";
const EACH_PERIOD: &str = "It acts once each period.";
const NEW_TASK: &str = "The new task moves.";
const NEWEST_TASKS: &str = "The newest waiting tasks move.";
const KNOWS_NOTHING: &str = "It knows nothing of the queues.";

const PERIOD: Parameter = Parameter::positive("period", "Period", "200");

const fn length(name: &'static str, label: &'static str, default: &'static str) -> Parameter {
    Parameter::whole(name, label, default, 0, 1_000_000)
}

/// The mean of some queue lengths, rounded up.
fn mean_up(lengths: impl ExactSizeIterator<Item = usize>) -> usize {
    let count = lengths.len();
    lengths.sum::<usize>().div_ceil(count)
}
