//! McNaughton’s wrap-around rule (1959). The problem’s ticks must be able to count the total over the machines.

use super::{Classic, EQUAL, Step};
use crate::base::explanation::{Heading, plain, say};
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm, Needs};
use crate::lab::bound::Model;
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;

fn deadline(problem: &TableProblem) -> Ticks {
    let lengths = (0..problem.tasks()).map(|task| problem.least_time(task));
    lengths.fold(problem.least_work() / problem.machines() as Ticks, Ticks::max)
}

fn schedule(problem: &TableProblem, _: &Settings) -> Vec<Slot> {
    let deadline = deadline(problem);
    let mut machine = 0;
    let mut start = 0;
    let mut slots = Vec::with_capacity(problem.tasks() + problem.machines());
    for task in 0..problem.tasks() {
        let mut left = problem.least_time(task);
        if start + left > deadline {
            slots.extend((start < deadline).then_some(Slot { task, machine, start, end: deadline }));
            (left, machine, start) = (left - (deadline - start), machine + 1, 0);
        }
        slots.push(Slot { task, machine, start, end: start + left });
        start += left;
    }
    slots
}

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "mcnaughton",
        name: "McNaughton",
        family: EQUAL,
        idea: "If tasks may be cut (preemption), every machine can be filled up to the same time C.",
        source: "McNaughton 1959",
        addition: true,
        can: Abilities {
            model: Model::Preemptive,
            needs: Needs::Identical,
            is_exact: true,
            ..Abilities::RULE
        },
        complexity: "O(tasks)",
        pseudocode: &[
            "C = total length ÷ machines, or the longest task’s length if that is more",
            "fill one machine after another up to C, with the tasks in table order",
            "  cut a task that would pass C, and start the rest of it on the next machine at time 0",
        ],
        ties: "There are no ties.",
        parameters: &[],
    },
    schedule,
    explain,
    as_loop: None,
    best_for: None,
};

fn explain(step: &Step) -> Reasoned {
    let problem = step.problem;
    let slot = step.slot();
    let deadline = *step.workings.deadline.get_or_init(|| deadline(problem));
    let [task, machine, level] = [step.task(slot), step.machine(slot), step.time(deadline)];
    let (line, sentence) = match step.slots.get(step.state.step + 1).filter(|rest| rest.task == slot.task) {
        Some(&rest) => {
            let phrases = [
                task,
                machine,
                level,
                step.time(slot.end - slot.start),
                step.time(rest.end),
                step.machine(rest),
            ];
            (
                2,
                say(
                    "{} would keep {} busy past C = {}, so it is cut. A piece of length {} runs there. The rest, of length {}, starts on {} at time 0.",
                    phrases,
                ),
            )
        }
        None => (
            1,
            say(
                "{} fits whole on {}. It ends at time {}, which is not past C = {}.",
                [task, machine, step.time(slot.end), level],
            ),
        ),
    };
    let room = |machine: usize| problem.scale.show(deadline - step.state.free[machine]);
    let mut reasoned =
        step.by_machine(line, sentence, Heading::defined("Room", "C minus the machine’s load."), room);
    if step.state.step == 0 {
        let longest = (0..problem.tasks()).map(|task| problem.least_time(task)).max().unwrap_or(0);
        let [total, longest] = [problem.least_work(), longest].map(|ticks| plain(problem.scale.show(ticks)));
        reasoned.explanation.remarks.push(say(
            "The total length ÷ the machines is {} ÷ {}, and the longest task’s length is {}. C is the larger of these, {}.",
            [total, plain(problem.machines()), longest, step.time(deadline)],
        ));
    }
    // No other place is weighed.
    reasoned.ghosts.clear();
    reasoned
}
