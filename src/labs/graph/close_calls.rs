//! A student's own way through a method whose typed rule settles a tie out of sight, and so would charge for it.

use std::ptr;

use super::methods::{cpop, p_tsa};
use super::ranks::{Kind, Means, Ranks};
use super::run::GraphRun;
use crate::base::message::Result;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::attempt::Attempt;
use crate::lab::question::{Question, rounded};
use crate::machines::problem::possible;
use crate::machines::rules::attempt::RuleAttempt;
use crate::machines::state::usable;

/// Of equally long critical paths, only so many are tried.
const MOST_PATHS: usize = 256;

/// One way to settle the ties. The ready task of the highest priority goes next.
struct Reading {
    /// By task.
    priorities: Vec<(i128, f64)>,
    /// The tasks that must go to one machine, and that machine. The others go where they finish soonest.
    pinned: Option<(Vec<usize>, usize)>,
}

pub struct CloseCallAttempt {
    by_rule: RuleAttempt,
    readings: Vec<Reading>,
}

impl CloseCallAttempt {
    pub fn new(run: &GraphRun, by_rule: RuleAttempt) -> Self {
        let readings = if ptr::eq(run.about, &cpop::METHOD.about) {
            on_each_critical_path(Means::new(&run.problem))
        } else if ptr::eq(run.about, &p_tsa::METHOD.about) {
            with_rounded_priorities(&Means::new(&run.problem))
        } else {
            Vec::new()
        };
        Self { by_rule, readings }
    }
}

impl Reading {
    fn allows(&self, state: &RuleAttempt, slot: Slot) -> bool {
        let is_next =
            state.world.ready().iter().all(|&other| self.priorities[other] <= self.priorities[slot.task]);
        let is_in_place = match &self.pinned {
            Some((path, machine)) if path.contains(&slot.task) => slot.machine == *machine,
            _ => usable(state.world.table(), slot.task)
                .all(|machine| state.slot(slot.task, machine).end >= slot.end),
        };
        is_next && is_in_place
    }
}

fn critical_paths(up: &Ranks) -> Vec<Vec<usize>> {
    let dag = &up.means.problem.dag;
    let means = &up.means;
    let entries = dag.levels().next().unwrap_or_default().iter();
    let longest = entries.filter(|&&task| Some(&up.values[task]) == up.values.iter().max());
    let mut unfinished: Vec<_> = longest.map(|&task| (task, vec![task])).collect();
    let mut paths = Vec::new();
    while let Some((last, path)) = unfinished.pop().filter(|_| paths.len() < MOST_PATHS) {
        for child in dag.children(last) {
            if means.time[last] + means.transfer(child.edge) + up.values[child.task] == up.values[last] {
                unfinished.push((child.task, [&path[..], &[child.task]].concat()));
            }
        }
        if dag.children(last).is_empty() {
            paths.push(path);
        }
    }
    paths
}

fn on_each_critical_path(means: Means) -> Vec<Reading> {
    let problem = means.problem.clone();
    let [up, down] = [Kind::Upward, Kind::Downward].map(|kind| Ranks::new(means.clone(), kind));
    let priorities: Vec<_> = up.values.iter().zip(&down.values).map(|(up, down)| (up + down, 0.0)).collect();
    let mut readings = Vec::new();
    for path in critical_paths(&up) {
        let total = |machine| -> Option<Ticks> {
            path.iter().map(|&task| Some(problem.time(task, machine)).filter(|&time| possible(time))).sum()
        };
        let least = (0..problem.machines()).filter_map(total).min();
        for machine in (0..problem.machines()).filter(|&machine| least.is_some() && total(machine) == least) {
            readings.push(Reading { priorities: priorities.clone(), pinned: Some((path.clone(), machine)) });
        }
    }
    readings
}

/// Priorities that differ may be equal in three digits, or even swap where their terms are rounded too.
fn with_rounded_priorities(means: &Means) -> Vec<Reading> {
    let with_terms_to = |digits| {
        let priority = |task: usize| {
            let [children, out, into, time] = p_tsa::terms(means, task).map(|term| rounded(term, digits));
            (-(means.problem.dag.depth[task] as i128), rounded(children / (out * into * time), 3))
        };
        Reading { priorities: (0..means.time.len()).map(priority).collect(), pinned: None }
    };
    [3, 15].map(with_terms_to).into()
}

impl Attempt for CloseCallAttempt {
    fn names(&self) -> Vec<String> {
        self.by_rule.names()
    }

    fn question(&self) -> Question {
        self.by_rule.question()
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let slot = self.by_rule.read(answer)?;
        let is_allowed = |reading: &Reading| slot.is_some_and(|slot| reading.allows(&self.by_rule, slot));
        let is_close_call = self.readings.iter().any(is_allowed);
        Ok(self.by_rule.answer(answer)? || is_close_call)
    }
}
