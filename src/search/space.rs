//! What a search needs to know of a lab: its solutions, and the changes that can be made to one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::explanation::{Candidate, Candidates, Figure, Heading, Mark};
use crate::base::random::Random;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::Run;
use crate::machines::problem::{TableProblem, possible};
use crate::timetable::stepper::Stepper;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub makespan: Ticks,
    /// By task.
    pub machines: Vec<u16>,
    /// The order in which a graph's tasks are appended. Independent tasks need none.
    pub order: Vec<u32>,
    /// The lab's own notes, which make scoring quick.
    #[serde(skip)]
    pub notes: Vec<Ticks>,
}

impl Plan {
    #[inline]
    pub fn machine(&self, task: usize) -> usize {
        self.machines[task].into()
    }

    /// Each task's place in the order, counted from 1. Independent tasks have none.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.order.len()];
        for (index, &task) in self.order.iter().enumerate() {
            places[task as usize] = index + 1;
        }
        places
    }
}

/// A task goes to a machine, and in a graph from one place in the order to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub task: usize,
    pub machine: usize,
    pub shift: (usize, usize),
}

/// Makes the first short hop that begins with this task and shortens the plan. Returns whether there was one.
pub type ShortHop<'a> = Box<dyn FnMut(&mut Plan, usize) -> bool + 'a>;

pub trait Space: Send + Sync {
    fn table(&self) -> &TableProblem;
    /// A heuristic's name and its schedule.
    fn seed(&self) -> (&'static str, Plan);
    /// Scored, and in a graph with a random order.
    fn plan(&self, machines: Vec<u16>, random: &mut Random) -> Plan;
    fn slots(&self, plan: &Plan) -> Vec<Slot>;

    /// Makes the lab's own run of a schedule that came whole.
    fn given(self: Arc<Self>, slots: Vec<Slot>) -> Arc<dyn Run>;
    /// Shows such a schedule on a time axis that reaches at least `longest`.
    fn stepper(self: Arc<Self>, slots: Vec<Slot>, longest: Ticks) -> Box<dyn Stepper>;
    /// Roughly, the numbers that [`Self::score`] reads.
    fn effort(&self) -> usize;
    /// There is at least one task.
    fn random_change(&self, plan: &Plan, random: &mut Random) -> Change;
    /// Returns the change that undoes it. The makespan is stale until [`Self::score`].
    fn apply(&self, plan: &mut Plan, change: Change) -> Change;
    fn score(&self, plan: &mut Plan);
    /// Gives a scored copy of a scored plan, with the change made.
    fn mutated(&self, parent: &Plan, change: Change) -> Plan {
        let mut child = parent.clone();
        self.apply(&mut child, change);
        self.score(&mut child);
        child
    }

    /// The first `cut` tasks as in `head` and the others as in `tail`, scored.
    fn crossed(&self, head: &Plan, tail: &Plan, cut: usize) -> Plan;
    /// Prepares tabu's short hops from a scored plan. They serve until one is made.
    fn short_hops(&self, plan: &Plan) -> ShortHop<'_>;
    /// Roughly, the numbers that are read to try one task's short hops.
    fn hop_effort(&self) -> usize;
    /// How many hops tabu makes unless told otherwise.
    fn usual_hops(&self) -> usize;
}

/// One of the machines that can run the task, other than `but` where there is a choice.
pub fn random_machine(table: &TableProblem, task: usize, but: Option<usize>, random: &mut Random) -> usize {
    let times = table.times(task);
    let drawn = random.below(table.machines());
    let is_open = |&machine: &usize| possible(times[machine]) && Some(machine) != but;
    if is_open(&drawn) {
        return drawn;
    }
    let open = || (0..times.len()).filter(is_open);
    open().nth(random.below(open().count())).or(but).unwrap_or(drawn)
}

pub fn random_plan(space: &dyn Space, random: &mut Random) -> Plan {
    let table = space.table();
    let machines = (0..table.tasks()).map(|task| random_machine(table, task, None, random) as u16).collect();
    space.plan(machines, random)
}

/// What the cells of [`compared`] hold, for its caption.
pub fn contents(plan: &Plan) -> &'static str {
    if plan.order.is_empty() {
        "Each task’s machine"
    } else {
        "Each task’s machine (and place in the order)"
    }
}

/// A row for each plan, and a column for each task. Each comes with the plan that it is told apart from.
pub fn compared(table: &TableProblem, caption: &str, plans: &[(&str, &Plan, &Plan)]) -> Candidates {
    let rows = plans.iter().map(|&(name, plan, before)| {
        let places = plan.places();
        let cells = (0..table.tasks()).map(|task| {
            let mark = if plan.machines[task] == before.machines[task] { Mark::Plain } else { Mark::Best };
            let machine = table.machine_name(plan.machine(task));
            // On the same machines, two orders can have different makespans.
            match places.get(task) {
                Some(place) => Figure::new(format!("{machine}({place})")).marked(mark),
                None => Figure::new(machine).marked(mark),
            }
        });
        let makespan = Figure::new(table.scale.show(plan.makespan));
        Candidate { heading: Heading::new(name), cells: cells.chain([makespan]).collect() }
    });
    let columns = (0..table.tasks()).map(|task| Heading::of_task(table.task_name(task), task));
    Candidates {
        caption: caption.into(),
        corner: "",
        columns: columns.chain([Heading::new("Makespan")]).collect(),
        rows: rows.collect(),
    }
}

/// "moving T3 to M2", for the change that led to `plan` from `before`.
pub fn describe(table: &TableProblem, change: Change, before: &Plan) -> String {
    let task = table.task_name(change.task);
    let machine = table.machine_name(change.machine);
    match (before.machine(change.task) == change.machine, change.shift) {
        (true, (from, to)) if from == to => format!("leaving {task} where it is"),
        (true, (_, to)) => format!("moving {task} to place {} in the order", to + 1),
        (false, (from, to)) if from == to => format!("moving {task} to {machine}"),
        (false, (_, to)) => format!("moving {task} to {machine} and to place {} in the order", to + 1),
    }
}
