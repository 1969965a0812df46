//! Jobs on a hypercube as a document, a problem and a board.

use super::document::{Document, Job};
use super::problem::Problem;
use super::questions::subcubes;
use super::schedule::{Piece, Schedule};
use super::sheet::{DIMENSION, JobSheet};
use super::solver::Setup;
use super::subcube::Subcube;
use super::{LAB, bound, check, file, generators, given, methods};
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::number::Number;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::{Scale, Ticks};
use crate::base::{names, packing};
use crate::figure::gantt::Gantt;
use crate::figure::marks::Marks;
use crate::lab::algorithm::Algorithm;
use crate::lab::bound::{Bound, Model};
use crate::lab::exercise::{Board, Place};
use crate::lab::question::{MOST_DIMENSION, check_size};
use crate::lab::sheet::{Setting, Sheet};
use crate::lab::{self, Checked, Content, Facts, Lab, Like};
use crate::text::log::{Log, Logged};
use crate::text::slots::Slots;
use std::rc::Rc;
use std::sync::Arc;

impl Content for Document {
    fn lab(&self) -> &'static Lab {
        &LAB
    }

    fn check(self: Arc<Self>, _: Option<&lab::Problem>) -> Result<Arc<dyn Checked>> {
        Ok(Arc::new(Problem::new(self)?))
    }

    fn write(&self, heading: Vec<String>) -> String {
        file::write(self, heading)
    }

    fn pack(&self, bytes: Vec<u8>, _: Option<&lab::Document>) -> Vec<u8> {
        packing::append(bytes, self)
    }

    fn with_number(&self, dial: lab::gesture::Dial, value: Number) -> Result<Arc<dyn Content>> {
        let mut changed = self.clone();
        dial.job_among(&mut changed.jobs)?.time = value;
        Ok(Arc::new(changed))
    }

    fn own_bytes(&self) -> usize {
        64 * self.jobs.len()
    }

    fn sheet(self: Arc<Self>, _: usize, _: bool) -> Box<dyn Sheet> {
        Box::new(JobSheet(self))
    }

    fn values(&self) -> Vec<Setting> {
        vec![Setting { parameter: DIMENSION, value: self.dimension.to_string() }]
    }
}

impl Checked for Problem {
    fn facts(&self) -> Facts {
        Facts {
            tasks: self.jobs.len(),
            places: self.processors() as usize,
            notice: self.rounded.then_some(Scale::ROUNDED),
            usual: self.has_releases().then_some(["buddy", "gray-code"]),
            ..Facts::default()
        }
    }

    fn setup(self: Arc<Self>, about: &'static Algorithm, settings: Settings) -> Result<Box<dyn lab::Setup>> {
        let method = *names::find(LAB.algorithm_noun, methods::ALL, |each| each.about.id, about.id)?;
        Ok(Box::new(Setup { problem: self, method, settings }))
    }

    fn model(&self) -> Model {
        if self.has_releases() { Model::Arriving } else { Model::Unbroken }
    }

    fn like(&self) -> Like {
        let most = |figure: fn(&Job) -> Number| {
            self.document.jobs.iter().map(|job| figure(job).to_float()).fold(0.0, f64::max)
        };
        let gap = 2.0 * most(|job| job.release) / (self.jobs.len().max(2) - 1) as f64;
        Like::drawn(&generators::RANDOM)
            .with("jobs", self.jobs.len())
            .with("dimension", self.dimension)
            .with("longest", most(|job| job.time).ceil().clamp(1.0, 1e6))
            .with("gap", gap.ceil().min(1e6))
    }

    fn bound(&self, model: Model) -> Option<Bound> {
        Some(bound::lower_bound(self, model))
    }

    fn proved(&self, _: Option<Bound>, optimum: Fraction) -> Option<Bound> {
        Some(bound::searched(optimum))
    }

    fn judge(self: Arc<Self>, slots: &Slots) -> Result<Rc<dyn lab::Run>> {
        Ok(Rc::new(given::judge(&self, slots)?))
    }

    fn row_name(&self, row: usize) -> String {
        self.binary().address(row as u32)
    }

    fn check_exercise(&self) -> Result<()> {
        check_size(self.jobs.len(), self.dimension <= MOST_DIMENSION)
    }

    fn log(&self) -> Option<Log> {
        let jobs = self.document.jobs.iter().map(|Job { name, dimension, time, release }| Logged {
            name: name.clone(),
            processors: 1 << dimension,
            time: *time,
            estimate: None,
            release: *release,
        });
        Some(Log::of(self.processors().into(), jobs.collect()))
    }

    fn board(self: Arc<Self>) -> Option<Arc<dyn Board>> {
        Some(self)
    }
}

impl Board for Problem {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn places(&self) -> Vec<(String, Vec<Place>)> {
        let place = |job: usize, block: Subcube| Place {
            name: self.binary().subcube(block),
            rows: block.base as usize..(block.base + block.size()) as usize,
            time: self.jobs[job].time as Ticks,
        };
        let job = |job| {
            (
                self.name(job).into(),
                subcubes(self, job, Model::Unbroken).into_iter().map(|block| place(job, block)).collect(),
            )
        };
        (0..self.jobs.len()).map(job).collect()
    }

    fn yardstick(&self) -> &'static str {
        methods::buddy::METHOD.about.id
    }

    fn ready(&self, _: &[Slot], job: usize, _: usize) -> Ticks {
        self.jobs[job].release as Ticks
    }

    fn ending(self: Arc<Self>, slots: Vec<Slot>) -> Result<Fraction> {
        let piece = |slot: &Slot| Piece {
            job: slot.task,
            subcube: Subcube::block(slot.machine as u32, self.jobs[slot.task].size()),
            start: slot.start.into(),
            end: slot.end.into(),
        };
        let schedule = Schedule { unit: self.unit, pieces: slots.iter().map(piece).collect() };
        check::check_part(&self, &schedule, Model::Arriving).map(|()| schedule.makespan())
    }

    fn chart(&self, horizon: f64) -> Gantt<'_> {
        Gantt {
            rows: self.processors() as usize,
            row_name: Box::new(|row| self.row_name(row)),
            horizon,
            bars: Vec::new(),
            marks: Marks::default(),
        }
    }
}
