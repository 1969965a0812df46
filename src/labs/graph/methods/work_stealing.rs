//! Work stealing (Blumofe and Leiserson 1999).
//!
//! A machine works on the bottom of its own deque, and so goes depth first. A thief takes the oldest task from the
//! top of another deque. Unlike in the paper, a steal takes no time and never fails.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, MOST_ROWS, Mark, listed_of, plain, say, strong,
};
use crate::base::fraction::Fraction;
use crate::base::parameter::Parameter;
use crate::base::random::Random;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::deques::{Deques, DequesAtStep, Take};
use crate::labs::graph::method::{Decision, Effort, Method, Scheduler};
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::state::State;
use crate::machines::reasoned::Reasoned;

/// Finds the next task to be taken, and moves the clock to that instant. Owners pop before thieves steal.
fn next(deques: &mut Deques, seed: u64) -> Option<Take> {
    loop {
        if let Some(take) = pop(deques).or_else(|| steal(deques, seed)) {
            return Some(take);
        }
        deques.wait()?;
    }
}

fn pop(deques: &Deques) -> Option<Take> {
    let own_bottom =
        |&machine: &usize| Some(Take { machine, owner: machine, task: *deques.tasks[machine].back()? });
    deques.free.iter().find_map(own_bottom)
}

fn steal(deques: &Deques, seed: u64) -> Option<Take> {
    let tops: Vec<_> = tops(deques).collect();
    deques.free.iter().find_map(|&machine| {
        let victims: Vec<_> =
            tops.iter().filter(|&&(_, task)| deques.state.problem.can_run(task, machine)).collect();
        let &&(owner, task) = victims.get(Random::stream(seed, 0, deques.state.step).below(victims.len()))?;
        Some(Take { machine, owner, task })
    })
}

/// Lists each machine whose deque is not empty, with the task on top of it.
fn tops(deques: &Deques) -> impl Iterator<Item = (usize, usize)> {
    deques.tasks.iter().enumerate().filter_map(|(owner, deque)| Some((owner, *deque.front()?)))
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "work-stealing",
        name: "Work stealing",
        family: "At run time",
        idea: "Each machine keeps its ready tasks in a deque, which is a queue with two ends. A machine that has none steals one.",
        source: "Blumofe and Leiserson 1999. Here a steal takes no time, and never fails.",
        addition: true,
        can: Abilities {
            guarantee: Some(|machines, _| Fraction::from(2) - Fraction::new(1, machines as i128)),
            decides_at_run_time: true,
            ..Abilities::UNPREDICTABLE
        },
        complexity: "O(edges + tasks × machines)",
        pseudocode: &[
            "when a task ends, push each child whose parents have all ended on the bottom of that machine’s deque",
            "a free machine pops the bottom of its own deque",
            "  if that is empty, it steals the top of a random deque that has a task",
        ],
        ties: "Entry tasks start on the first machine. The first child in the table is pushed last. At one instant, pops come before steals.",
        parameters: &[Parameter::SEED],
    },
    effort: Effort::OneTask,
    start: |problem, settings| {
        let deques = Mutex::new(Deques::new(problem));
        Box::new(WorkStealing { problem: problem.clone(), seed: settings.seed(), deques })
    },
};

struct WorkStealing {
    problem: Arc<GraphProblem>,
    seed: u64,
    /// They stand at the step that was last asked about, so that going through the steps in turn is quick.
    deques: Mutex<Deques>,
}

impl WorkStealing {
    /// Returns the deques once so many tasks are taken, at the instant of the next take.
    fn after(&self, steps: usize) -> (MutexGuard<'_, Deques>, Option<Take>) {
        let mut deques = self.deques.lock().unwrap_or_else(PoisonError::into_inner);
        if deques.state.step > steps {
            *deques = Deques::new(&self.problem);
        }
        loop {
            match next(&mut deques, self.seed) {
                Some(take) if deques.state.step < steps => deques.carry_out(take),
                take => return (deques, take),
            }
        }
    }

    fn at(&self, state: &State) -> (MutexGuard<'_, Deques>, Take) {
        let (deques, take) = self.after(state.step);
        (deques, take.expect("a ready task lies in the deque of a machine that can run it"))
    }
}

impl Scheduler for WorkStealing {
    fn decide(&self, state: &State) -> Decision {
        let (deques, take) = self.at(state);
        deques.slot(take).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let (deques, take) = self.at(state);
        Reasoned::new(deques.slot(take), Vec::new(), explain(&deques, take))
    }

    fn deques(&self, step: usize) -> Option<DequesAtStep> {
        let (deques, take) = self.after(step.saturating_sub(1));
        Some(DequesAtStep { tasks: deques.tasks.clone(), take: take.filter(|_| step > 0) })
    }
}

fn explain(deques: &Deques, take: Take) -> Explanation {
    let problem = &deques.state.problem;
    let [machine, owner] = [take.machine, take.owner].map(|machine| strong(problem.machine_name(machine)));
    let task = strong(problem.name(take.task));
    let now = plain(problem.show(deques.now));
    let is_stolen = take.machine != take.owner;
    let (line, sentence) = if is_stolen {
        let template = "{} is free at time {}, and its own deque is empty. It steals {} from the top of the deque of {}.";
        (2, say(template, [machine, now, task.clone(), owner.clone()]))
    } else {
        (
            1,
            say(
                "{} is free at time {}, and pops {} from the bottom of its own deque.",
                [machine, now, task.clone()],
            ),
        )
    };
    let mut explanation = Explanation::new(line, sentence, table(deques, take));
    let victims = tops(deques).filter(|&(_, task)| problem.can_run(task, take.machine)).count();
    if is_stolen && victims > 1 {
        let template = "{} is chosen at random from the {} machines that have a task to steal.";
        explanation.remarks.push(say(template, [owner, plain(victims)]));
    }
    let start = deques.slot(take).start;
    if start > deques.now {
        explanation
            .remarks
            .push(say("{} must wait for its data until time {}.", [task, plain(problem.show(start))]));
    }
    explanation
}

fn table(deques: &Deques, take: Take) -> Candidates {
    let problem = &deques.state.problem;
    let row = |machine: usize| {
        let deque = &deques.tasks[machine];
        let names: Vec<_> = deque.iter().take(4).map(|&task| problem.name(task)).collect();
        let held = if names.is_empty() { "It is empty".into() } else { listed_of(&names, deque.len()) };
        let verb = if take.machine == take.owner { "pops" } else { "steals" };
        let doing = match deques.free.contains(&machine) {
            _ if machine == take.machine => {
                Figure::new(format!("It {verb} {}", problem.name(take.task))).marked(Mark::Winner)
            }
            true => Figure::new("It is free"),
            false => Figure::new("It is busy"),
        };
        Candidate {
            heading: Heading::new(problem.machine_name(machine)),
            cells: vec![Figure::new(held), doing],
        }
    };
    let is_shown = |&machine: &usize| machine < MOST_ROWS || machine == take.machine || machine == take.owner;
    Candidates {
        caption: format!("The machines at time {}", problem.show(deques.now)),
        corner: "Machine",
        columns: ["Its deque, from the top", "What does it do?"].map(Heading::new).into(),
        rows: (0..problem.machines()).filter(is_shown).map(row).collect(),
    }
}
