//! The Moore–Hodgson rule (Moore 1968).

use std::collections::BinaryHeap;

use super::ordered::{self, due, length};
use super::{Classic, DUE_DATES, Step};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, plain, say, strong, window,
};
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm, Needs};
use crate::labs::bag::objectives;
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;
use crate::machines::rules::Value;

/// The tasks by due date. One that is set aside has the task that would have been late, and that one's end.
fn sift(problem: &TableProblem) -> Vec<(usize, Option<(usize, Ticks)>)> {
    let mut tasks: Vec<_> = ordered::sorted(problem, due).into_iter().map(|task| (task, None)).collect();
    let mut kept = BinaryHeap::new();
    let mut end = problem.ready[0];
    let given: Vec<_> =
        tasks.iter().map(|&(task, _)| (task, problem.least_time(task), due(problem, task))).collect();
    for (at, (task, length, due)) in given.into_iter().enumerate() {
        kept.push((length, at));
        end += length;
        let is_late = Value::over(end, problem.scale.per_unit()).compare(due).is_gt();
        if let Some((longest, its_place)) = is_late.then(|| kept.pop()).flatten() {
            tasks[its_place].1 = Some((task, end));
            end -= longest;
        }
    }
    tasks
}

/// This is what [`sift`] found, with each task's place in it.
pub(super) struct Sifting {
    tasks: Vec<(usize, Option<(usize, Ticks)>)>,
    places: Vec<usize>,
}

impl Sifting {
    fn new(problem: &TableProblem) -> Self {
        let tasks = sift(problem);
        let mut places = vec![0; tasks.len()];
        tasks.iter().enumerate().for_each(|(at, &(task, _))| places[task] = at);
        Self { tasks, places }
    }
}

fn schedule(problem: &TableProblem, _: &Settings) -> Vec<Slot> {
    let (kept, aside): (Vec<_>, Vec<_>) = sift(problem).into_iter().partition(|(_, cause)| cause.is_none());
    ordered::in_order(problem, kept.into_iter().chain(aside).map(|(task, _)| task).collect())
}

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "moore-hodgson",
        name: "Moore–Hodgson",
        family: DUE_DATES,
        idea: "When a task would be late, the longest task so far is put last. No other order has fewer late tasks.",
        source: "Moore 1968",
        addition: true,
        can: Abilities { needs: Needs::OneMachine, needs_due_dates: true, ..Abilities::RULE },
        complexity: "O(tasks × log tasks)",
        pseudocode: &[
            "add the tasks to a list one by one, earliest due date first",
            "  if the task just added would end late, set aside the longest task in the list",
            "run the list in order, and then the tasks that were set aside",
        ],
        ties: "Of equally long tasks, the one that was added last is set aside.",
        parameters: &[],
    },
    schedule,
    explain,
    as_loop: None,
    best_for: Some(objectives::LATE_TASKS),
};

fn explain(step: &Step) -> Reasoned {
    let problem = step.problem;
    let slot = step.slot();
    let Sifting { tasks, places } = step.workings.sifting.get_or_init(|| Sifting::new(problem));
    let at = places[slot.task];
    let due = |task| due(problem, task).show().replace('∞', "no time");
    let (line, sentence) = match tasks[at].1 {
        None => (
            0,
            say(
                "Of the tasks that were kept, {} is due next, at {}. It ends in time, at {}.",
                [step.task(slot), plain(due(slot.task)), step.time(slot.end)],
            ),
        ),
        Some((late, end)) => {
            let phrases =
                [step.task(slot), strong(problem.task_name(late)), step.time(end), plain(due(late))];
            (
                2,
                say(
                    "{} was set aside. It was the longest task in the list when {} would have ended at {}, after its due date of {}.",
                    phrases,
                ),
            )
        }
    };
    let (shown, caption) = window("The tasks, in order of due date", tasks.len(), at);
    let rows = tasks[shown].iter().map(|&(task, cause)| {
        let fate = Figure::new(if cause.is_some() { "set aside" } else { "kept" })
            .marked(if task == slot.task { Mark::Winner } else { Mark::Plain });
        let cells = vec![Figure::new(length(problem, task).show()), Figure::new(due(task)), fate];
        Candidate { heading: Heading::of_task(problem.task_name(task), task), cells }
    });
    let columns = ["Length", "Due", "Decision"].map(Heading::new).into();
    let table = Candidates { caption, corner: "Task", columns, rows: rows.collect() };
    let mut explanation = Explanation::new(line, sentence, table);
    // The tasks that were set aside run last, but the reader needs the reason as soon as one is passed over.
    let passed_over = tasks[..at].iter().rev().map_while(|&(task, cause)| Some((task, cause?)));
    for (task, (late, end)) in passed_over.take(2).filter(|_| tasks[at].1.is_none()) {
        let [task, culprit] = [task, late].map(|task| plain(problem.task_name(task)));
        explanation.remarks.insert(0, say(
            "{} is due no later, but it was set aside. It was the longest task in the list when {} would have ended at {}, after its due date of {}.",
            [task, culprit, plain(problem.scale.show(end)), plain(due(late))],
        ));
    }
    Reasoned::new(slot, Vec::new(), explanation)
}
