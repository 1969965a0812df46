//! A hypercube schedule that came whole. Its steps are its jobs, in the order in which they start.

use crate::ordering::OrderBy;
use std::sync::Arc;

use super::method::{Method, Model, Moment, Record, Replay, Trail};
use super::problem::Problem;
use super::run::Run;
use super::schedule::Schedule;
use crate::algorithm::GIVEN;
use crate::explanation::{Candidate, Candidates, Explanation, Figure, Heading, say, strong};
use crate::parameter::Settings;

const fn method(model: Model) -> Method {
    Method { about: GIVEN, model, solve: None, show, worst_case: None }
}

/// In the order of [`Model`].
static METHODS: [Method; 3] = [method(Model::Unbroken), method(Model::Preemptive), method(Model::Arriving)];

impl Run {
    pub fn given(problem: Arc<Problem>, schedule: Schedule, model: Model) -> Self {
        let mut jobs: Vec<_> = schedule.by_job().collect();
        jobs.order_by(|pieces| pieces[0].start);
        let record = Record {
            steps: jobs.len(),
            schedule: Schedule { unit: schedule.unit, pieces: jobs.concat() },
            trail: Trail::None,
        };
        Self { problem, method: &METHODS[model as usize], settings: Settings::default(), record }
    }
}

fn show(replay: &Replay, step: usize) -> Moment {
    let (jobs, unit) =
        (replay.record.schedule.by_job().take(step).collect::<Vec<_>>(), replay.record.schedule.unit);
    let moment = Moment::new(Schedule { unit, pieces: jobs.concat() });
    let Some(&own @ &[first, ..]) = jobs.last() else { return moment };
    let template = if own.len() == 1 {
        "{} runs on {} from {} to {}."
    } else {
        "{} first runs on {} from {} to {}, and goes on later."
    };
    let phrases = [
        replay.job(first.job),
        replay.subcube(first.subcube),
        strong(unit.show(first.start)),
        strong(unit.show(first.end)),
    ];
    let rows = own.iter().take(12).map(|piece| Candidate {
        heading: Heading::new(&replay.notation.subcube(piece.subcube)),
        cells: [piece.start, piece.end].map(|time| Figure::new(unit.show(time))).into(),
    });
    let columns = ["Start", "End"].map(Heading::new).into();
    let table = Candidates {
        caption: "As the schedule has it".into(),
        corner: "Subcube",
        columns,
        rows: rows.collect(),
    };
    Moment {
        latest: Some(first.job),
        explanation: Some(Explanation::new(0, say(template, phrases), table)),
        ..moment
    }
}
