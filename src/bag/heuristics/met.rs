//! Minimum execution time (Braun et al. 2001, section 3.2).

use super::{BRAUN, FIRST_MACHINE, ONE_AT_A_TIME};
use crate::algorithm::Algorithm;
use crate::bag::explain::{MachineChoice, Measure, Moment, Reasoned};
use crate::bag::problem::Problem;
use crate::bag::rule::{Heuristic, Move, State, place_on_least, usable};
use crate::explanation::say;

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "met",
        name: "MET",
        family: ONE_AT_A_TIME,
        idea: "Minimum execution time: give each task its fastest machine, however long the queue there.",
        source: BRAUN,
        addition: false,
        complexity: "O(tasks × machines)",
        pseudocode: &[
            "for each task, in table order",
            "  find the machine that runs it fastest",
            "  put it there",
        ],
        ties: FIRST_MACHINE,
        parameters: &[],
    },
    weighs_all_tasks: false,
    start: |_, _| Box::new(next),
    explain,
};

fn next(problem: &Problem, state: &State) -> Move {
    let task = state.step;
    place_on_least(task, usable(problem, task), |machine| problem.times(task)[machine])
}

fn explain(moment: &Moment) -> Reasoned {
    let choice = MachineChoice::new(moment, moment.state.step, Measure::RunTime);
    let slot = choice.slot;
    let phrases = [moment.task(slot), moment.machine(slot), moment.time(slot.end - slot.start)];
    choice.because(1, say("{} is next, and runs fastest on {}, where it takes {}.", phrases))
}
