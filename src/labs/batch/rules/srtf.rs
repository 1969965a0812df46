//! Shortest remaining time first. It is preemptive priority, where a job's rank is the time that it has left.
//!
//! On one processor no schedule has a lower mean turnaround (Schrage 1968).

use super::priority_preemptive::run_the_best_jobs;
use super::{Engine, FOR_SERIAL_JOBS, Order, Preemption, Reserves, Rule, TEXTBOOK, TIME_SHARING};
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::problem::ESTIMATING;
use crate::labs::batch::sharing::explain;

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "srtf",
        name: "SRTF",
        family: TIME_SHARING,
        idea: "Shortest remaining time first runs the job that is nearest to its end. It goes by true run times.",
        source: TEXTBOOK,
        addition: true,
        can: FOR_SERIAL_JOBS,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "whenever a job ends or arrives",
            "  give each idle processor, from P0 up, the waiting job with the least time left",
            "  while a waiting job has less time left than a running job",
            "    it takes the processor of the running job with the most time left",
        ],
        ties: "Of jobs that tie, the one that arrived first starts first and is preempted last. A tie preempts no job.",
        parameters: ESTIMATING,
    },
    engine: Engine::Sharing(run_the_best_jobs),
    order: Order::TimeLeft,
    preemption: Preemption::ForBetterJob,
    reserves: Reserves::None,
    explain,
};
