//! Largest dimension first (Zhu 1990, chapter II).
//!
//! Sort the jobs by dimension, largest first. Then give each job in turn the subcube that is free soonest.
//! Every earlier job was at least as large, so the processors of an aligned block always become free together.
//! That is why LDF never leaves a gap: no processor is idle while a job is still to be placed.

pub use super::quick::ldf::{Blocks, note_end};
use super::{LOWEST_ADDRESS, ZHU};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, plain, say, window,
};
use crate::base::fraction::Fraction;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::{Method, Moment, Record, Replay};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::schedule::{Fine, Piece};
use crate::labs::cube::subcube::Subcube;

fn solve(problem: &CubeProblem) -> Record {
    in_order(problem, &problem.largest_first)
}

/// Each job takes the subcube that is free soonest. The dimensions must never rise along `order`.
pub fn in_order(problem: &CubeProblem, order: &[usize]) -> Record {
    let mut blocks = Blocks::new(problem);
    let mut pieces = Vec::new();
    for &job in order {
        let (start, subcube) = blocks.free_soonest(problem.jobs[job].size(), 0);
        let end = start + problem.jobs[job].time;
        blocks.occupy(subcube, start, end);
        pieces.push(Piece { job, subcube, start, end });
    }
    Record::of_jobs(problem, pieces)
}

const SENTENCE: &str = "{} has the largest dimension of the jobs left. The subcube {} is free soonest, so the job ends there at time {} = {}.";

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "ldf",
        name: "LDF",
        family: Model::Unbroken.name(),
        idea: "The job with the largest dimension goes first, so a large job never waits for scattered small ones.",
        source: ZHU,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            "sort the jobs by dimension, largest first",
            "for each job, in that order",
            "  give it the subcube of consecutive addresses that is free soonest",
        ],
        ties: LOWEST_ADDRESS,
        parameters: &[],
    },
    solve: Some(|problem, _| Ok(solve(problem))),
    show: |replay, step| show(replay, step, SENTENCE),
    strategy: None,
    list_rule: Some(SENTENCE),
    worst_case: Some(|m| Fraction::from(2) - Fraction::new(1, 1 << m)),
};

/// The template takes the job, its subcube, the sum and the end.
pub(super) fn show(replay: &Replay, step: usize, template: &'static str) -> Moment {
    let problem = replay.problem;
    let moment = replay.first_jobs(step);
    let Some((&piece, earlier)) = moment.schedule.pieces.split_last() else { return moment };
    let blocks = match replay.changes.if_any().is_some() {
        true => Blocks::after(problem, earlier, piece.subcube.size()),
        false => Blocks::left_by(problem, earlier),
    };
    let explanation = explain(replay, &blocks, piece, template);
    Moment { explanation: Some(explanation), ghosts: other_places(&blocks, piece), ..moment }
}

/// Lists other places that the job could have had: the first block of each stretch that the table shows.
pub fn other_places(blocks: &Blocks, piece: Piece) -> Vec<Piece> {
    let (shown, _) = window("", blocks.0.len(), 0);
    let place = |&(start, first): &(Fine, u32)| Piece {
        subcube: Subcube::block(first, piece.subcube.size()),
        start,
        end: start + piece.end - piece.start,
        ..piece
    };
    blocks.0.keys().take(shown.len()).map(place).filter(|&other| other != piece).collect()
}

pub fn explain(replay: &Replay, blocks: &Blocks, piece: Piece, template: &'static str) -> Explanation {
    let problem = replay.problem;
    let job = problem.jobs[piece.job];
    let show = |ticks| problem.unit.show(ticks);
    let sum = |start| format!("{} + {}", show(start), show(job.time));
    let (shown, caption) = window("The processors become free in this order", blocks.0.len(), 0);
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
        let place = problem.binary().subcube(Subcube::block(processors.start, job.size()));
        Candidate {
            heading: Heading {
                place: Some(place),
                ..Heading::new(&replay.notation.range(processors.clone()))
            },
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
    explanation
}

fn tie(replay: &Replay, piece: Piece, as_soon: u32) -> Option<Sentence> {
    let phrases =
        [plain(as_soon), plain(replay.time(piece.start).text), plain(replay.subcube(piece.subcube).text)];
    (as_soon > 1)
        .then(|| say("{} subcubes of its size are free at time {}, and {} has the lowest address.", phrases))
}
