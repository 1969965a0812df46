//! One step of a strategy, in words: what it tried, why the job waited, and what Buddy split or merged.

use std::ops::Range;

use super::fragmentation::{Fragmentation, Stall, stalls};
use super::method::{Moment, Replay};
use super::problem::CubeProblem;
use super::schedule::{Fine, Piece};
use super::strategy::{Strategy, Structure};
use super::subcube::Subcube;
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Phrase, Sentence, plain, say, window,
};
use crate::base::message::counted;

/// A job may wait through thousands of stalls. So many of them are searched for a subcube that was missed.
const MOST_EXAMINED: usize = 20;

pub fn show(replay: &Replay, step: usize, strategy: &Strategy) -> Moment {
    let moment = replay.first_jobs(step);
    let Some((&piece, earlier)) = moment.schedule.pieces.split_last() else { return moment };
    let stalls = stalls(replay.problem, &moment.schedule.pieces, replay.changes);
    let own = &stalls[stalls.partition_point(|stall| stall.piece < earlier.len())..];
    let turn = earlier.last().map_or(0, |before| before.start);
    let present = earlier.iter().filter(|other| other.end > turn).copied().collect();
    let step = Step { replay, strategy, piece, turn, present };
    let stall = step.most_telling(own);
    let explanation = step.explain(stall, own);
    let instant = stall.map(|(stall, _)| stall.time.start);
    Moment { explanation: Some(explanation), instant, stalls: joined(&stalls), ..moment }
}

/// Lists the stretches of time with fragmentation.
pub fn bands(replay: &Replay, pieces: &[Piece]) -> Vec<Range<Fine>> {
    joined(&stalls(replay.problem, pieces, replay.changes))
}

fn joined(stalls: &[Stall]) -> Vec<Range<Fine>> {
    let mut bands: Vec<_> = stalls.iter().map(|stall| stall.time.clone()).collect();
    bands.dedup_by(|next, before| {
        let touches = before.end == next.start;
        if touches {
            before.end = next.end;
        }
        touches
    });
    bands
}

/// Gives the largest aligned block around this one that is free. All of Buddy's merges have led to it.
pub fn free_block_around(problem: &CubeProblem, block: Subcube, running: &[Piece]) -> Subcube {
    let taken = || running.iter().map(|piece| piece.subcube).chain(problem.faulty());
    let around = (block.dimension()..=problem.dimension).map(|dimension| block.within_block(dimension));
    around.take_while(|&larger| !taken().any(|other| other.meets(larger))).last().unwrap_or(block)
}

struct Step<'a> {
    replay: &'a Replay<'a>,
    strategy: &'a Strategy,
    piece: Piece,
    /// The job before it in the queue started at this time.
    turn: Fine,
    /// These jobs were running then.
    present: Vec<Piece>,
}

impl Step<'_> {
    fn running_at(&self, time: Fine) -> Vec<Piece> {
        self.present.iter().filter(|other| other.end > time).copied().collect()
    }

    fn time(&self, ticks: Fine) -> Phrase {
        plain(self.replay.problem.unit.show(ticks))
    }

    fn name(&self, subcube: Subcube) -> Phrase {
        plain(self.replay.notation.subcube(subcube))
    }

    /// A pattern of nothing but stars is hard to read, so the whole cube is called that.
    fn block(&self, block: Subcube) -> Phrase {
        match block.dimension() == self.replay.problem.dimension {
            true => plain("the whole cube"),
            false => plain(format!("the block {}", self.name(block).text)),
        }
    }

    /// A subcube that the strategy missed says more about the strategy than scattered processors do.
    fn most_telling<'s>(&self, stalls: &'s [Stall]) -> Option<(&'s Stall, Fragmentation)> {
        let examined = stalls.iter().take(MOST_EXAMINED).map(|stall| {
            let running = self.running_at(stall.time.start);
            (stall, Fragmentation::among(self.replay.problem, &running, self.piece.subcube.dimension()))
        });
        examined.min_by_key(|(_, kind)| kind.missed().is_none())
    }

    fn explain(&self, stall: Option<(&Stall, Fragmentation)>, stalls: &[Stall]) -> Explanation {
        let (line, sentence) =
            stall.map_or_else(|| self.unstalled(), |(stall, kind)| (1, self.stalled(stall, kind)));
        let mut explanation =
            Explanation::new(line, sentence, self.table(stall.map(|(stall, _)| stall.time.start)));
        if let Some((_, kind)) = stall {
            let blind_spot = self.strategy.blind_spot.filter(|_| kind.missed().is_some());
            explanation.remarks.extend(blind_spot.map(|words| say(words, [])));
            let lost: Fine = stalls.iter().map(|stall| stall.time.end - stall.time.start).sum();
            let unit = if lost == self.replay.problem.unit.0 { "unit" } else { "units" };
            explanation.remarks.push(say(
                "The job then starts on {}. Fragmentation has cost it {} time {}.",
                [self.name(self.piece.subcube), self.time(lost), plain(unit)],
            ));
        }
        if self.strategy.structure == Some(Structure::Tree) {
            explanation.remarks.extend(self.merge());
            // After a stall the pictures show that instant, and not the split.
            explanation.remarks.extend(self.split().filter(|_| stall.is_none()));
        }
        explanation
    }

    fn needs(&self) -> Phrase {
        plain(counted(self.piece.subcube.size() as usize, "processor"))
    }

    fn unstalled(&self) -> (usize, Sentence) {
        let arrival = self.replay.problem.jobs[self.piece.job].release;
        let job = self.replay.job(self.piece.job);
        let start = self.replay.time(self.piece.start);
        let subcube = self.replay.subcube(self.piece.subcube);
        let strategy = plain(self.strategy.name);
        if self.piece.start == arrival {
            let template = "{} arrives at time {} and needs {}. It starts at once on {}, the first free subcube that {} tries.";
            (2, say(template, [job, start, self.needs(), subcube, strategy]))
        } else if self.piece.start == self.turn {
            let template = "{} arrives at time {} and waits behind earlier jobs until time {}. Then it starts on {}, the first free subcube that {} tries.";
            (0, say(template, [job, self.time(arrival), start, subcube, strategy]))
        } else {
            let turn = self.turn.max(arrival);
            let problem = self.replay.problem;
            let busy: u32 = self.running_at(turn).iter().map(|other| other.subcube.size()).sum();
            let idle = problem.processors() - busy - problem.faulty().count() as u32;
            let template = "{} needs {}. Its turn comes at time {}, but the cube has {} then. It waits until time {}, and then starts on {}.";
            let idle = match idle {
                0 => plain("no idle processor"),
                _ => plain(format!("only {}", counted(idle as usize, "idle processor"))),
            };
            (1, say(template, [job, self.needs(), self.time(turn), idle, start, subcube]))
        }
    }

    fn stalled(&self, stall: &Stall, kind: Fragmentation) -> Sentence {
        let job = self.replay.job(self.piece.job);
        let then = self.time(stall.time.start);
        let start = self.replay.time(self.piece.start);
        let strategy = plain(self.strategy.name);
        match kind {
            Fragmentation::NotRecognised(free) => say(
                "{} needs {}, and the subcube {} is free at time {}. {} cannot give it, so the job waits until time {}.",
                [job, self.needs(), self.replay.subcube(free), then, strategy, start],
            ),
            Fragmentation::Scattered => say(
                "{} needs {}, and {} processors are idle at time {}. They are scattered and form no subcube of that size, so the job waits until time {}.",
                [job, self.needs(), plain(stall.idle), then, start],
            ),
            Fragmentation::Unexamined => say(
                "{} needs {}, and {} processors are idle at time {}. {} finds no subcube of that size among them, so the job waits until time {}.",
                [job, self.needs(), plain(stall.idle), then, strategy, start],
            ),
        }
    }

    /// Tells of the last job that ended since the step before, if its block has merged.
    fn merge(&self) -> Option<Sentence> {
        let ended = self
            .present
            .iter()
            .filter(|other| other.end <= self.piece.start)
            .max_by_key(|other| other.end)
            // A subcube that the user gave may be no block, and then it has no buddy.
            .filter(|other| other.subcube.is_aligned())?;
        let merged =
            free_block_around(self.replay.problem, ended.subcube, &self.running_at(self.piece.start));
        let phrases = [
            plain(self.replay.problem.name(ended.job)),
            self.time(ended.end),
            self.name(ended.subcube),
            self.block(merged),
        ];
        let template = "{} ends at time {}. Its block {} merges with its buddy, the other half of the same larger block. So {} is free.";
        (merged != ended.subcube).then(|| say(template, phrases))
    }

    fn split(&self) -> Option<Sentence> {
        let own = self.piece.subcube;
        let block = free_block_around(self.replay.problem, own, &self.running_at(self.piece.start));
        let times = match block.dimension() - own.dimension() {
            0 => return None,
            1 => "once".into(),
            2 => "twice".into(),
            count => format!("{count} times"),
        };
        Some(say("Buddy splits {} in half {} to get {}.", [self.block(block), plain(times), self.name(own)]))
    }

    /// It has a column for the start, and before that one for the stall that the sentence tells of.
    fn table(&self, stalled_at: Option<Fine>) -> Candidates {
        let problem = self.replay.problem;
        let dimension = self.piece.subcube.dimension();
        let candidates = || (self.strategy.candidates)(problem.dimension, dimension);
        let chosen = candidates().take_while(|&subcube| subcube != self.piece.subcube).count();
        let caption =
            format!("{} tries these subcubes of dimension {dimension}, in this order", self.strategy.name);
        let (shown, caption) = window(&caption, candidates().count(), chosen);
        let times: Vec<Fine> = stalled_at.into_iter().chain([self.piece.start]).collect();
        let outcome = |index: usize, subcube: Subcube, time: Fine| {
            let holder = self.present.iter().find(|other| other.end > time && other.subcube.meets(subcube));
            match (problem.fault_in(subcube), holder) {
                _ if time == self.piece.start && index == chosen => {
                    Figure::new("It is free.").marked(Mark::Winner)
                }
                _ if time == self.piece.start && index > chosen => Figure::new("It is not tried."),
                (Some(faulty), _) => Figure::new(format!("{} is faulty.", self.name(faulty).text)),
                (None, Some(holder)) => Figure::new(format!("{} is in the way.", problem.name(holder.job))),
                (None, None) => Figure::new("It is free."),
            }
        };
        let rows =
            candidates().enumerate().skip(shown.start).take(shown.len()).map(|(index, subcube)| Candidate {
                heading: Heading {
                    place: problem.fault_in(subcube).is_none().then(|| problem.binary().subcube(subcube)),
                    ..Heading::new(&self.name(subcube).text)
                },
                cells: times.iter().map(|&time| outcome(index, subcube, time)).collect(),
            });
        let columns = times.iter().map(|&time| Heading::new(&format!("At time {}", self.time(time).text)));
        Candidates { caption, corner: "Subcube", columns: columns.collect(), rows: rows.collect() }
    }
}
