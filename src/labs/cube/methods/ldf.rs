//! Largest dimension first (Zhu 1990, chapter II).

pub use super::quick::ldf::{Blocks, in_order};
use super::{LOWEST_ADDRESS, ZHU};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, plain, say, window,
};
use crate::base::fraction::Fraction;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::{Method, Moment, Replay};
#[cfg(test)]
use crate::labs::cube::problem::Problem;
use crate::labs::cube::schedule::{Fine, Piece};
use crate::labs::cube::subcube::Subcube;

/// Each job, largest first, takes the lowest of the blocks that are free soonest. [`in_order`] is the tuned form.
#[cfg(test)]
pub fn plain_rule(problem: &Problem, largest_first: &[usize]) -> Vec<Piece> {
    let mut free = vec![0; problem.processors() as usize];
    let place = |&job: &usize| {
        let (size, time) = (problem.jobs[job].size(), problem.jobs[job].time);
        let blocks = free.chunks_mut(size as usize).zip(0..);
        let (block, number) = blocks.min_by_key(|(block, _)| block[0]).expect("the job fits the cube");
        let start = block[0];
        block.fill(start + time);
        Piece { job, subcube: Subcube::block(number * size, size), start, end: start + time }
    };
    largest_first.iter().map(place).collect()
}

const SENTENCE: &str = "{} is the largest job left, and the subcube free soonest is {}: it ends at {} = {}.";

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "ldf",
        name: "LDF",
        family: Model::Unbroken.name(),
        idea: "Largest dimension first: big jobs never have to wait for scattered small ones.",
        source: ZHU,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "sort by dimension, largest first",
            "for each job, in that order",
            "  take the subcube free soonest",
        ],
        ties: LOWEST_ADDRESS,
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(in_order(problem, &problem.largest_first))),
    show: |replay, step| show(replay, step, SENTENCE),
    list_rule: Some(SENTENCE),
    worst_case: Some(|m| Fraction::from(2) - Fraction::new(1, 1 << m)),
};

/// The template takes the job, its subcube, the sum and the end.
pub(super) fn show(replay: &Replay, step: usize, template: &'static str) -> Moment {
    let (problem, moment) = (replay.problem, replay.first_jobs(step));
    let Some((&piece, earlier)) = moment.schedule.pieces.split_last() else { return moment };
    let mut blocks = Blocks::new(problem);
    for before in earlier {
        blocks.place(problem, before.job, 0);
    }
    let (explanation, ghosts) = explain(replay, &blocks, piece, template);
    Moment { explanation: Some(explanation), ghosts, ..moment }
}

/// With the other places that the job could have had.
pub fn explain(
    replay: &Replay,
    blocks: &Blocks,
    piece: Piece,
    template: &'static str,
) -> (Explanation, Vec<Piece>) {
    let problem = replay.problem;
    let (job, show) = (problem.jobs[piece.job], |ticks| problem.unit.show(ticks));
    let sum = |start| format!("{} + {}", show(start), show(job.time));
    let (shown, caption) = window("Before this step: the processors, soonest free first", blocks.0.len(), 0);
    let stretches: Vec<_> =
        blocks.0.iter().take(shown.len()).map(|(&(free, first), &end)| (free, first..end)).collect();
    let row = |(index, (free, processors)): (usize, &(Fine, std::ops::Range<u32>))| {
        let mark = if index == 0 {
            Mark::Winner
        } else if *free == piece.start {
            Mark::Tie
        } else {
            Mark::Plain
        };
        let finish = Figure { working: Some(sum(*free)), ..Figure::new(show(free + job.time)) };
        Candidate {
            heading: Heading::new(&replay.notation.range(processors.clone())),
            cells: vec![Figure::new(show(*free)).marked(mark), finish],
        }
    };
    let columns =
        vec![Heading::new("Free at"), Heading::new(&format!("{} would end at", problem.name(piece.job)))];
    let table = Candidates {
        caption,
        corner: "Processors",
        columns,
        rows: stretches.iter().enumerate().map(row).collect(),
    };
    let phrases = [
        replay.job(piece.job),
        replay.subcube(piece.subcube),
        plain(sum(piece.start)),
        replay.time(piece.end),
    ];
    let mut explanation = Explanation::new(2, say(template, phrases), table);

    let as_soon: u32 =
        blocks.0.range(..(piece.start + 1, 0)).map(|(&(_, first), end)| (end - first) / job.size()).sum();
    explanation.ties.extend(tie(replay, piece, as_soon));
    let ghost = |(start, processors): &(Fine, std::ops::Range<u32>)| Piece {
        subcube: Subcube::block(processors.start, job.size()),
        start: *start,
        end: start + job.time,
        ..piece
    };
    (explanation, stretches[1..].iter().map(ghost).collect())
}

fn tie(replay: &Replay, piece: Piece, as_soon: u32) -> Option<Sentence> {
    let phrases =
        [plain(as_soon), plain(replay.time(piece.start).text), plain(replay.subcube(piece.subcube).text)];
    (as_soon > 1)
        .then(|| say("{} subcubes of its size are free at {}, and {} has the lowest address.", phrases))
}
