//! Several runs on one problem: their bounds, and where they first differ.

pub mod bounds;
pub mod report;
pub mod table;
#[cfg(any(test, feature = "web"))]
pub mod view;
pub mod waits;

use crate::base::explanation::{Explanation, Sentence, plain, say};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::lab::{MOST_REPLAYED, Run};
use std::sync::Arc;

/// Returns the same result with a step for each task, so that steps can be compared.
pub fn by_task(run: Arc<dyn Run>) -> Arc<dyn Run> {
    run.schedule().and_then(|schedule| schedule.by_task()).unwrap_or(run)
}

/// This is where runs first act differently.
pub struct Parting {
    /// Only simulations part at a time.
    pub time: Option<f64>,
    /// Each run has its step there, counted from 1, if it takes one.
    pub steps: Vec<Option<usize>>,
}

impl Parting {
    /// Schedules go step by step. Policies decide at moments of their own, so they go by the clock.
    pub fn of(runs: &[Arc<dyn Run>]) -> Option<Self> {
        let mut decisions: Vec<_> = runs.iter().map(|run| run.decisions().zip(1..).peekable()).collect();
        loop {
            let time = decisions.iter_mut().filter_map(|own| own.peek()?.0.time).reduce(f64::min);
            // For each run, these are the steps that it takes at this point, each with what it did.
            let mut taken = vec![Vec::<(usize, String)>::new(); runs.len()];
            for (own, taken) in decisions.iter_mut().zip(&mut taken) {
                while let Some((deed, step)) =
                    own.next_if(|(deed, _)| deed.time == time && (time.is_some() || taken.is_empty()))
                {
                    // Later decisions of a simulation are not replayed, so nothing is known from here on.
                    if time.is_some() && step == MOST_REPLAYED {
                        return None;
                    }
                    taken.push((step, deed.what));
                }
            }
            taken.iter().flatten().next()?;
            if let Some(steps) = first_unlike(&taken) {
                return Some(Self { time, steps });
            }
        }
    }

    /// Names the place, as "step 3" or "time 2.36".
    pub fn place(&self) -> String {
        self.time
            .map_or_else(|| format!("step {}", self.step()), |time| format!("time {}", significant(time, 4)))
    }

    pub fn step(&self) -> usize {
        self.steps.iter().flatten().copied().max().unwrap_or(0)
    }

    /// Says what each run does there. Where two open with the same sentence, the difference lies in what follows it.
    pub fn reasons(&self, runs: &[Arc<dyn Run>]) -> Vec<Sentence> {
        let idle = if self.time.is_some() { "It moves nothing." } else { "It makes no such decision." };
        let explanations: Vec<_> =
            runs.iter().zip(&self.steps).map(|(run, &step)| run.explain(step?)).collect();
        let reason = |own: &Option<Explanation>| {
            let mut sentence = own.as_ref().map_or_else(|| say(idle, []), |why| why.sentence.clone());
            for further in own.iter().flat_map(|own| telling_apart(own, &explanations)) {
                sentence.0.extend([plain(" ")].into_iter().chain(further.0.clone()));
            }
            sentence.0.splice(..0, self.time.map(|_| plain(format!("At {}: ", self.place()))));
            sentence
        };
        explanations.iter().map(reason).collect()
    }
}

/// Returns each run's step at the first deed that not all of them share, or `None` if they do the same.
fn first_unlike(taken: &[Vec<(usize, String)>]) -> Option<Vec<Option<usize>>> {
    let deeds = |own: &[(usize, String)]| own.iter().map(|(_, deed)| deed.as_str()).collect::<String>();
    if taken.iter().all(|own| deeds(own) == deeds(&taken[0])) {
        return None;
    }
    let acts: Vec<Vec<_>> =
        taken.iter().map(|own| own.iter().filter(|(_, deed)| !deed.is_empty()).collect()).collect();
    let deed = |run: usize, at: usize| acts[run].get(at).map(|(_, deed)| deed);
    let shared = (0..).take_while(|&at| (0..acts.len()).all(|run| deed(run, at) == deed(0, at))).count();
    // A run that moves nothing more may still have a last decision that says why.
    let idle =
        |own: &[(usize, String)]| own.last().filter(|(_, deed)| deed.is_empty()).map(|(step, _)| *step);
    Some(acts.iter().zip(taken).map(|(acts, own)| acts.get(shared).map(|act| act.0).or(idle(own))).collect())
}

/// Returns those of its ties and remarks that another explanation with the same sentence lacks.
fn telling_apart<'a>(
    own: &'a Explanation,
    all: &'a [Option<Explanation>],
) -> impl Iterator<Item = &'a Sentence> {
    let further = |why: &'a Explanation| why.ties.iter().chain(&why.remarks);
    let alike = move || all.iter().flatten().filter(move |other| other.sentence == own.sentence);
    further(own).filter(move |&sentence| alike().any(|other| further(other).all(|theirs| theirs != sentence)))
}

/// Says whether they end with every task in the same place, whatever the order of their steps.
pub fn end_alike(runs: &[Arc<dyn Run>]) -> bool {
    let mut all: Vec<_> = runs.iter().map(|run| run.placements()).collect();
    all.iter_mut().for_each(|own| own.order_by(|at| (at.task, at.start, at.machine)));
    all.iter().all(|own| !own.is_empty() && *own == all[0])
}
