//! Sufferage, as the lecture "Scheduling in Distributed Systems" states it: one task a round.
//!
//! The plain rule works out every waiting task's two earliest finishes in every round. But finishes
//! only ever get later, so the pair found last time gives a ceiling on the gap between them, and a
//! task whose ceiling does not beat the leader can be passed over. A test shows that the decisions
//! are the same.

use super::{ALL_AT_ONCE, FIRST_TASK};
use crate::base::explanation::{plain, say};
use crate::base::parameter::Settings;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::bag::explain::{Moment, TaskChoice};
use crate::labs::bag::priority::Priority;
use crate::labs::bag::rule::{Effort, Heuristic, Move, Rule};
use crate::machines::problem::{NEVER, Problem};
use crate::machines::reasoned::Reasoned;
use crate::machines::state::{Finish, State};

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "sufferage",
        name: "Sufferage",
        family: ALL_AT_ONCE,
        idea: "Serve first the task with most to lose. One task a round, not several in a pass.",
        source: "Lecture, “Scheduling in Distributed Systems”",
        addition: false,
        can: Abilities::RULE,
        complexity: "O(tasks² × machines)",
        pseudocode: &[
            "while tasks are waiting",
            "  find each one’s two earliest finishes",
            "  take the task with the widest gap",
            "  put it on its best machine",
        ],
        ties: FIRST_TASK,
        parameters: &[],
    },
    effort: Effort::AllTasks,
    start,
    explain,
};

/// A waiting task, as it stood when it was last looked at.
struct Waiting {
    task: usize,
    best: Finish,
    /// Its two best machines, each with its run time there; `None` where only one can run it.
    pair: Option<[(usize, Ticks); 2]>,
}

impl Waiting {
    fn new(problem: &Problem, state: &State, task: usize) -> Self {
        let (best, second) = state.two_earliest(problem, task);
        let with_time = |finish: Finish| (finish.machine, problem.times(task)[finish.machine]);
        Self { task, best, pair: second.map(|second| [best, second].map(with_time)) }
    }

    /// Never below the task's sufferage, and equal to it just after [`Self::new`].
    fn ceiling(&self, state: &State) -> Ticks {
        self.pair.map_or(NEVER, |pair| {
            let [first, second] = pair.map(|(machine, run_time)| state.free[machine] + run_time);
            first.max(second) - self.best.time
        })
    }
}

fn start(problem: &Problem, _: &Settings) -> Rule {
    if problem.grid.has_transfers {
        return Priority::WidestGap.rule();
    }
    let empty = State::after(problem, &[]);
    let mut waiting: Vec<_> = (0..problem.tasks()).map(|task| Waiting::new(problem, &empty, task)).collect();
    Box::new(move |problem, state| {
        let (mut leader, mut widest) = (0, Ticks::MIN);
        for (position, entry) in waiting.iter_mut().enumerate() {
            if entry.ceiling(state) > widest {
                *entry = Waiting::new(problem, state, entry.task);
                if entry.ceiling(state) > widest {
                    (leader, widest) = (position, entry.ceiling(state));
                }
            }
        }
        let Waiting { task, best, .. } = waiting.remove(leader);
        Move::Place { task, machine: best.machine }
    })
}

fn explain(moment: &Moment) -> Reasoned {
    let choice = TaskChoice::new(moment, Priority::WidestGap);
    let (problem, slot) = (moment.problem, choice.slot);
    let sentence = match moment.state.two_earliest(problem, slot.task) {
        (_, Some(second)) => say(
            "{} has most to lose: it ends at {} on {} but at {} on its next best, {}, a gap of {}.",
            [
                moment.task(slot),
                moment.time(slot.end),
                moment.machine(slot),
                plain(problem.scale.show(second.time)),
                plain(problem.machine_name(second.machine)),
                moment.time(second.time - slot.end),
            ],
        ),
        (_, None) => say(
            "{} has most to lose, since only {} can run it: it ends there at {}.",
            [moment.task(slot), moment.machine(slot), moment.time(slot.end)],
        ),
    };
    choice.because(2, sentence)
}
