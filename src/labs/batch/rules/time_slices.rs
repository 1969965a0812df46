//! Round robin: each job runs for one quantum at most, and then goes to the back of the queue.

use super::priority::fill_idle_processors;
use super::{Engine, FOR_SERIAL_JOBS, Order, Preemption, Reserves, Rule, TEXTBOOK, TIME_SHARING};
use crate::base::limits;
use crate::base::message::{Result, refuse};
use crate::base::number::Number;
use crate::base::parameter::Parameter;
use crate::base::time::{LONGEST, Ticks};
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::problem::{BatchProblem, ESTIMATING};
use crate::labs::batch::sharing::{TimeSharing, explain};

pub const QUANTUM: Parameter = Parameter::positive("quantum", "Quantum", "2");

/// The rule runs this whenever a job ends or arrives, or a time slice runs out.
fn take_turns(system: &mut TimeSharing) {
    let expired = system.jobs_whose_slice_is_over();
    // These jobs stand behind all that are waiting. Those that still get a processor keep the one that they have.
    let processors = system.idle_count() + expired.len();
    let taken_again = processors.saturating_sub(system.waiting_count());
    for (place, job) in expired.into_iter().enumerate() {
        if place < taken_again {
            system.renew_slice(job);
        } else {
            system.preempt(job);
        }
    }
    fill_idle_processors(system);
}

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "time-slices",
        name: "Round robin",
        family: TIME_SHARING,
        idea: "The jobs take turns. A turn is one time slice, whose length is the quantum.",
        source: TEXTBOOK,
        addition: true,
        can: FOR_SERIAL_JOBS,
        complexity: "O(slices × log jobs)",
        pseudocode: &[
            "put each new job at the back of the queue",
            "give each idle processor, from P0 up, the first job",
            "when a job has run for one quantum, and is not done",
            "  put it at the back, and run the first job",
        ],
        ties: "At one instant, new jobs join the queue in table order, and then preempted jobs in processor order.",
        parameters: &[QUANTUM, ESTIMATING[0], ESTIMATING[1]],
    },
    engine: Engine::Sharing(take_turns),
    order: Order::Joining,
    preemption: Preemption::AtEndOfSlice,
    reserves: Reserves::None,
    explain,
};

pub fn count_slices(problem: &BatchProblem, quantum: Ticks) -> u64 {
    problem.jobs.iter().map(|job| (job.run() as u64).div_ceil(quantum as u64)).sum()
}

/// Returns the problem in ticks that count the quantum exactly, and the quantum in those ticks.
pub fn with_quantum(problem: &BatchProblem, quantum: Number) -> Result<(BatchProblem, Ticks)> {
    let Some(finer) = problem.counting([quantum].into_iter()) else {
        refuse!("A quantum of {quantum} has too many digits to be added to these times. Round it.");
    };
    // A quantum that is too long to count is longer than any job.
    let ticks = finer.scale.ticks(quantum).unwrap_or(LONGEST);
    let slices = count_slices(&finer, ticks);
    if slices > limits::PIECES as u64 {
        refuse!(
            "A quantum of {quantum} would cut the jobs into {slices} time slices, and the limit is 1 million. Choose a longer quantum."
        );
    }
    Ok((finer, ticks))
}
