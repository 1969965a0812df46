//! The cube at one instant of a step: who runs, who waits, and why.

use super::fragmentation::{Fragmentation, first_in_queue};
use super::run::CubeRun;
use super::schedule::{Piece, Schedule};
use super::subcube::{Notation, Subcube};
use crate::base::explanation::{listed, listed_of};
use crate::base::fraction::brief;
use crate::base::message::counted;
use crate::base::time::significant;
use crate::lab::bound::Model;

#[derive(Default)]
pub struct Instant {
    /// The time is written as the chart and the explanation write it.
    pub time: String,
    pub running: Vec<Piece>,
    pub idle: u32,
    /// These jobs have arrived and not started. They stand in the order of the queue.
    pub waiting: Vec<usize>,
    /// The strategy finds no subcube for this job, which is the first in the queue.
    pub blocked: Option<usize>,
    pub fragmentation: Option<Fragmentation>,
}

impl Instant {
    /// `so_far` is the schedule of a step of the run.
    pub fn new(run: &CubeRun, so_far: &Schedule, time: f64) -> Self {
        let problem = &*run.problem;
        let unit = so_far.unit;
        let runs = |piece: &&Piece| time < unit.float(piece.end) && unit.float(piece.start) <= time;
        let running: Vec<Piece> = so_far.pieces.iter().filter(runs).copied().collect();
        let idle =
            problem.working_processors() - running.iter().map(|piece| piece.subcube.size()).sum::<u32>();
        let all = if run.method.model() == Model::Arriving { &run.record.schedule.pieces[..] } else { &[] };
        let waits = |&(index, piece): &(usize, &Piece)| {
            (index >= so_far.pieces.len() || time < unit.float(piece.start))
                && problem.unit.float(problem.jobs[piece.job].release) <= time
        };
        let waiting: Vec<(usize, &Piece)> = all.iter().enumerate().filter(waits).collect();
        // A job may also wait because its step has not been made yet, or because of a step that the user took over.
        let next = all.partition_point(|piece| unit.float(piece.start) <= time);
        let has_its_turn = run.method.strategy.is_some() && next < all.len() && next <= so_far.pieces.len();
        let is_held_up = |first: &Piece| {
            problem.unit.float(problem.jobs[first.job].release) <= time && time < unit.float(first.start)
        };
        let blocked =
            has_its_turn.then(|| first_in_queue(problem, all, &run.changes, next)).filter(is_held_up);
        let stalled = blocked.filter(|first| idle >= first.subcube.size());
        let ends = so_far.pieces.iter().flat_map(|piece| [piece.start, piece.end]);
        let exact = ends.rev().find(|&ticks| unit.float(ticks) == time);
        Self {
            time: exact.map_or_else(|| significant(time, 7), |ticks| brief(unit.value(ticks))),
            fragmentation: stalled
                .map(|first| Fragmentation::among(problem, &running, first.subcube.dimension())),
            blocked: blocked.map(|first| first.job),
            waiting: waiting.iter().map(|(_, piece)| piece.job).collect(),
            running,
            idle,
        }
    }

    /// Leaves out why a job waits, which a student may be asked.
    pub fn concealed(self) -> Self {
        Self { blocked: None, fragmentation: None, ..self }
    }

    pub fn caption(&self, run: &CubeRun, notation: Notation) -> String {
        let problem = &run.problem;
        let all = counted(problem.processors() as usize, "processor");
        let verb = if self.idle == 1 || problem.processors() == 1 { "is" } else { "are" };
        let mut sentences = vec![format!("At time {}, {} of {all} {verb} idle.", self.time, self.idle)];
        if !self.waiting.is_empty() {
            let names: Vec<_> = self.waiting.iter().take(4).map(|&job| problem.name(job)).collect();
            let verb = if names.len() == 1 { "waits" } else { "wait" };
            sentences.push(format!("{} {verb}.", listed_of(&names, self.waiting.len())));
        }
        let strategy = run.method.about.name;
        sentences.extend(self.fragmentation.zip(self.blocked).map(|(kind, job)| {
            let dimension = problem.jobs[job].dimension;
            match kind {
                Fragmentation::NotRecognised(free) => {
                    format!("The subcube {} is free, but {strategy} cannot give it.", notation.subcube(free))
                }
                Fragmentation::Scattered => {
                    format!(
                        "The idle processors are scattered: they form no subcube of dimension {dimension}."
                    )
                }
                Fragmentation::Unexamined => {
                    format!("{strategy} finds no free subcube of dimension {dimension}.")
                }
            }
        }));
        sentences.join(" ")
    }

    /// Gives a heading, and sentences on what the subcube is and who is in it.
    pub fn describe(&self, run: &CubeRun, notation: Notation, subcube: Subcube) -> [String; 2] {
        let problem = &run.problem;
        let inside = self.running.iter().filter(|piece| piece.subcube.meets(subcube));
        let names: Vec<_> = inside.map(|piece| problem.name(piece.job)).collect();
        let is_single = subcube.size() == 1;
        let state = match (problem.fault_in(subcube).is_some(), names.len()) {
            (true, _) if is_single => "It is faulty.".into(),
            (true, _) => "It holds a faulty processor.".into(),
            (false, 0) => if is_single { "It is idle." } else { "It is free." }.into(),
            (false, 1) => format!("{} runs on it.", names[0]),
            (false, _) => format!("{} run on it.", listed(&names)),
        };
        let name = notation.subcube(subcube);
        if is_single {
            return [format!("Processor {name}"), state];
        }
        let dimension = subcube.dimension();
        let mut detail = format!("It has dimension {dimension} and {} processors. {state}", subcube.size());
        if let Some(strategy) = run.method.strategy.filter(|strategy| strategy.blind_spot.is_some()) {
            let is_recognised = (strategy.candidates)(problem.dimension, dimension).any(|own| own == subcube);
            detail += &format!(
                " {} {} it.",
                strategy.name,
                if is_recognised { "recognises" } else { "does not recognise" }
            );
        }
        [format!("Subcube {name}"), detail]
    }
}
