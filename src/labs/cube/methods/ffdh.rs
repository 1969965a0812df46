//! First fit by decreasing height (Zhu 1990, section 2.2), where a job's height is its time.
//!
//! Packed hard to the left, as the thesis has it, jobs would straddle subcubes. Taking the lowest free
//! aligned block instead gives the same levels.

use std::cmp::Reverse;

use super::quick::ffdh::Levels;
use super::{LOWEST_ADDRESS, ZHU};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, plain, say, strong, window,
};
use crate::base::message::counted;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::method::{Method, Moment, Record, Replay};
use crate::labs::cube::problem::CubeProblem;
#[cfg(test)]
use crate::labs::cube::{schedule::Piece, subcube::Subcube};

fn longest_first(problem: &CubeProblem) -> Vec<usize> {
    let mut order: Vec<usize> = (0..problem.jobs.len()).collect();
    order.sort_by_key(|&job| Reverse(problem.jobs[job].time));
    order
}

/// Each job takes the lowest free block of the first level with one, or opens a level. [`Levels`] is the tuned form.
#[cfg(test)]
pub fn plain_rule(problem: &CubeProblem) -> Vec<Piece> {
    let mut pieces = Vec::<Piece>::new();
    let mut floors = vec![0];
    for job in longest_first(problem) {
        let size = problem.jobs[job].size();
        let time = problem.jobs[job].time;
        let blocks = (0..problem.processors() / size).map(|number| Subcube::block(number * size, size));
        let mut places = floors.iter().flat_map(|&floor| blocks.clone().map(move |block| (floor, block)));
        let meet = |a: Subcube, b: Subcube| a.contains(b.base) || b.contains(a.base);
        let (start, subcube) = places
            .find(|&(floor, block)| {
                !pieces.iter().any(|piece| piece.start == floor && meet(piece.subcube, block))
            })
            .expect("the top level is empty");
        if floors.last() == Some(&start) {
            floors.push(start + time);
        }
        pieces.push(Piece { job, subcube, start, end: start + time });
    }
    pieces
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "ffdh",
        name: "FFDH",
        family: Model::Unbroken.name(),
        idea: "First fit by decreasing height packs the jobs into levels. The jobs of a level start together, when the level before has ended.",
        source: ZHU,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(jobs × (log jobs + dimension))",
        pseudocode: &[
            "for each job, longest first",
            "  if a level has a free subcube of consecutive addresses for it",
            "    put it in the earliest such level, on the lowest such subcube",
            "  otherwise open a new level, as long as this job",
        ],
        ties: LOWEST_ADDRESS,
        parameters: &[],
    },
    solve: Some(|problem, _| {
        let order = longest_first(problem);
        let mut levels = Levels::new(problem);
        Ok(Record::of_jobs(problem, order.into_iter().map(|job| levels.place(problem, job)).collect()))
    }),
    show,
    strategy: None,
    list_rule: None,
    worst_case: Some(|_| 2.into()),
};

fn show(replay: &Replay, step: usize) -> Moment {
    let problem = replay.problem;
    let moment = replay.first_jobs(step);
    let Some((&piece, earlier)) = moment.schedule.pieces.split_last() else { return moment };
    let mut levels = Levels::new(problem);
    for before in earlier {
        levels.place(problem, before.job);
    }
    let levels = levels.levels;
    let size = piece.subcube.size();
    let chosen = levels.partition_point(|level| level.start < piece.start);
    let job = replay.job(piece.job);
    let time = plain(problem.unit.show(piece.end - piece.start));
    let number = strong(chosen + 1);
    let (line, sentence) = if chosen < levels.len() {
        let template = "{} is the longest job left, with a run time of {}. Level {} is the first level with room for it. The lowest free subcube of its size there is {}.";
        (2, say(template, [job, time, number, replay.subcube(piece.subcube)]))
    } else {
        let template = "{} is the longest job left, with a run time of {}. No level has a free subcube of {}, so it opens level {} at time {}, on {}.";
        (
            3,
            say(
                template,
                [
                    job,
                    time,
                    plain(counted(size as usize, "processor")),
                    number,
                    replay.time(piece.start),
                    replay.subcube(piece.subcube),
                ],
            ),
        )
    };
    let (shown, caption) = window("These are the levels before this step", levels.len(), chosen);
    let rows = shown.map(|index| {
        let level = &levels[index];
        let mark = if index == chosen {
            Mark::Winner
        } else if level.largest_free() < size {
            Mark::Out
        } else {
            Mark::Plain
        };
        let room = level.free.last().map_or("none".into(), |&block| replay.notation.subcube(block));
        let cells = [level.start, level.end].map(|time| Figure::new(problem.unit.show(time)));
        Candidate {
            heading: Heading::new(&(index + 1).to_string()),
            cells: cells.into_iter().chain([Figure::new(room).marked(mark)]).collect(),
        }
    });
    let columns = ["From", "To", "Largest free subcube"].map(Heading::new).into();
    let explanation = Explanation::new(
        line,
        sentence,
        Candidates { caption, corner: "Level", columns, rows: rows.collect() },
    );
    let opened = (chosen == levels.len()).then_some(piece.start);
    Moment {
        levels: levels.iter().map(|level| level.start).chain(opened).collect(),
        explanation: Some(explanation),
        ..moment
    }
}
