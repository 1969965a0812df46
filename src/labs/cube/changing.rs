//! A run on a hypercube in which the user has taken over some steps.

use std::sync::Arc;

use super::allocation;
use super::idle::MOST_SEARCHED;
use super::method::{Moment, Record, Replay};
use super::methods::ldf::{self, Blocks};
use super::run::CubeRun;
use super::schedule::{Fine, Piece};
use super::strategy::Strategy;
use super::subcube::Subcube;
use crate::base::explanation::plain;
use crate::base::message::{Result, quoted, refuse};
use crate::base::slot::Slot;
use crate::lab::Run;
use crate::lab::bound::Model;
use crate::lab::steering::{Changes, MoveInWords, Steering, Takeover};

/// A forced step weighs every subcube, so it is for the cubes in which those can all be searched.
pub const MOST_STEERED: u32 = MOST_SEARCHED;

#[derive(Clone, Copy)]
enum Rule {
    List,
    Queue(&'static Strategy),
}

struct CubeSteering {
    /// This is the algorithm's own run, which has the jobs in the order in which the rule takes them.
    run: Arc<CubeRun>,
    rule: Rule,
    made: Vec<Piece>,
    /// For each job, this is the step that placed it.
    steps: Vec<Option<usize>>,
    /// For each processor, this is when its last job ends.
    free_at: Vec<Fine>,
}

impl CubeRun {
    pub fn steered(self: Arc<Self>) -> Result<Box<dyn Steering>> {
        let problem = &self.problem;
        let Some(rule) = self.method.list_rule.map(|_| Rule::List).or(self.method.strategy.map(Rule::Queue))
        else {
            refuse!(
                "{} cannot go on from a schedule that it did not make. Choose LDF, LDLPT, Buddy, Gray code or Any subcube.",
                self.method.about.name
            )
        };
        if problem.dimension > MOST_STEERED {
            refuse!("Steps can be taken over on a cube of dimension {MOST_STEERED} or less.");
        }
        let steps = vec![None; problem.jobs.len()];
        let free_at = vec![0; problem.processors() as usize];
        Ok(Box::new(CubeSteering { run: self, rule, made: Vec::new(), steps, free_at }))
    }

    /// The table is that of the move which the algorithm would have made.
    pub fn taken_over(&self, replay: &Replay, takeover: &Takeover) -> Moment {
        let problem = &*self.problem;
        let step = takeover.step;
        let (earlier, later) = self.record.schedule.pieces.split_at(step - 1);
        let made = later[0];
        let unforced = Record::of_jobs(problem, [earlier, &[problem.piece_of(&takeover.own)]].concat());
        let reasons = (self.method.show)(&Replay { record: &unforced, ..*replay }, step).explanation;
        let words = |slot: Slot| MoveInWords {
            task: replay.job(slot.task),
            place: replay.subcube(problem.piece_of(&slot).subcube),
            start: plain(problem.scale.show(slot.start)),
            end: plain(problem.scale.show(slot.end)),
        };
        let explain = |reasons| takeover.explain(&self.method.about, reasons, problem.slot_of(made), words);
        let moment = Moment { explanation: reasons.map(explain), ..replay.first_jobs(step) };
        match self.method.strategy {
            Some(_) => Moment { stalls: allocation::bands(replay, &moment.schedule.pieces), ..moment },
            None => {
                let blocks = Blocks::after(problem, earlier, made.subcube.size());
                Moment { ghosts: ldf::other_places(&blocks, made), ..moment }
            }
        }
    }
}

impl CubeSteering {
    /// A strategy starts its jobs in the order of its steps, and none before it arrives.
    fn earliest(&self, job: usize) -> Fine {
        match self.rule {
            Rule::List => 0,
            Rule::Queue(_) => {
                self.made.last().map_or(0, |last| last.start).max(self.run.problem.jobs[job].release)
            }
        }
    }
}

impl Steering for CubeSteering {
    fn place_named(&self, job: usize, name: &str) -> Result<usize> {
        let problem = &self.run.problem;
        let notation = problem.binary();
        let needed = problem.jobs[job];
        let first = Subcube::block(0, needed.size());
        // The one processor of a 0-cube has a name, though it has no bits.
        let named = Subcube::from_pattern(name, problem.dimension);
        let Some(subcube) = named.or(Some(first).filter(|&first| notation.subcube(first) == name)) else {
            refuse!(
                "{} is not a subcube of this cube. Write a 0, a 1 or a * for each bit of an address, as in {}.",
                quoted(name),
                notation.subcube(first)
            )
        };
        if subcube.size() != needed.size() {
            refuse!(
                "{} needs a subcube of dimension {}, but {name} has dimension {}.",
                problem.name(job),
                needed.dimension,
                subcube.dimension()
            );
        }
        if !subcube.is_aligned() && self.run.method.model() != Model::Arriving {
            refuse!(
                "{} uses only aligned blocks, whose addresses are consecutive, and {name} is not one.",
                self.run.method.about.name
            );
        }
        if let Some(faulty) = problem.fault_in(subcube) {
            refuse!("{name} holds the faulty processor {}.", notation.subcube(faulty));
        }
        Ok(problem.place_number(subcube))
    }

    fn offers(&self, job: usize) -> Result<Vec<Slot>> {
        let problem = &self.run.problem;
        if let Some(step) = self.steps[job] {
            refuse!("{} was already placed at step {step}.", problem.name(job));
        }
        let offer = |subcube: Subcube| {
            let free_at = subcube.runs().flatten().map(|processor| self.free_at[processor as usize]);
            let start = free_at.fold(self.earliest(job), Fine::max);
            problem.slot_of(Piece { job, subcube, start, end: start + problem.jobs[job].time })
        };
        Ok(problem.sound_subcubes(job, self.run.method.model()).into_iter().map(offer).collect())
    }

    fn own_move(&mut self) -> Result<Slot> {
        let problem = &*self.run.problem;
        let mut order = self.run.record.schedule.pieces.iter().map(|piece| piece.job);
        let Some(job) = order.find(|&job| self.steps[job].is_none()) else { refuse!("Every job is placed.") };
        let piece = match self.rule {
            Rule::List => Blocks::of_size(&self.free_at, problem.jobs[job].size()).place(problem, job, 0),
            Rule::Queue(strategy) => strategy.serve(problem, self.made.clone(), [job])?[self.made.len()],
        };
        Ok(problem.slot_of(piece))
    }

    fn make(&mut self, slot: Slot) {
        let piece = self.run.problem.piece_of(&slot);
        ldf::note_end(&mut self.free_at, piece);
        self.made.push(piece);
        self.steps[piece.job] = Some(self.made.len());
    }

    fn finish(self: Box<Self>, changes: Changes) -> Arc<dyn Run> {
        let CubeRun { problem, method, settings, .. } = &*self.run;
        let record = Record::of_jobs(problem, self.made);
        Arc::new(CubeRun { problem: problem.clone(), method, settings: settings.clone(), record, changes })
    }
}
