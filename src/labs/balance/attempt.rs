//! A policy's decisions as homework. Each comes with the queues as they stand, so none depends on an earlier answer.
//!
//! Hand-ins are marked against the decisions that are chosen here, so an edition's choice must never change.

use std::cell::OnceCell;
use std::sync::Arc;

use super::questions::{chosen, of_decision, varied_decisions};
use super::run::BalanceRun;
use super::story::{Answer, Credits};
use crate::base::message::Result;
use crate::lab::attempt::{Attempt, DECISIONS, Edition, numbered};
use crate::lab::question::{Judge, Question};

/// Only so many of a run's first decisions are looked at.
const CONSIDERED: usize = 300;

pub struct DecisionAttempt {
    run: Arc<BalanceRun>,
    edition: Edition,
    steps: Vec<usize>,
    answered: usize,
}

/// What matters of a decision in choosing which to ask about.
struct Decision {
    step: usize,
    chosen: Vec<Answer>,
    credits: Credits,
    /// A question that comes sooner than so many steps after it would show what it did.
    gap: usize,
    is_any_answer_right: bool,
}

impl Decision {
    fn at(run: &BalanceRun, step: usize) -> Option<Self> {
        let story = run.at_decision(step).story?;
        let chosen = chosen(&story);
        let is_right =
            |host| [&chosen, &story.also_right].iter().any(|answers| answers.contains(&Some(host)));
        let hosts = run.setup.problem.hosts.len();
        let is_any_answer_right = (0..hosts).all(is_right);
        let gap = if story.dispatched_to.is_some() { hosts + 1 } else { 2 };
        Some(Self { step, chosen, credits: story.credits, gap, is_any_answer_right })
    }

    fn varies_from(&self, last: Option<&Self>) -> bool {
        let is_alike = |last: &Self| {
            last.credits == self.credits && (last.chosen == self.chosen || self.credits != Credits::Unused)
        };
        !self.is_any_answer_right && !last.is_some_and(is_alike)
    }
}

/// Decisions of which none gives another away. They also differ from one to the next, if the run has enough such.
fn independent_decisions(run: &BalanceRun) -> Vec<usize> {
    let replayed: Vec<_> =
        (0..run.record.course.decisions.min(CONSIDERED)).map(|_| OnceCell::new()).collect();
    let choose = |must_vary: bool| {
        let mut asked: Vec<&Decision> = Vec::new();
        let mut has_new_credits = true;
        let all = replayed
            .iter()
            .zip(1..)
            .filter_map(|(own, step)| own.get_or_init(|| Decision::at(run, step)).as_ref());
        for decision in all {
            has_new_credits |= decision.credits == Credits::Granted;
            let last = asked.last().copied();
            let is_apart = last.is_none_or(|last| decision.step >= last.step + last.gap)
                && (has_new_credits || decision.credits != Credits::Spent);
            if is_apart && (!must_vary || decision.varies_from(last)) {
                asked.push(decision);
                has_new_credits = false;
            }
            if asked.len() == DECISIONS {
                break;
            }
        }
        asked.iter().map(|decision| decision.step).collect::<Vec<_>>()
    };
    Some(choose(true)).filter(|steps| steps.len() == DECISIONS).unwrap_or_else(|| choose(false))
}

impl DecisionAttempt {
    pub fn new(run: Arc<BalanceRun>, edition: Edition) -> Self {
        let steps = match edition {
            Edition::First => varied_decisions(&run).iter().map(|stop| stop.step).take(DECISIONS).collect(),
            Edition::Second => independent_decisions(&run),
        };
        Self { run, edition, steps, answered: 0 }
    }

    fn ask(&self) -> (Question, Judge<'_>) {
        of_decision(&self.run, self.steps[self.answered], self.edition).expect("every decision has a story")
    }
}

impl Attempt for DecisionAttempt {
    fn names(&self) -> Vec<String> {
        numbered("Decision", self.steps.len()).collect()
    }

    fn question(&self) -> Question {
        self.ask().0
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let is_right = self.ask().1(answer)?.is_right;
        self.answered += 1;
        Ok(is_right)
    }

    /// Each decision's number, and the queues that it left.
    fn subjects(&self) -> Vec<u64> {
        let subject = |&step: &usize| [vec![step], self.run.at_decision(step).world.queues()].concat();
        self.steps.iter().flat_map(subject).map(|number| number as u64).collect()
    }
}
