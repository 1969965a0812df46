//! The jobs as a spreadsheet.

use std::sync::Arc;

use super::document::{Document, Job, LOAD, check_count, check_fits, check_length};
use crate::base::decimal::DecimalMark;
use crate::base::message::{Result, refuse};
use crate::base::number::Number;
use crate::base::{limits, names};
use crate::lab::Content;
use crate::lab::sheet::{Edit, Role, Setting, Sheet, SheetAbout, SheetCell, SheetShape, Slider, move_rows};

const HEADINGS: [&str; 5] = ["Job", "Size", "Time", "Estimate", "Arrives"];
pub const SIZE: usize = 1;
const TIME: usize = 2;
pub const ESTIMATE: usize = 3;
pub const ARRIVES: usize = 4;

pub struct JobSheet(pub Arc<Document>);

impl Sheet for JobSheet {
    fn about(&self) -> SheetAbout {
        let hint = "Click a job to see what it waited for. Then drag its handles on the chart.";
        let setting = Setting { parameter: LOAD, value: self.0.load.to_string() };
        SheetAbout {
            slider: Some(Slider { setting, min: 25, max: 400 }),
            ..SheetAbout::new("Jobs", "job", hint)
        }
    }

    fn shape(&self) -> SheetShape {
        SheetShape::of_rows(self.0.jobs.len(), HEADINGS.len())
    }

    fn cell(&self, row: usize, column: usize) -> SheetCell {
        let Some(index) = row.checked_sub(1) else { return SheetCell::new(HEADINGS[column], Role::Fixed) };
        let job = &self.0.jobs[index];
        match (column, job.estimate) {
            (SIZE, _) => SheetCell::new(job.processors, Role::Number),
            (TIME, _) => SheetCell::new(job.time, Role::Number),
            (ESTIMATE, Some(estimate)) => SheetCell::new(estimate, Role::Number),
            (ESTIMATE, None) => SheetCell::new(job.time, Role::Derived),
            (ARRIVES, _) => SheetCell::new(job.release, Role::Number),
            _ => SheetCell::task_name(&job.name, index),
        }
    }

    fn write(&mut self, row: usize, column: usize, text: &str, mark: DecimalMark) -> Result<()> {
        let Document { processors, jobs, .. } = Arc::make_mut(&mut self.0);
        let job = &mut jobs[row - 1];
        match column {
            SIZE => job.processors = check_fits(check_count(mark.signed(text)?)?, *processors)?,
            TIME => job.time = check_length("time", mark.signed(text)?)?,
            ESTIMATE if text.is_empty() => job.estimate = None,
            ESTIMATE => job.estimate = Some(check_length("estimate", mark.signed(text)?)?),
            ARRIVES => job.release = mark.number(text)?,
            _ => job.name = text.into(),
        }
        Ok(())
    }

    fn cleared(&self, _: usize, column: usize) -> Option<&'static str> {
        [(ESTIMATE, ""), (ARRIVES, "0")].into_iter().find(|own| own.0 == column).map(|own| own.1)
    }

    /// A new job is like the last one, and its estimate follows its time.
    fn grow(&mut self, tasks: usize, columns: usize) -> Result<()> {
        if columns > HEADINGS.len() {
            refuse!("The block is too wide: a job has a name, a size, a time, an estimate and an arrival.");
        }
        limits::check_jobs(tasks)?;
        let jobs = &mut Arc::make_mut(&mut self.0).jobs;
        let (processors, time, release) = jobs
            .last()
            .map_or((1, Number::ONE, Number::ZERO), |last| (last.processors, last.time, last.release));
        let names = names::unused('J', jobs.iter().map(|job| job.name.as_str()))
            .take(tasks.saturating_sub(jobs.len()));
        let added: Vec<_> =
            names.map(|name| Job { name, processors, time, estimate: None, release }).collect();
        jobs.extend(added);
        Ok(())
    }

    fn rearrange(&mut self, edit: &Edit) -> Result<()> {
        let document = Arc::make_mut(&mut self.0);
        match edit {
            Edit::Set { name, value } => document.set(name, value),
            _ => move_rows(&mut document.jobs, edit),
        }
    }

    fn content(&self) -> Arc<dyn Content> {
        self.0.clone()
    }
}
