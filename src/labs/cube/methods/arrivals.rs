//! First come, first served, for jobs that arrive over time. A job that cannot start holds up those behind it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, plain, say, window,
};
use crate::base::message::counted;
use crate::base::stretches::Stretches;
use crate::labs::cube::method::{Moment, Record, Replay};
use crate::labs::cube::problem::Problem;
use crate::labs::cube::schedule::{Fine, Piece};
use crate::labs::cube::subcube::Subcube;

/// An order of the processors, and the places in it where a job may start.
pub struct Allocator {
    /// A run of `size` positions may begin at the multiples of this.
    pub stride: fn(size: u32) -> u32,
    pub subcube: fn(position: u32, size: u32, processors: u32) -> Subcube,
    /// Says which subcube is taken, as in "the lowest free aligned one".
    pub choice: &'static str,
}

/// The first run of free positions. It may wrap round the end of the order.
fn first_run(free: &Stretches, size: u32, stride: u32, processors: u32) -> Option<u32> {
    let wrapped =
        free.iter().next().filter(|low| low.start == 0 && low.end < processors).map_or(0, |low| low.end);
    free.iter().find_map(|Range { start, end }| {
        let first = start.next_multiple_of(stride);
        (first < end && first + size <= if end == processors { end + wrapped } else { end }).then_some(first)
    })
}

/// A moment at which the first waiting job looked for a subcube.
struct Look {
    time: Fine,
    idle: u32,
}

struct Machine<'a> {
    problem: &'a Problem,
    allocator: &'a Allocator,
    free: Stretches,
    idle: u32,
    /// Each running job's end, position and size.
    running: BinaryHeap<Reverse<(Fine, u32, u32)>>,
    now: Fine,
    /// The latest job's looks. The last one succeeded.
    looks: Vec<Look>,
}

impl<'a> Machine<'a> {
    fn new(problem: &'a Problem, allocator: &'a Allocator) -> Self {
        let idle = problem.processors();
        Self {
            problem,
            allocator,
            free: Stretches::new(0..idle),
            idle,
            running: BinaryHeap::new(),
            now: 0,
            looks: Vec::new(),
        }
    }

    fn unwrapped(&self, position: u32, size: u32) -> impl Iterator<Item = Range<u32>> + use<> {
        let (end, processors) = (position + size, self.problem.processors());
        [position..end.min(processors), 0..end.saturating_sub(processors)]
            .into_iter()
            .filter(|run| !run.is_empty())
    }

    fn start(&mut self, index: usize) -> Piece {
        let (job, processors) = (self.problem.jobs[index], self.problem.processors());
        self.now = self.now.max(job.release);
        self.looks.clear();
        loop {
            // Jobs that end at an instant leave before any starts.
            while let Some(&Reverse((_, position, size))) =
                self.running.peek().filter(|next| next.0.0 <= self.now)
            {
                self.running.pop();
                self.unwrapped(position, size).for_each(|run| self.free.give(run));
                self.idle += size;
            }
            self.looks.push(Look { time: self.now, idle: self.idle });
            let stride = (self.allocator.stride)(job.size());
            let found =
                (self.idle >= job.size()).then(|| first_run(&self.free, job.size(), stride, processors));
            if let Some(position) = found.flatten() {
                self.unwrapped(position, job.size()).for_each(|run| self.free.take(run));
                self.idle -= job.size();
                self.running.push(Reverse((self.now + job.time, position, job.size())));
                let subcube = (self.allocator.subcube)(position, job.size(), processors);
                return Piece { job: index, subcube, start: self.now, end: self.now + job.time };
            }
            self.now = self.running.peek().expect("an idle cube fits any job").0.0;
        }
    }

    /// When the latest job waited although enough processors were idle.
    fn stalls(&self, size: u32) -> impl Iterator<Item = Range<Fine>> {
        self.looks.windows(2).filter(move |pair| pair[0].idle >= size).map(|pair| pair[0].time..pair[1].time)
    }
}

pub fn solve(problem: &Problem, allocator: &Allocator) -> Record {
    let mut order: Vec<usize> = (0..problem.jobs.len()).collect();
    order.sort_by_key(|&job| problem.jobs[job].release);
    let mut machine = Machine::new(problem, allocator);
    Record::of_jobs(problem, order.into_iter().map(|job| machine.start(job)).collect())
}

pub fn show(replay: &Replay, step: usize, allocator: &Allocator) -> Moment {
    let (problem, mut moment) = (replay.problem, replay.first_jobs(step));
    let mut machine = Machine::new(problem, allocator);
    for piece in &moment.schedule.pieces {
        machine.start(piece.job);
        moment.stalls.extend(machine.stalls(piece.subcube.size()));
    }
    let Some(&piece) = moment.schedule.pieces.last() else { return moment };
    let (job, looks) = (problem.jobs[piece.job], &machine.looks);
    let (name, arrival, start) =
        (replay.job(piece.job), plain(problem.unit.show(job.release)), replay.time(piece.start));
    let (on, choice) = (replay.subcube(piece.subcube), plain(allocator.choice));
    let (line, sentence) = match looks.len() {
        1 if piece.start == job.release => {
            (2, say("{} arrives at {} and starts at once on {}, {}.", [name, start, on, choice]))
        }
        1 => (
            0,
            say(
                "{} arrives at {} and queues behind earlier jobs until {}, then takes {}, {}.",
                [name, arrival, start, on, choice],
            ),
        ),
        _ => (
            1,
            say(
                "{} arrives at {} but gets no subcube until {}, when it takes {}, {}.",
                [name, arrival, start, on, choice],
            ),
        ),
    };
    let caption = format!(
        "Each time that {} looked for {}",
        problem.name(piece.job),
        counted(job.size() as usize, "processor")
    );
    let (shown, caption) = window(&caption, looks.len(), looks.len() - 1);
    let rows = shown.map(|index| {
        let outcome = match looks[index].idle >= job.size() {
            _ if index + 1 == looks.len() => {
                Figure::new(replay.notation.subcube(piece.subcube)).marked(Mark::Winner)
            }
            true => Figure::new("none: fragmentation"),
            false => Figure::new("none: too few idle").marked(Mark::Out),
        };
        Candidate {
            heading: Heading::new(&problem.unit.show(looks[index].time)),
            cells: vec![Figure::new(looks[index].idle.to_string()), outcome],
        }
    });
    let columns = ["Idle processors", "Subcube found"].map(Heading::new).into();
    let mut explanation = Explanation::new(
        line,
        sentence,
        Candidates { caption, corner: "At time", columns, rows: rows.collect() },
    );
    let stalled: Fine = machine.stalls(job.size()).map(|stall| stall.end - stall.start).sum();
    if stalled > 0 {
        let template = "Fragmentation cost it {}: enough processors were idle, but in no subcube that this rule can use.";
        explanation.remarks.push(say(template, [plain(problem.unit.show(stalled))]));
    }
    Moment { explanation: Some(explanation), ..moment }
}
