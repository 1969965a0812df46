//! Explains a choice of machine for one task: when its data is in on each, which gap it gets, and when it ends.

use super::method::Decision;
use super::problem::GraphProblem;
use super::ranks::Rank;
use super::state::{Placing, State};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, MOST_ROWS, Mark, Phrase, Sentence, listed, plain,
    say, strong,
};
use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::machines::reasoned::Reasoned;

pub struct Choice<'a> {
    state: &'a State,
    pub slot: Slot,
    /// Each with its cost, and how that is shown if it is not the end.
    offers: Vec<(Decision, Rank, Option<Figure>)>,
    heading: Option<Heading>,
    /// Says why the chosen machine beat those as good. `None` where the cost played no part.
    tie_rule: Option<&'static str>,
}

impl<'a> Choice<'a> {
    pub fn new(state: &'a State, slot: Slot, placing: Placing) -> Self {
        Self::among(state, slot, state.offers(slot.task, placing).map(Decision::from))
    }

    pub fn among(state: &'a State, slot: Slot, offers: impl Iterator<Item = Decision>) -> Self {
        let offers =
            offers.map(|offer| (offer.slot.end.into(), offer)).map(|(cost, offer)| (offer, cost, None));
        Self {
            state,
            slot,
            offers: offers.collect(),
            heading: None,
            tie_rule: Some("comes first in the table"),
        }
    }

    /// Where something other than the end decides.
    pub fn by(mut self, heading: Heading, cost: impl Fn(Slot) -> (Rank, Figure)) -> Self {
        for offer in &mut self.offers {
            let (cost, figure) = cost(offer.0.slot);
            (offer.1, offer.2) = (cost, Some(figure));
        }
        Self { heading: Some(heading), ..self }
    }

    pub fn tie_rule(self, tie_rule: Option<&'static str>) -> Self {
        Self { tie_rule, ..self }
    }

    pub fn task(&self) -> Phrase {
        strong(self.state.problem.name(self.slot.task))
    }

    pub fn machine(&self) -> Phrase {
        strong(self.state.problem.machine_name(self.slot.machine))
    }

    pub fn end(&self) -> Phrase {
        strong(self.state.problem.show(self.slot.end))
    }

    /// The usual reason.
    pub fn soonest(self, line: usize, noun: &str, priority: String) -> Reasoned {
        let phrases = [self.task(), plain(noun), plain(priority), self.machine(), self.end()];
        self.because(
            line,
            say(
                "Of the ready tasks, {} has the highest {}, {}. It finishes soonest on {}, at time {}.",
                phrases,
            ),
        )
    }

    pub fn because(mut self, line: usize, sentence: Sentence) -> Reasoned {
        let problem = &self.state.problem;
        let slot = self.slot;
        let chosen = self.offers.iter().find(|offer| offer.0.slot == slot);
        let (cost, copies) = chosen.map_or((0, Vec::new()), |offer| (offer.1, offer.0.copies.clone()));
        let others = || self.offers.iter().filter(|offer| offer.0.slot != slot);
        let ghosts = others().map(|offer| offer.0.slot).collect();
        let as_good: Vec<_> = others()
            .filter(|offer| offer.1 == cost && self.tie_rule.is_some())
            .map(|offer| offer.0.slot.machine)
            .collect();
        let tied: Vec<_> = as_good.iter().map(|&machine| problem.machine_name(machine)).collect();
        let tie = self.tie_rule.filter(|_| !tied.is_empty()).map(|rule| {
            say(
                "{} would be as good, but {} {}.",
                [plain(listed(&tied)), plain(problem.machine_name(slot.machine)), plain(rule)],
            )
        });
        let mut explanation = Explanation::new(line, sentence, self.table(cost));
        explanation.ties.extend(tie);
        explanation.remarks.extend(why_then(self.state, slot, &copies));
        Reasoned { as_good, ..Reasoned::new(slot, ghosts, explanation) }
    }

    fn table(&mut self, cost: Rank) -> Candidates {
        let state = self.state;
        let problem = &self.state.problem;
        let chosen = self.slot;
        let count = self.offers.len();
        let mut caption = format!("{} on each machine, before the step", problem.name(chosen.task));
        if count > MOST_ROWS {
            self.offers.order_by(|offer| (offer.0.slot != chosen, offer.1));
            caption += &format!(" (the best {MOST_ROWS} of {count})");
        }
        let has_copies = self.offers.iter().any(|offer| !offer.0.copies.is_empty());
        let rows =
            self.offers.drain(..).take(MOST_ROWS).map(|(Decision { copies, slot }, its_cost, score)| {
                let sum = |a, b| Some(format!("{} + {}", problem.show(a), problem.show(b)));
                let data_in = state.last_delivery(slot.task, slot.machine, &copies).map_or(
                    Figure::new("0"),
                    |(at, from)| Figure {
                        working: sum(from.end, at - from.end).filter(|_| at > from.end),
                        ..Figure::new(problem.show(at))
                    },
                );
                let timeline = &state.timelines[slot.machine];
                let idle = match timeline
                    .gap(slot.start, slot.end - slot.start)
                    .filter(|_| slot.start < timeline.free)
                {
                    Some(gap) => format!("{} to {}", problem.show(gap.from), problem.show(gap.to)),
                    None => format!("from {}", problem.show(timeline.free)),
                };
                let copied: Vec<_> = copies.iter().map(|copy| problem.name(copy.task)).collect();
                let copied = has_copies
                    .then(|| Figure::new(if copied.is_empty() { "–".into() } else { listed(&copied) }));
                let end = Figure {
                    working: sum(slot.start, slot.end - slot.start),
                    ..Figure::new(problem.show(slot.end))
                };
                let mut cells: Vec<_> =
                    copied.into_iter().chain([data_in, Figure::new(idle), end]).chain(score).collect();
                if let Some(last) = cells
                    .last_mut()
                    .filter(|_| slot == chosen || (its_cost == cost && self.tie_rule.is_some()))
                {
                    last.mark = if slot == chosen { Mark::Winner } else { Mark::Tie };
                }
                Candidate { heading: Heading::new(problem.machine_name(slot.machine)), cells }
            });
        let rows = rows.collect();
        let columns = has_copies.then(|| Heading::new("Copies")).into_iter().chain([
            Heading::defined(
                "Data arrives",
                "When the last parent’s data gets here: that parent’s end, plus the transfer. A parent on the same machine needs no transfer.",
            ),
            Heading::defined("Machine idle", "The stretch of idle time that the task would use."),
            Heading::defined(
                "Finish",
                "The task’s start plus its run time. It starts once its data has arrived and the machine is idle.",
            ),
        ]);
        Candidates { caption, corner: "Machine", columns: columns.chain(self.heading.take()).collect(), rows }
    }
}

/// It reads as "T1 → T2 → T9". The middle of a long path is left out.
pub fn path_in_words(problem: &GraphProblem, path: &[usize]) -> String {
    const AT_EACH_END: usize = 4;
    let joined =
        |tasks: &[usize]| tasks.iter().map(|&task| problem.name(task)).collect::<Vec<_>>().join(" → ");
    if path.len() <= 2 * AT_EACH_END {
        return joined(path);
    }
    format!("{} → … → {}", joined(&path[..AT_EACH_END]), joined(&path[path.len() - AT_EACH_END..]))
}

/// What is special about the slot's start, if anything.
pub fn why_then(state: &State, slot: Slot, copies: &[Slot]) -> Option<Sentence> {
    let problem = &state.problem;
    let timeline = &state.timelines[slot.machine];
    if !copies.is_empty() {
        let names: Vec<_> = copies.iter().map(|copy| problem.name(copy.task)).collect();
        let run = |copy: &Slot| {
            format!(
                "{} from time {} to {}",
                problem.name(copy.task),
                problem.show(copy.start),
                problem.show(copy.end)
            )
        };
        let runs: Vec<_> = copies.iter().map(run).collect();
        return Some(say(
            "Running {} again there is quicker than waiting for the data. The machine runs {}.",
            [strong(listed(&names)), plain(listed(&runs))],
        ));
    }
    if let Some(gap) = timeline.gap(slot.start, slot.end - slot.start).filter(|_| slot.start < timeline.free)
    {
        return Some(say(
            "It fits into the idle gap from time {} to time {}.",
            [gap.from, gap.to].map(|time| plain(problem.show(time))),
        ));
    }
    let (at, from) = state
        .last_delivery(slot.task, slot.machine, &[])
        .filter(|&(at, from)| at == slot.start && at > from.end)?;
    let phrases =
        [plain(problem.show(at)), plain(problem.name(from.task)), plain(problem.machine_name(from.machine))];
    Some(match state.placed[from.task] == Some(from) {
        true => say("It waits until time {} for the data of {} from {}.", phrases),
        false => say("It waits until time {} for the data of the copy of {} on {}.", phrases),
    })
}
