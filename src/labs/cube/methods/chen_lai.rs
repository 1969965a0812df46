//! Chen and Lai's feasibility test, as Zhu 1990 states it in section 3.2. It accepts the same deadlines
//! as Zhu's, but may preempt n(n−1)/2 times.

use super::TABLE_ORDER;
use crate::base::explanation::{Sentence, plain, say, strong};
use crate::base::message::counted;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::deadline::{self, DEADLINE, Step, Turn};
use crate::labs::cube::method::{Method, Replay};
use crate::labs::cube::profile::Profile;
use crate::labs::cube::schedule::Piece;

/// On each stair, the job runs from when that one is free until the one before it was.
fn place(profile: &mut Profile, turn: Turn, pieces: &mut Vec<Piece>) {
    let first = pieces.len();
    let mut done = 0;
    while let (_, Some(left)) = profile.around(done + 1)
        && done < turn.time
    {
        let subcube = profile.take(left, turn.size);
        let start = profile.deadline - left;
        let time = left.min(turn.time) - done;
        profile.put(left - time, subcube);
        pieces.push(Piece { job: turn.job, subcube, start, end: start + time });
        done += time;
    }
    pieces[first..].reverse();
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "chen-lai",
        name: "Chen–Lai",
        family: Model::Preemptive.name(),
        idea: "This older test meets the same deadlines as Zhu’s, but with many more preemptions.",
        source: "Chen and Lai, as in Zhu 1990",
        addition: false,
        can: Abilities::within(Model::Preemptive),
        complexity: "O(jobs² × log jobs)",
        pseudocode: &[
            super::LARGEST_FIRST,
            "  if no stair has enough time left, fail",
            "  run it on the first stair, until it is done or the deadline comes",
            "  run the rest on the next stairs in turn; each piece must end when its piece on the stair before starts",
            super::STAIRS,
        ],
        ties: TABLE_ORDER,
        parameters: &[DEADLINE],
    },
    solve: Some(|problem, settings| deadline::solve(problem, settings, place)),
    show: |replay, step| deadline::show(replay, step, place, 1, |step| words(replay, step)),
    strategy: None,
    list_rule: None,
    worst_case: None,
};

fn words(replay: &Replay, step: &Step) -> (usize, Sentence) {
    let job = replay.job(step.turn.job);
    let time = strong(step.unit.show(step.turn.time));
    match step.pieces {
        [_, .., latest] => {
            let template = "{} has a run time of {}, but on the first stair, {}, the time left is only {}. So the rest runs earlier on the next stairs, with {}.";
            let phrases = [
                job,
                time,
                step.stair_under(replay, latest),
                plain(step.unit.show(latest.end - latest.start)),
                strong(counted(step.pieces.len() - 1, "preemption")),
            ];
            (3, say(template, phrases))
        }
        whole => {
            let template = "{} has a run time of {}. The first stair, {}, has room for all of it, on {}.";
            (
                2,
                say(
                    template,
                    [job, time, step.stair_under(replay, &whole[0]), replay.subcube(whole[0].subcube)],
                ),
            )
        }
    }
}
