//! What the algorithms that work to a deadline share: trying the jobs in turn, and showing the stairs.

use std::ops::Range;

use super::method::{Moment, Record, Replay, Trail};
use super::methods::minimum_finish::least_deadline;
use super::problem::CubeProblem;
use super::profile::Profile;
use super::schedule::{Fine, Piece, Schedule, Unit};
use super::subcube::Subcube;
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Phrase, Sentence, listed, plain, say, strong,
    window,
};
use crate::base::fraction::Fraction;
use crate::base::limits;
use crate::base::message::{Result, refuse};
use crate::base::parameter::{self, Parameter, Settings};

pub const DEADLINE: Parameter = Parameter {
    name: "deadline",
    label: "Deadline",
    default: "",
    range: parameter::Range::Number { blank: Some("the least") },
};

/// A job whose turn it is, with its time in the attempt's ticks.
#[derive(Clone, Copy)]
pub struct Turn {
    pub job: usize,
    pub size: u32,
    pub time: Fine,
    pub is_last: bool,
}

/// Places a job that fits: some stair has at least its time left.
pub type Placer = fn(&mut Profile, Turn, &mut Vec<Piece>);

/// The jobs placed so far under one deadline.
pub struct Attempt {
    pub profile: Profile,
    pub schedule: Schedule,
    /// Of its ticks in one of the problem's.
    fineness: Fine,
    pub placed: usize,
}

impl Attempt {
    pub fn new(problem: &CubeProblem, deadline: Fraction) -> Self {
        let schedule = Schedule { unit: Unit(problem.unit.0 * deadline.denom()), pieces: Vec::new() };
        Self {
            profile: Profile::new(problem.processors(), *deadline.numer()),
            schedule,
            fineness: *deadline.denom(),
            placed: 0,
        }
    }

    /// The job that comes next, if any does.
    pub fn turn(&self, problem: &CubeProblem) -> Option<Turn> {
        let &job = problem.largest_first.get(self.placed)?;
        let size = problem.jobs[job].size();
        let time = problem.jobs[job].time * self.fineness;
        Some(Turn { job, size, time, is_last: self.placed + 1 == problem.jobs.len() })
    }

    pub fn fits(&self, turn: Turn) -> bool {
        self.profile.most_left() >= Some(turn.time)
    }

    /// Places jobs until `count` are placed, one does not fit, or the pieces pass their limit.
    pub fn up_to(mut self, problem: &CubeProblem, count: usize, place: Placer) -> Self {
        while let Some(turn) = self.turn(problem).filter(|&turn| self.placed < count && self.fits(turn))
            && self.schedule.pieces.len() <= limits::PIECES
        {
            place(&mut self.profile, turn, &mut self.schedule.pieces);
            self.placed += 1;
        }
        self
    }

    /// Says with its numbers why the next job does not fit. It is `None` once every job is placed.
    pub fn failure(&self, replay: &Replay) -> Option<Sentence> {
        let turn = self.turn(replay.problem)?;
        let show = |ticks| plain(self.schedule.unit.show(ticks));
        let deadline = show(self.profile.deadline);
        let job = plain(replay.problem.name(turn.job));
        let most_left = show(self.profile.most_left().unwrap_or(0));
        Some(say(
            "With the deadline {}, Feasibility fails at {}: its run time is {}, but the most time left is {}.",
            [deadline, job, show(turn.time), most_left],
        ))
    }

    /// With `stuck`, the next job is drawn overrunning the deadline on the stair where it comes closest.
    pub fn moment(self, stuck: Option<Turn>) -> Moment {
        let deadline = self.profile.deadline;
        let misfit = stuck.map(|turn| {
            let (left, processors) = self.profile.stairs().next_back().unwrap_or((0, 0..0));
            let start = deadline - left;
            Piece {
                job: turn.job,
                subcube: Subcube::block(processors.start, turn.size),
                start,
                end: start + turn.time,
            }
        });
        let stairs = self.profile.stairs().map(|(left, processors)| (processors, deadline - left)).collect();
        Moment { misfit, deadline: Some(deadline), stairs, ..Moment::new(self.schedule) }
    }
}

pub fn solve(problem: &CubeProblem, settings: &Settings, place: Placer) -> Result<Record> {
    let given = settings.number(DEADLINE.name).map(|deadline| deadline.to_fraction() * problem.unit.0);
    let deadline = given.unwrap_or_else(|| least_deadline(problem));
    let attempt = Attempt::new(problem, deadline).up_to(problem, usize::MAX, place);
    if attempt.schedule.pieces.len() > limits::PIECES {
        refuse!("The schedule would have more than the limit of a million pieces.");
    }
    let feasible = attempt.placed == problem.jobs.len();
    // The job that does not fit has a step too.
    let steps = attempt.placed + usize::from(!feasible);
    Ok(Record { schedule: attempt.schedule, steps, trail: Trail::Deadline { deadline, feasible } })
}

/// A job's step, for an algorithm to put into words.
pub struct Step<'a> {
    pub turn: Turn,
    /// As it was before the step.
    pub profile: &'a Profile,
    pub pieces: &'a [Piece],
    pub unit: Unit,
}

impl Step<'_> {
    /// Counted from 1.
    pub fn stair_with(&self, left: Fine) -> usize {
        self.profile.stairs().take_while(|&(other, _)| other <= left).count()
    }

    pub fn stair_of(&self, piece: &Piece) -> usize {
        self.stair_with(self.profile.deadline - piece.start)
    }

    /// The processors of the stair that the piece was placed on. A step changes the stairs' numbers, but their
    /// processors are the chart's rows both before and after it.
    pub fn stair_under(&self, replay: &Replay, piece: &Piece) -> Phrase {
        let left = self.profile.deadline - piece.start;
        let stair = self.profile.stairs().find(|(other, _)| *other == left);
        strong(stair.map_or(String::new(), |(_, processors)| {
            let is_whole = processors == (0..replay.problem.processors());
            replay.notation.range(processors) + if is_whole { " (the whole cube)" } else { "" }
        }))
    }
}

/// `words` gives the pseudocode line and the sentence for a job that fits. One that does not is `failing_line`.
pub fn show(
    replay: &Replay,
    step: usize,
    place: Placer,
    failing_line: usize,
    words: impl Fn(&Step) -> (usize, Sentence),
) -> Moment {
    let Trail::Deadline { deadline, .. } = replay.record.trail else {
        unreachable!("solve records its deadline")
    };
    let problem = replay.problem;
    let before = Attempt::new(problem, deadline).up_to(problem, step.saturating_sub(1), place);
    let Some(turn) = before.turn(problem).filter(|_| step > 0) else { return before.moment(None) };
    let is_first = step == 1;
    let profile = before.profile.clone();
    let earlier = before.schedule.pieces.len();
    let fits = before.fits(turn);
    let after = before.up_to(problem, step, place);
    let step = Step {
        turn,
        profile: &profile,
        pieces: &after.schedule.pieces[earlier..],
        unit: after.schedule.unit,
    };
    let job = replay.job(turn.job);
    let time = strong(step.unit.show(turn.time));
    let (line, sentence) = match profile.most_left() {
        _ if fits => words(&step),
        Some(most) => {
            let template = "{} has a run time of {}, but the most time left on any stair is {}. So the deadline {} cannot be met.";
            (failing_line, say(template, [job, time, plain(step.unit.show(most)), replay.time(deadline)]))
        }
        None => {
            let template = "{} has a run time of {}, but every processor is busy until time {}. So that deadline cannot be met.";
            (failing_line, say(template, [job, time, replay.time(deadline)]))
        }
    };
    let mut explanation = Explanation::new(line, sentence, table(replay, &step));
    explanation.remarks.extend(is_first.then(|| deadline_used(replay, deadline)));
    explanation.remarks.extend(fits.then(|| where_it_runs(replay, &step)));
    explanation.remarks.extend(range_spelled_out(replay, profile.stairs().map(|(_, processors)| processors)));
    Moment { latest: Some(turn.job), explanation: Some(explanation), ..after.moment((!fits).then_some(turn)) }
}

fn deadline_used(replay: &Replay, deadline: Fraction) -> Sentence {
    let template = match replay.settings.number(DEADLINE.name) {
        Some(_) => "The deadline is time {}.",
        None => "No deadline is given, so the least one that can be met is used: time {}.",
    };
    say(template, [replay.time(deadline)])
}

fn where_it_runs(replay: &Replay, step: &Step) -> Sentence {
    let text = |piece: &Piece| {
        let [start, end] = [piece.start, piece.end].map(|time| step.unit.show(time));
        format!("on {} from time {start} to {end}", replay.notation.subcube(piece.subcube))
    };
    let pieces: Vec<_> = step.pieces.iter().map(text).collect();
    say("It runs {}.", [plain(listed(&pieces))])
}

/// A stair that is no subcube has no pattern, so it is written as a range. This explains the first such stair.
pub fn range_spelled_out(replay: &Replay, mut stairs: impl Iterator<Item = Range<u32>>) -> Option<Sentence> {
    let is_subcube = |stair: &Range<u32>| {
        let size = stair.end - stair.start;
        size.is_power_of_two() && stair.start.is_multiple_of(size)
    };
    let stair = stairs.find(|stair| replay.notation.binary && !is_subcube(stair))?;
    Some(say(
        "The stair {} is the processors {} to {}, written in binary.",
        [plain(replay.notation.range(stair.clone())), plain(stair.start), plain(stair.end - 1)],
    ))
}

fn table(replay: &Replay, step: &Step) -> Candidates {
    let Step { profile, unit, .. } = *step;
    let focus = step.pieces.first().map_or(profile.stairs().len(), |piece| step.stair_of(piece));
    let (shown, caption) = window(
        "These are the stairs before this step. The chart shows them after it",
        profile.stairs().len(),
        focus.saturating_sub(1),
    );
    let rows = profile.stairs().skip(shown.start).take(shown.len()).map(|(left, processors)| {
        let busy = profile.deadline - left;
        let used = step.pieces.iter().find(|piece| piece.start == busy);
        let cells = vec![
            Figure::new(processors.len().to_string()),
            Figure::new(unit.show(busy)),
            Figure {
                working: Some(format!("{} − {}", unit.show(profile.deadline), unit.show(busy))),
                ..Figure::new(unit.show(left))
            },
            used.map_or(Figure::new(""), |piece| {
                Figure::new(unit.show(piece.end - piece.start)).marked(Mark::Winner)
            }),
        ];
        Candidate { heading: Heading::new(&replay.notation.range(processors)), cells }
    });
    let columns = vec![
        Heading::new("Processors"),
        Heading::new("Busy until"),
        Heading::defined("Time left", "This is the time from when the stair is free until the deadline."),
        Heading::new(&format!("{} runs for", replay.problem.name(step.turn.job))),
    ];
    Candidates { caption, corner: "Stair", columns, rows: rows.collect() }
}
