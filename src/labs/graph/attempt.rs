//! A student's own ranks, and then their own placing by them.

use super::ranks::Ranks;
use crate::base::decimal;
use crate::base::explanation::{plain, say, strong};
use crate::base::message::Result;
use crate::base::slot::Slot;
use crate::lab::attempt::Attempt;
use crate::lab::question::{Question, number, rounding, rounding_slack};
use crate::machines::rules::attempt::RuleAttempt;
use crate::machines::state::usable;

/// Ranks this close, as a share of their size, are equal.
const EQUAL: f64 = 1e-11;

/// A rank as the student has it. They may go on from the digits that they typed, or from more.
#[derive(Clone, Copy)]
struct OwnRank {
    typed: f64,
    /// What the typed digits stand for. A right rank is exact here, so that rounding breaks no tie.
    meant: f64,
    /// The least and the most that they may go on from.
    low: f64,
    high: f64,
}

pub struct RankedAttempt {
    ranks: Ranks,
    /// By task.
    own: Vec<OwnRank>,
    answered: usize,
    has_slipped: bool,
    placing: RuleAttempt,
}

impl RankedAttempt {
    pub fn new(ranks: Ranks, placing: RuleAttempt) -> Self {
        let exactly = |rank| OwnRank { typed: rank, meant: rank, low: rank, high: rank };
        let own = ranks.values.iter().map(|&rank| exactly(ranks.means.float(rank))).collect();
        Self { ranks, own, answered: 0, has_slipped: false, placing }
    }

    fn next_ranked(&self) -> Option<usize> {
        (self.answered < self.own.len()).then(|| self.ranks.task_of(self.answered + 1))
    }

    /// The rank that a right answer stands for: the true one, or one that is built on the student's own.
    fn meant_by(&self, task: usize, typed: f64) -> Option<f64> {
        let built_on = |rank_of: &dyn Fn(usize) -> f64| self.ranks.built_on(task, rank_of);
        let truly = built_on(&|child| self.ranks.means.float(self.ranks.values[child]));
        let as_meant = built_on(&|child| self.own[child].meant);
        // Within their range, the children's ranks need no further allowance for rounding.
        let (low, _) = built_on(&|child| self.own[child].low);
        let (high, mut terms) = built_on(&|child| self.own[child].high);
        if let [_transfer, child, _time] = &mut terms[..] {
            *child = 0.0;
        }
        let as_carried = (typed.max(low).min(high), terms);
        [truly, as_meant, as_carried]
            .into_iter()
            .find(|(value, terms)| (typed - value).abs() <= rounding_slack(*value, terms))
            .map(|(value, _)| value)
    }

    fn answer_rank(&mut self, task: usize, typed: f64) -> bool {
        let right = self.meant_by(task, typed);
        let meant = right.unwrap_or(typed);
        self.has_slipped |= right.is_none();
        // After a slip, only the student knows the digits that they rounded away.
        let unseen = if self.has_slipped { rounding(typed) } else { 0.0 };
        self.own[task] =
            OwnRank { typed, meant, low: meant.min(typed - unseen), high: meant.max(typed + unseen) };
        self.answered += 1;
        right.is_some()
    }

    fn follows_own_ranks(&self, slot: Slot) -> bool {
        let world = &self.placing.world;
        let is_highest = |rank: fn(&OwnRank) -> f64| {
            let own = rank(&self.own[slot.task]);
            world.ready().into_iter().all(|other| rank(&self.own[other]) <= own + EQUAL * own.abs())
        };
        (is_highest(|rank| rank.meant) || is_highest(|rank| rank.typed))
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
        let Some(task) = self.next_ranked() else { return self.placing.question() };
        let phrases = [plain(self.ranks.noun()), strong(self.ranks.means.problem.name(task))];
        let prompt = say("What is the {} of {}? Round it to three digits.", phrases);
        number(prompt, "Your answer", self.own[task].meant, &[], Vec::new()).0
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        if let Some(task) = self.next_ranked() {
            return Ok(self.answer_rank(task, decimal::typed(answer[0].trim())?.to_float()));
        }
        let is_consistent = self.placing.read(answer)?.is_some_and(|slot| self.follows_own_ranks(slot));
        Ok(self.placing.answer(answer)? || is_consistent)
    }

    fn subjects(&self) -> Vec<u64> {
        (1..=self.own.len()).map(|step| self.ranks.task_of(step) as u64).collect()
    }
}
