//! Priority scheduling with preemption.

use super::priority::fill_idle_processors;
use super::{Engine, FOR_SERIAL_JOBS, Order, Preemption, Reserves, Rule, TEXTBOOK, TIME_SHARING};
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::problem::ESTIMATING;
use crate::labs::batch::sharing::{TimeSharing, explain};

/// The rule runs this whenever a job ends or arrives. A lower rank is better.
pub fn run_the_best_jobs(system: &mut TimeSharing) {
    fill_idle_processors(system);
    while let Some(best) = system.first_waiting()
        && let Some(worst) = system.worst_running()
        && system.rank(best) < system.rank(worst)
    {
        system.preempt(worst);
        system.start(best);
    }
}

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "priority-preemptive",
        name: "Preemptive priority",
        family: TIME_SHARING,
        idea: "A job may take the processor of a running job whose priority is lower.",
        source: TEXTBOOK,
        addition: true,
        can: FOR_SERIAL_JOBS,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "whenever a job ends or arrives",
            "  give each idle processor, from P0 up, the waiting job with the highest priority",
            "  while a waiting job has a higher priority than a running job",
            "    it takes the processor of the running job with the lowest priority",
        ],
        ties: "A lower number is a higher priority. Of jobs that tie, the one that arrived first starts first and is preempted last.",
        parameters: ESTIMATING,
    },
    engine: Engine::Sharing(run_the_best_jobs),
    order: Order::Priority,
    preemption: Preemption::ForBetterJob,
    reserves: Reserves::None,
    explain,
};
