//! A student's own ranks, and then their own placing by them.

use super::ranks::Ranks;
use crate::base::decimal;
use crate::base::explanation::{plain, say, strong};
use crate::base::message::Result;
use crate::base::slot::Slot;
use crate::lab::attempt::Attempt;
use crate::lab::question::{Judge, Question, number};
use crate::machines::rules::attempt::RuleAttempt;
use crate::machines::state::usable;

pub struct RankedAttempt {
    ranks: Ranks,
    /// By task. A rank that was right stands here exactly, so that rounding breaks no tie.
    own: Vec<f64>,
    answered: usize,
    placing: RuleAttempt,
}

impl RankedAttempt {
    pub fn new(ranks: Ranks, placing: RuleAttempt) -> Self {
        let own = ranks.values.iter().map(|&rank| ranks.means.float(rank)).collect();
        Self { ranks, own, answered: 0, placing }
    }

    /// `rank_of` gives the ranks that it builds on.
    fn ask_rank(&self, task: usize, rank_of: &dyn Fn(usize) -> f64) -> (f64, (Question, Judge<'static>)) {
        let (value, terms) = self.ranks.built_on(task, rank_of);
        let phrases = [plain(self.ranks.noun()), strong(self.ranks.means.problem.name(task))];
        let prompt = say("What is the {} of {}? Round it to three digits.", phrases);
        (value, number(prompt, "Your answer", value, &terms, Vec::new()))
    }

    fn next_ranked(&self) -> Option<usize> {
        (self.answered < self.own.len()).then(|| self.ranks.task_of(self.answered + 1))
    }

    fn follows_own_ranks(&self, slot: Slot) -> bool {
        let world = &self.placing.world;
        world.ready().into_iter().all(|other| self.own[other] <= self.own[slot.task] + 1e-9)
            && usable(world.table(), slot.task)
                .all(|machine| self.placing.slot(slot.task, machine).end >= slot.end)
    }
}

impl Attempt for RankedAttempt {
    fn names(&self) -> Vec<String> {
        let name = |step| format!("Rank of {}", self.ranks.means.problem.name(self.ranks.task_of(step)));
        (1..=self.own.len()).map(name).chain(self.placing.names()).collect()
    }

    fn question(&self) -> Question {
        match self.next_ranked() {
            Some(task) => self.ask_rank(task, &|other| self.own[other]).1.0,
            None => self.placing.question(),
        }
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let Some(task) = self.next_ranked() else {
            let is_consistent = self.placing.read(answer)?.is_some_and(|slot| self.follows_own_ranks(slot));
            return Ok(self.placing.answer(answer)? || is_consistent);
        };
        let truly = |other: usize| self.ranks.means.float(self.ranks.values[other]);
        let mut right = None;
        for (value, (_, judge)) in
            [self.ask_rank(task, &|other| self.own[other]), self.ask_rank(task, &truly)]
        {
            right = judge(answer)?.is_right.then_some(value).or(right);
        }
        self.own[task] = right.unwrap_or(decimal::typed(&answer[0])?.to_float());
        self.answered += 1;
        Ok(right.is_some())
    }
}
