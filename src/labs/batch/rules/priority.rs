//! Priority scheduling without preemption.

use super::{Engine, FOR_SERIAL_JOBS, Order, Preemption, Reserves, Rule, TEXTBOOK, TIME_SHARING};
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::problem::ESTIMATING;
use crate::labs::batch::sharing::{TimeSharing, explain};

/// The rule runs this whenever a job ends or arrives. The queue is sorted by the rule's [`Order`].
pub fn fill_idle_processors(system: &mut TimeSharing) {
    while system.idle_count() > 0
        && let Some(job) = system.first_waiting()
    {
        system.start(job);
    }
}

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "priority",
        name: "Priority",
        family: TIME_SHARING,
        idea: "The waiting job with the highest priority goes next. Once a job has started, it runs to its end.",
        source: TEXTBOOK,
        addition: true,
        can: FOR_SERIAL_JOBS,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "whenever a job ends or arrives",
            "  give each idle processor, from P0 up, the waiting job with the highest priority",
        ],
        ties: "A lower number is a higher priority. Jobs that tie go in order of arrival, and then in table order.",
        parameters: ESTIMATING,
    },
    engine: Engine::Sharing(fill_idle_processors),
    order: Order::Priority,
    preemption: Preemption::Never,
    reserves: Reserves::None,
    explain,
};
