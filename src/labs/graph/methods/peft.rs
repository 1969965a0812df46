//! Predict earliest finish time (Arabnejad and Barbosa 2014). Its optimistic cost table, OCT, is here the outlook.

use super::{INSERTION, LINEAR, LIST, TIES_AMONG_READY, placing, quick};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, listed_of, plain, say, strong,
    window,
};
use crate::base::slot::Slot;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::Choice;
use crate::labs::graph::dag::Link;
use crate::labs::graph::method::Worked;
use crate::labs::graph::method::{Badges, Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::priorities::Priorities;
use crate::labs::graph::ranks::{Means, Rank};
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::reasoned::Reasoned;

pub struct Outlooks {
    pub means: Means,
    /// Task by task, for each machine.
    pub cells: Vec<Rank>,
}

impl Outlooks {
    /// That of the task's slowest child.
    pub fn outlook(&self, task: usize, machine: usize) -> Rank {
        let children = self.means.problem.dag.children(task).iter();
        children.map(|&child| self.through(child, machine)).max().unwrap_or(0)
    }

    /// The child pays a transfer unless it runs on its parent's machine.
    fn transfer(&self, child: Link, from: usize, to: usize) -> Rank {
        if from == to { 0 } else { self.means.transfer(child.edge) }
    }

    /// The child takes its best machine.
    fn through(&self, child: Link, machine: usize) -> Rank {
        let machines = self.means.problem.usable(child.task);
        let ways = machines.map(|to| self.transfer(child, machine, to) + self.with_own_time(child.task, to));
        ways.min().unwrap_or(0)
    }

    /// Works out one cell of the task's table: the need of its slowest child, with the task on its first machine.
    fn one_need(&self, task: usize) -> Option<Sentence> {
        let problem = &self.means.problem;
        let machine = problem.usable(task).next()?;
        let children = problem.dag.children(task).iter().rev();
        let &child = children.max_by_key(|&&child| self.through(child, machine))?;
        let way = |to: usize| {
            let transfer = self.transfer(child, machine, to);
            let time = self.means.of_ticks(problem.time(child.task, to));
            let terms = [transfer, time, self.of(child.task, to)].map(|term| self.means.show(term));
            let sum = self.means.show(transfer + self.with_own_time(child.task, to));
            format!("{} = {sum} on {}", terms.join(" + "), problem.machine_name(to))
        };
        let ways: Vec<_> = problem.usable(child.task).take(4).map(way).collect();
        Some(say(
            "With {} on {}, the mean transfer + run time + OCT of {} is {}. Its need is the least of these, {}. On the same machine there is no transfer.",
            [
                plain(problem.name(task)),
                plain(problem.machine_name(machine)),
                plain(problem.name(child.task)),
                plain(listed_of(&ways, problem.usable(child.task).count())),
                strong(self.means.show(self.through(child, machine))),
            ],
        ))
    }

    pub fn with_own_time(&self, task: usize, machine: usize) -> Rank {
        self.means.of_ticks(self.means.problem.time(task, machine)) + self.of(task, machine)
    }

    pub fn of(&self, task: usize, machine: usize) -> Rank {
        self.cells[task * self.means.problem.machines() + machine]
    }

    fn mean(&self, task: usize) -> Rank {
        let machines = self.means.problem.usable(task);
        machines.clone().map(|machine| self.of(task, machine)).sum::<Rank>() / machines.count() as Rank
    }
}

struct Peft {
    table: Outlooks,
    priorities: Priorities,
    placing: Placing,
}

impl Peft {
    fn predicted(&self, slot: Slot) -> Rank {
        self.table.means.of_ticks(slot.end) + self.table.of(slot.task, slot.machine)
    }

    fn rank(&self, task: usize) -> String {
        self.table.means.show(self.priorities.keys[task])
    }
}

impl Scheduler for Peft {
    fn decide(&self, state: &State) -> Decision {
        least(state.offers(self.priorities.next(state), self.placing), |&slot| self.predicted(slot)).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let slot = self.decide(state).slot;
        let means = &self.table.means;
        let sum = |slot: Slot| {
            format!(
                "{} + {}",
                state.problem.show(slot.end),
                means.show(self.table.of(slot.task, slot.machine))
            )
        };
        let choice =
            Choice::new(state, slot, self.placing).by(Heading::defined("Finish + OCT", OUTLOOK), |slot| {
                (
                    self.predicted(slot),
                    Figure { working: Some(sum(slot)), ..Figure::new(means.show(self.predicted(slot))) },
                )
            });
        let phrases = [
            choice.task(),
            plain(self.rank(slot.task)),
            choice.machine(),
            plain(sum(slot)),
            strong(means.show(self.predicted(slot))),
        ];
        let sentence = say(
            "Of the ready tasks, {} has the highest mean OCT, {}. Its finish time plus its OCT is least on {}: {} = {}.",
            phrases,
        );
        self.priorities.with_rivals(state, choice.because(2, sentence), |task| self.rank(task))
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        Some(self)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "peft",
        name: "PEFT",
        family: LIST,
        idea: "Predict earliest finish time looks ahead at what the rest of the graph will need.",
        source: "Arabnejad and Barbosa 2014",
        addition: true,
        can: Abilities::RULE,
        complexity: LINEAR,
        pseudocode: &[
            "fill the optimistic cost table: a task’s OCT on a machine is its children’s largest need; a child needs transfer + run time + OCT, on the machine where that is least",
            "take the ready task of highest mean OCT",
            "  put it on the machine with the least finish time + OCT",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[INSERTION],
    },
    effort: Effort::OneTask,
    start: |problem, settings| {
        let table = quick::peft::outlooks(problem);
        let priorities =
            Priorities::new(problem, (0..problem.tasks()).map(|task| table.mean(task)).collect());
        Box::new(Peft { table, priorities, placing: placing(settings) })
    },
};

const OUTLOOK: &str = "The entry in the optimistic cost table. It is the least time that the tasks after this one would need, if every machine were free.";

impl Groundwork for Peft {
    fn steps(&self) -> usize {
        self.priorities.keys.len()
    }

    fn explain(&self, step: usize) -> (usize, Explanation) {
        let table = &self.table;
        let means = &self.table.means;
        let problem = &self.table.means.problem;
        let task = problem.dag.order[self.steps() - step];
        let machines = problem.usable(task).collect::<Vec<_>>();
        let children = problem.dag.children(task);
        let shown = &children[..children.len().min(6)];
        let (rows, caption) = window("What each child needs, on its best machine", machines.len(), 0);
        let rows = machines[rows].iter().map(|&machine| {
            let cells = shown.iter().map(|&child| Figure::new(means.show(table.through(child, machine))));
            let outlook = Figure::new(means.show(table.outlook(task, machine))).marked(Mark::Best);
            Candidate {
                heading: Heading::new(problem.machine_name(machine)),
                cells: cells.chain([outlook]).collect(),
            }
        });
        let columns = shown
            .iter()
            .map(|child| Heading::of_task(problem.name(child.task), child.task))
            .chain([Heading::defined("OCT", OUTLOOK)]);
        let outlooks: Vec<_> =
            machines.iter().take(7).map(|&machine| means.show(table.of(task, machine))).collect();
        let mean = if outlooks.len() <= 6 {
            format!("({}) ÷ {} = ", outlooks.join(" + "), outlooks.len())
        } else {
            String::new()
        };
        let sentence = match children {
            [] => say(
                "{} has no child, so its OCT is {} on every machine.",
                [strong(problem.name(task)), strong(0)],
            ),
            _ => say(
                "On each machine, the OCT of {} is the largest of its children’s needs. Its mean OCT is {}{}.",
                [strong(problem.name(task)), plain(mean), strong(self.rank(task))],
            ),
        };
        let candidates =
            Candidates { caption, corner: "If it runs on", columns: columns.collect(), rows: rows.collect() };
        let mut explanation = Explanation::new(0, sentence, candidates);
        explanation.remarks.extend(table.one_need(task));
        (task, explanation)
    }

    fn figure(&self, step: usize) -> Option<Worked> {
        let means = &self.table.means;
        Some(Worked::new(
            "mean OCT",
            means.float(self.priorities.keys[means.problem.dag.order[self.steps() - step]]),
        ))
    }

    fn badges(&self, step: usize) -> Badges<'_> {
        let means = &self.table.means;
        let dag = &self.table.means.problem.dag;
        Box::new(move |task| dag.is_among_last(task, step).then(|| means.badge(self.priorities.keys[task])))
    }
}
