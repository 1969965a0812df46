//! A student's own way through a heuristic for independent tasks.

use std::ptr;
use std::sync::Arc;

use super::classics::round_robin;
use super::heuristics::kpb;
use super::run::BagRun;
use super::typed::Seen;
use super::{LAB, objectives};
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::base::slot::{Slot, makespan};
use crate::lab::Run as _;
use crate::lab::attempt::{Attempt, Edition};
use crate::lab::metric::{Metric, Quantity};
use crate::lab::question::Question;
use crate::machines::rules::attempt::{Aim, RuleAttempt};
use crate::machines::state::{State, usable};

/// The heuristic's typed rule judges, but two heuristics allow moves that their rules cannot express.
pub struct HeuristicAttempt {
    run: Arc<BagRun>,
    by_rule: RuleAttempt,
    has_slipped: bool,
}

impl HeuristicAttempt {
    pub fn new(run: Arc<BagRun>, settings: &Settings, edition: Edition) -> Option<Self> {
        let world = Seen { problem: run.problem.clone(), state: State::after(&run.problem, &[]) };
        let mut by_rule = RuleAttempt::new(&LAB, run.about(), settings, Box::new(world))?;
        if edition != Edition::First
            && let Some(term) = run.objective()
        {
            let problem = run.problem.clone();
            let of = move |slots: &[Slot]| {
                let metrics = objectives::metrics(&problem, slots, makespan(slots));
                Quantity::of(term).among(&metrics).and_then(Metric::value).unwrap_or(0.0)
            };
            by_rule.aim = Some(Aim { term, of: Box::new(of) });
        }
        Some(Self { run, by_rule, has_slipped: false })
    }

    fn is_also_right(&self, slot: Slot) -> bool {
        let about = self.run.about();
        let is_in_turn = self.by_rule.world.ready().first() == Some(&slot.task);
        is_in_turn
            && (ptr::eq(about, &kpb::HEURISTIC.about) && self.wins_on_some_shortlist(slot)
                || ptr::eq(about, &round_robin::CLASSIC.about) && self.has_slipped && self.deals_on(slot))
    }

    /// Equally fast machines tie for the last places on KPB's shortlist.
    fn wins_on_some_shortlist(&self, slot: Slot) -> bool {
        let problem = &self.run.problem;
        let offers = usable(problem, slot.task).map(|machine| self.by_rule.slot(slot.task, machine));
        let mut offers: Vec<_> = offers.collect();
        // The shortlist that suits it best has it first among its equals, and then those that end latest.
        offers.sort_by_key(|offer| (offer.end - offer.start, offer.machine != slot.machine, -offer.end));
        offers.truncate(kpb::shortlist_size(problem, &self.run.settings));
        offers.contains(&slot) && offers.iter().all(|offer| offer.end >= slot.end)
    }

    /// After a slip, the turn may as well pass on from the machine that got the last task.
    fn deals_on(&self, slot: Slot) -> bool {
        let problem = &self.run.problem;
        let turn = self.by_rule.made.last().map_or(0, |last| last.machine + 1);
        usable(problem, slot.task).min_by_key(|&machine| (machine < turn, machine)) == Some(slot.machine)
    }
}

impl Attempt for HeuristicAttempt {
    fn names(&self) -> Vec<String> {
        self.by_rule.names()
    }

    fn question(&self) -> Question {
        self.by_rule.question()
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let is_also_right = self.by_rule.read(answer)?.is_some_and(|slot| self.is_also_right(slot));
        let is_right = self.by_rule.answer(answer)? || is_also_right;
        self.has_slipped |= !is_right;
        Ok(is_right)
    }
}
