//! A clause's choice among its candidates.

use std::cmp::Ordering;

use super::evaluator::{Evaluator, Halt, Outcome};
use super::mistake::Mistake;
use super::program::{Clause, Key, Node};
use super::value::Value;
use crate::base::message::Error;
use crate::base::slot::Slot;
use crate::machines::state::usable;

/// What is being chosen: a task, or a machine for this task.
#[derive(Clone, Copy)]
pub enum Choice {
    Task,
    MachineFor(usize),
}

/// The candidates that a clause weighed, in table order.
pub struct Field<'a> {
    pub keys: &'a [Key],
    pub candidates: Vec<usize>,
    /// How many there were before its condition, and how many met that.
    pub offered: usize,
    pub met: usize,
    /// A row of the keys' values for each candidate.
    values: Vec<Value>,
}

/// The first key on which two rows differ, and whether the first row then comes before the other.
pub fn parting(keys: &[Key], one: &[Value], other: &[Value]) -> Option<(usize, Ordering)> {
    (0..keys.len()).find_map(|at| match one[at].compare(other[at]) {
        Ordering::Equal => None,
        order => Some((at, if order == keys[at].wins { Ordering::Less } else { Ordering::Greater })),
    })
}

impl Field<'_> {
    pub fn row(&self, at: usize) -> &[Value] {
        &self.values[at * self.keys.len()..][..self.keys.len()]
    }

    pub fn parting(&self, one: usize, other: usize) -> Option<(usize, Ordering)> {
        parting(self.keys, self.row(one), self.row(other))
    }

    /// The winner's place among the candidates. Of equals it is the `favoured` one, or else the first.
    pub fn winner(&self, favoured: Option<usize>) -> usize {
        (1..self.candidates.len()).fold(0, |best, at| match self.parting(at, best) {
            Some((_, Ordering::Less)) => at,
            None if Some(self.candidates[at]) == favoured => at,
            _ => best,
        })
    }
}

impl<'a> Evaluator<'a> {
    pub fn clause(&self, choice: Choice) -> &'a Clause {
        if let Choice::Task = choice { &self.program.pick } else { &self.program.place }
    }

    #[inline]
    pub fn of_candidate(&mut self, node: &Node, choice: Choice, candidate: usize) -> Outcome {
        match choice {
            Choice::Task => self.value(node, candidate, 0, 1),
            Choice::MachineFor(task) => self.value(node, task, candidate, 2),
        }
    }

    pub fn weigh(&mut self, choice: Choice) -> Result<Field<'a>, Error> {
        let all = match choice {
            Choice::Task => self.ready().to_vec(),
            Choice::MachineFor(task) => usable(self.table, task).collect(),
        };
        self.weigh_among(choice, all)
    }

    pub fn weigh_among(&mut self, choice: Choice, all: Vec<usize>) -> Result<Field<'a>, Error> {
        let Clause { filter, keys, .. } = self.clause(choice);
        let offered = all.len();
        let mut meeting = Vec::new();
        for (filter, &candidate) in filter.iter().cycle().zip(&all) {
            let holds = self
                .of_candidate(&filter.node, choice, candidate)
                .map_err(|halt| self.blame(halt, choice, candidate))?;
            meeting.extend(holds.is_true().then_some(candidate));
        }
        let met = meeting.len();
        let candidates = if meeting.is_empty() { all } else { meeting };
        let mut values = Vec::with_capacity(candidates.len() * keys.len());
        let extreme =
            |key: &'a Key| self.as_row_extreme(&key.shown.node).filter(|_| matches!(choice, Choice::Task));
        let extremes: Vec<_> = keys.iter().map(extreme).collect();
        for &candidate in &candidates {
            for (key, extreme) in keys.iter().zip(&extremes) {
                let value = match *extreme {
                    Some(extreme) => self.row_extreme(extreme, candidate),
                    None => self.of_candidate(&key.shown.node, choice, candidate),
                };
                values.push(value.map_err(|halt| self.blame(halt, choice, candidate))?);
            }
        }
        Ok(Field { keys, candidates, offered, met, values })
    }

    pub fn slot(&self, task: usize, machine: usize) -> Slot {
        let start = self.world.start(task, machine, self.program.uses_gaps);
        Slot { task, machine, start, end: start + self.table.times(task)[machine] }
    }

    #[cold]
    fn blame(&self, halt: Halt, choice: Choice, candidate: usize) -> Error {
        let whom = match choice {
            Choice::Task => self.table.task_name(candidate).into(),
            Choice::MachineFor(task) => {
                format!("{} on {}", self.table.task_name(task), self.table.machine_name(candidate))
            }
        };
        let (span, cause) = match halt {
            Halt::Fault(fault) => *fault,
            Halt::LeftOut => (self.clause(choice).span, "this needs a time on a machine that cannot run the task".into()),
            Halt::TooDeep | Halt::TooLong => (
                self.clause(choice).span,
                "one decision takes too much work; nest fewer aggregates, or give a part a name so that it is worked out once".into(),
            ),
        };
        Mistake { span, advice: format!("for {whom} in round {}, {cause}", self.round) }
            .error(&self.program.text)
    }
}
