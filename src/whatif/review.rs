//! The review of a schedule: the best makespan still possible after each step, and the steps at which it rises.

use std::sync::Arc;

use serde::Serialize;

use super::completion::{Range, narrow};
use super::constraints::Constraints;
use super::forcing::{Forced, Original};
use super::slots_of;
use crate::base::explanation::{Sentence, listed, plain, say, strong};
use crate::base::message::{Result, refuse};
use crate::base::slot::{Slot, makespan};
use crate::base::time::Ticks;
use crate::lab::bound::{Bound, Model};
use crate::lab::steering::Steering;
use crate::lab::timetable::Booking;
use crate::lab::{Problem, Run};

/// The searches of one review may read so many numbers, which is a few seconds' work. It is counted and not
/// timed, so that a link shows the same review on every computer.
pub const EFFORT: usize = 300_000_000;
/// Checking one candidate for the best move may take this share of that.
const CHECKS: usize = 300;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Review {
    /// The first stands for the start, before any step.
    pub steps: Vec<ReviewedStep>,
    pub verdict: Sentence,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReviewedStep {
    /// This is the name of the task that the step placed.
    pub task: Option<String>,
    pub at_least: f64,
    pub at_most: f64,
    /// It reads as "32", or as "30 to 32".
    pub text: String,
    pub mistake: Option<Mistake>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    /// It reads as "11", or as "at least 11".
    pub cost: String,
    pub sentence: Sentence,
    /// This is set where the algorithm can go on from the better move that the sentence names.
    pub better: Option<Forced>,
    /// Without a proof of what was possible before the step, a better move may not be the best.
    pub is_best: bool,
}

pub struct Reviewer {
    constraints: Constraints,
    /// No schedule ends sooner.
    floor: Ticks,
    effort: usize,
}

impl Reviewer {
    /// The error says why the problem cannot be reviewed.
    pub fn new(problem: &Problem, bounds: &[Bound], effort: usize) -> Result<Self> {
        let constraints = Constraints::of(problem)?;
        let floors = bounds.iter().filter(|bound| bound.model == Model::Unbroken);
        let floor = floors.map(|bound| constraints.scale.count(bound.time)).max().unwrap_or(0);
        Ok(Self { constraints, floor, effort })
    }

    /// `run` is the original, or that with some steps forced.
    pub fn of_run(&self, run: &Arc<dyn Run>, original: &Original) -> Result<Review> {
        Ok(self.review(&self.steps_of_run(run)?, Some(original)))
    }

    pub fn of_schedule(&self, slots: &[Slot]) -> Result<Review> {
        Ok(self.review(&self.steps_of_schedule(slots)?, None))
    }

    /// Says, without any search, whether the run would be reviewed and not refused.
    pub fn takes_run(problem: &Problem, run: &Arc<dyn Run>) -> bool {
        Self::new(problem, &[], 0).is_ok_and(|reviewer| reviewer.steps_of_run(run).is_ok())
    }

    /// Says the same of a schedule that was built by hand.
    pub fn takes_schedule(problem: &Problem, slots: &[Slot]) -> bool {
        Self::new(problem, &[], 0).is_ok_and(|reviewer| reviewer.steps_of_schedule(slots).is_ok())
    }

    fn steps_of_run(&self, run: &Arc<dyn Run>) -> Result<Vec<Slot>> {
        let about = run.about();
        if about.can.is_search {
            refuse!("{} searches among whole schedules, so it has no steps to review.", about.name);
        }
        let is_step = |(index, booking): (usize, &Booking)| booking.step == index + 1;
        let has_steps = run.schedule().map(|schedule| schedule.timetable()).is_some_and(|timetable| {
            timetable.ticks_per_unit == self.constraints.scale.per_unit().into()
                && timetable.bookings.iter().enumerate().all(is_step)
        });
        match self.on_spots(&slots_of(&**run)).filter(|_| has_steps && about.can.model == Model::Unbroken) {
            Some(slots) => Ok(slots),
            None => refuse!(
                "The review is for an algorithm that places one whole task at each step, and {} does not.",
                about.name
            ),
        }
    }

    /// A schedule that was built by hand has no steps, so its tasks are taken in the order of their starts.
    fn steps_of_schedule(&self, slots: &[Slot]) -> Result<Vec<Slot>> {
        if slots.len() < self.constraints.tasks.len() {
            refuse!("Place every task first.");
        }
        let Some(mut slots) = self.on_spots(slots) else {
            refuse!(
                "The review’s exact search weighs only aligned blocks, and your schedule uses another subcube."
            )
        };
        slots.sort_by_key(|slot| (slot.start, slot.end, self.constraints.turn(slot.task)));
        Ok(slots)
    }

    fn on_spots(&self, slots: &[Slot]) -> Option<Vec<Slot>> {
        (slots.len() == self.constraints.tasks.len()).then_some(())?;
        slots.iter().map(|&slot| self.constraints.on_spot(slot)).collect()
    }

    /// It works from the last step back, since each answer is then a good start for the next search.
    fn ranges(&self, slots: &[Slot]) -> Vec<Range> {
        let mut ranges = Vec::new();
        let mut witness = slots.to_vec();
        let mut left = self.effort;
        for step in (0..=slots.len()).rev() {
            let allowed = left / 3;
            let mut effort = allowed;
            let known = Range { at_least: self.floor, ..Range::up_to(witness) };
            let range = narrow(&self.constraints, &slots[..step], known, &mut effort);
            left -= allowed - effort;
            witness = range.witness.clone();
            ranges.push(range);
        }
        ranges.reverse();
        for step in 1..ranges.len() {
            ranges[step].at_least = ranges[step].at_least.max(ranges[step - 1].at_least);
        }
        ranges
    }

    fn review(&self, slots: &[Slot], original: Option<&Original>) -> Review {
        let scale = self.constraints.scale;
        let ranges = self.ranges(slots);
        let reviewed = |(step, range): (usize, &Range)| {
            let before = step.checked_sub(1);
            ReviewedStep {
                task: before.map(|index| self.constraints.tasks[slots[index].task].name.clone()),
                at_least: scale.float(range.at_least),
                at_most: scale.float(range.at_most),
                text: match range.is_proved() {
                    true => scale.show(range.at_most),
                    false => format!("{} to {}", scale.at_least(range.at_least), scale.show(range.at_most)),
                },
                mistake: before
                    .filter(|&index| range.at_least > ranges[index].at_most)
                    .map(|index| self.mistake(&slots[..step], &ranges[index], range, original)),
            }
        };
        let steps: Vec<_> = ranges.iter().enumerate().map(reviewed).collect();
        Review { verdict: verdict(&steps, ranges.iter().all(Range::is_proved)), steps }
    }

    /// The mistake is the last of `slots`.
    fn mistake(&self, slots: &[Slot], before: &Range, after: &Range, original: Option<&Original>) -> Mistake {
        let scale = self.constraints.scale;
        let step = slots.len();
        let made = slots[step - 1];
        let kept = &slots[..step - 1];
        let task = |slot: Slot| self.constraints.tasks[slot.task].name.clone();
        let place = |slot: Slot| self.constraints.spot(slot).name.clone();
        let playable = original.and_then(|original| self.playable_move(original, kept, made, before));
        let others = before.witness.iter().filter(|slot| !kept.contains(slot));
        let first = others.min_by_key(|slot| (slot.start, slot.end, self.constraints.turn(slot.task)));
        let better = playable.or(first.copied()).unwrap_or(made);
        let rise = after.at_least - before.at_most;
        let cost = match before.is_proved() && after.is_proved() {
            true => scale.show(rise),
            false => format!("at least {}", scale.at_least(rise)),
        };
        let sentence = say(
            "{} It puts {} on {} at time {}. After that, no schedule can end before time {}. With {} on {} at time {} instead, a makespan of {} is still possible.",
            [
                strong(format!("Step {step} adds {cost} to the makespan.")),
                strong(task(made)),
                strong(place(made)),
                plain(scale.show(made.start)),
                strong(scale.at_least(after.at_least)),
                strong(task(better)),
                strong(place(better)),
                plain(scale.show(better.start)),
                strong(scale.show(before.at_most)),
            ],
        );
        Mistake {
            cost,
            sentence,
            better: playable.map(|slot| Forced { step, task: task(slot), place: place(slot) }),
            is_best: before.is_proved(),
        }
    }

    fn steered(&self, original: &Original, slots: &[Slot]) -> Option<Box<dyn Steering>> {
        let mut steering = original.steering().ok()?;
        for &slot in slots {
            steering.make(Slot { machine: self.constraints.spot(slot).rows.start, ..slot });
        }
        Some(steering)
    }

    /// Returns the whole schedule that the algorithm makes of these first slots.
    fn played_out(&self, original: &Original, mut slots: Vec<Slot>) -> Option<Vec<Slot>> {
        let mut steering = self.steered(original, &slots)?;
        while slots.len() < self.constraints.tasks.len() {
            let slot = steering.own_move().ok()?;
            steering.make(slot);
            slots.push(self.constraints.on_spot(slot)?);
        }
        Some(slots)
    }

    /// Of the moves that lose nothing, this is the one after which the algorithm itself does best. The candidates
    /// are the same task in another place, and each ready task in the place that the witness gives it.
    fn playable_move(&self, original: &Original, kept: &[Slot], made: Slot, before: &Range) -> Option<Slot> {
        let steering = self.steered(original, kept)?;
        let offers =
            (0..self.constraints.tasks.len()).flat_map(|task| steering.offers(task).unwrap_or_default());
        let is_candidate = |offer: &Slot| {
            let is_witnessed = |slot: &Slot| slot.task == offer.task && slot.machine == offer.machine;
            *offer != made && (offer.task == made.task || before.witness.iter().any(is_witnessed))
        };
        let candidates = offers.filter_map(|offer| self.constraints.on_spot(offer)).filter(is_candidate);
        let mut outcomes: Vec<_> =
            candidates.filter_map(|slot| self.played_out(original, [kept, &[slot]].concat())).collect();
        let step = kept.len();
        outcomes.sort_by_key(|slots| (makespan(slots), slots[step].task != made.task));
        let loses_nothing = |slots: &Vec<Slot>| {
            if makespan(slots) <= before.at_most || before.witness.contains(&slots[step]) {
                return true;
            }
            let known = Range { at_least: before.at_least, ..Range::up_to(slots.clone()) };
            narrow(&self.constraints, &slots[..=step], known, &mut (self.effort / CHECKS)).at_most
                <= before.at_most
        };
        outcomes.into_iter().find(loses_nothing).map(|slots| slots[step])
    }
}

fn verdict(steps: &[ReviewedStep], is_proved: bool) -> Sentence {
    let mistakes = steps.iter().enumerate().filter(|(_, step)| step.mistake.is_some());
    let numbers: Vec<_> = mistakes.map(|(step, _)| step.to_string()).collect();
    let named = strong(listed(&numbers.iter().map(String::as_str).collect::<Vec<_>>()));
    let mut sentence = match numbers.len() {
        0 if is_proved => return say("No step is a mistake, so the schedule is optimal.", []),
        0 => say("No step is proved to be a mistake.", []),
        1 => say("Step {} is a mistake.", [named]),
        _ => say("Steps {} are mistakes.", [named]),
    };
    sentence.0.push(plain(match is_proved {
        true => " The other steps cost nothing.",
        false => " The exact search could not finish, so some values are ranges.",
    }));
    sentence
}
