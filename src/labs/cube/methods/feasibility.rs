//! Zhu's feasibility test (Zhu 1990, chapter III): can every job end by the deadline, with preemption?

use super::{TABLE_ORDER, ZHU};
use crate::base::explanation::{Sentence, plain, say, strong};
use crate::base::fraction::Fraction;
use crate::base::parameter::{Parameter, Range, Settings};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::deadline::{self, Attempt, DEADLINE, Placer, Step, Turn};
use crate::labs::cube::method::{Method, Replay, Verdict};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::profile::Profile;
use crate::labs::cube::schedule::{Fine, Piece};

pub fn place(profile: &mut Profile, turn: Turn, pieces: &mut Vec<Piece>) {
    match profile.around(turn.time) {
        // R3: the shorter stair is filled to the deadline, and the rest runs earlier on the longer one.
        (Some(shorter), Some(longer)) if longer > turn.time => {
            let later = run_on(profile, shorter, turn, shorter);
            pieces.extend([run_on(profile, longer, turn, turn.time - shorter), later]);
        }
        // R1 or R2.
        (_, Some(left)) => pieces.push(run_on(profile, left, turn, turn.time)),
        (_, None) => unreachable!("R0 is tested before placing"),
    }
}

/// Runs the job for `time` at the start of the stair with `left` to go.
fn run_on(profile: &mut Profile, left: Fine, turn: Turn, time: Fine) -> Piece {
    let subcube = profile.take(left, turn.size);
    let start = profile.deadline - left;
    profile.put(left - time, subcube);
    Piece { job: turn.job, subcube, start, end: start + time }
}

/// The rule in the proof of Theorem 3.5.3, which saves a preemption. It stands in for R3 only.
fn place_keeping_last_whole(profile: &mut Profile, turn: Turn, pieces: &mut Vec<Piece>) {
    match (profile.around(turn.time), profile.most_left()) {
        ((Some(_), Some(longer)), Some(last)) if turn.is_last && longer > turn.time => {
            // No job follows, so the block need not become a stair.
            let start = profile.deadline - last;
            pieces.push(Piece {
                job: turn.job,
                subcube: profile.take(last, turn.size),
                start,
                end: start + turn.time,
            });
        }
        _ => place(profile, turn, pieces),
    }
}

/// The deadline is the least feasible one just when every job fits and some R2 used the then-last stair.
pub fn test(problem: &CubeProblem, deadline: Fraction) -> Verdict {
    let mut attempt = Attempt::new(problem, deadline);
    let mut verdict = Verdict::Feasible;
    while let Some(turn) = attempt.turn(problem) {
        if !attempt.fits(turn) {
            return Verdict::Infeasible;
        }
        if attempt.profile.most_left() == Some(turn.time) {
            verdict = Verdict::Found;
        }
        place(&mut attempt.profile, turn, &mut attempt.schedule.pieces);
        attempt.schedule.pieces.clear();
        attempt.placed += 1;
    }
    verdict
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "feasibility",
        name: "Feasibility",
        family: Model::Preemptive.name(),
        idea: "It tests whether every job can end by a deadline, which you can drag on the chart.",
        source: ZHU,
        addition: false,
        can: Abilities::within(Model::Preemptive),
        complexity: "O(jobs × log jobs)",
        pseudocode: &[
            super::LARGEST_FIRST,
            "  R0: if no stair has enough time left, fail",
            "  R1: if the first stair has more than enough, run it there",
            "  R2: if a stair has exactly enough, fill that stair",
            "  R3: otherwise fill the last stair that is too short, and run the rest on the next stair",
            super::STAIRS,
        ],
        ties: TABLE_ORDER,
        parameters: &[
            DEADLINE,
            Parameter {
                name: "last-job",
                label: "Keep the last job whole",
                default: "off",
                range: Range::Choice { options: &["off", "on"] },
            },
        ],
    },
    solve: Some(|problem, settings| deadline::solve(problem, settings, placer(settings))),
    show: |replay, step| deadline::show(replay, step, placer(replay.settings), 1, |step| words(replay, step)),
    strategy: None,
    list_rule: None,
    worst_case: None,
};

fn placer(settings: &Settings) -> Placer {
    if settings.choice("last-job") == "on" { place_keeping_last_whole } else { place }
}

fn words(replay: &Replay, step: &Step) -> (usize, Sentence) {
    let show = |ticks| plain(step.unit.show(ticks));
    let first = &step.pieces[0];
    let job = replay.job(step.turn.job);
    let time = strong(step.unit.show(step.turn.time));
    let stair = step.stair_under(replay, first);
    let left = step.profile.deadline - first.start;
    let on = replay.subcube(first.subcube);
    match step.pieces {
        [_, later] => {
            let template = "{} has a run time of {}. The time left is only {} on the stair {}, and {} on the stair {}. So rule {} fills {} up to the deadline, and runs the other {} on {}.";
            let phrases = [
                job,
                time,
                show(later.end - later.start),
                step.stair_under(replay, later),
                show(left),
                stair,
                strong("R3"),
                replay.subcube(later.subcube),
                strong(step.unit.show(first.end - first.start)),
                on,
            ];
            (4, say(template, phrases))
        }
        _ if left == step.turn.time => {
            let template = "{} has a run time of {}, which is exactly the time left on the stair {}. So rule {} fills {} up to the deadline.";
            (3, say(template, [job, time, stair, strong("R2"), on]))
        }
        _ if step.stair_of(first) == 1 => {
            let template = "{} has a run time of {}. The first stair, {}, has more time left than that: {}. So rule {} runs the whole job on {}.";
            (2, say(template, [job, time, stair, show(left), strong("R1"), on]))
        }
        _ => {
            let template = "{} is the last job, so it is not split. It runs whole on the last stair, on {}.";
            (4, say(template, [job, on]))
        }
    }
}
