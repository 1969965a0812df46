//! What `run` says of a schedule.

use std::io::{self, Write};

use serde::Serialize;

use super::print;
use super::report::Report;

use crate::bag::bound::{Bound, quick_bound, strong_bound};
use crate::cube::method::{Model, Trail};
use crate::cube::subcube::Notation;
use crate::explanation::Sentence;
use crate::figure::gantt::{Gantt, Viewport};
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::formats::slots_writer::{JsonSlot, json_slots};
use crate::fraction::{self, Fraction};
use crate::gap::{Gap, gap};
use crate::lab::Run;
use crate::message::counted;
use crate::schedule::Slot;
use crate::time::significant;
use crate::{bag, cube, graph};

pub struct ScheduleReport<'a> {
    run: &'a Run,
    bound: Fraction,
    reason: Sentence,
    /// A header, then a row for each slot.
    slots: Vec<Vec<String>>,
    figures: Vec<String>,
    extras: Extras,
    gantt: Gantt<'a>,
}

#[derive(Default, Clone, Serialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    preemptions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feasible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_wait: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    iterations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_up: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    efficiency: Option<f64>,
}

#[derive(Serialize)]
struct Json<'a> {
    algorithm: &'a str,
    /// Only for a schedule that was checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    seconds: f64,
    makespan: f64,
    makespan_exact: String,
    lower_bound: f64,
    optimal: bool,
    #[serde(flatten)]
    extras: Extras,
    slots: Vec<JsonSlot<'a>>,
}

fn with_header(header: [&str; 4], rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    [header.map(String::from).into()].into_iter().chain(rows).collect()
}

fn on_machines(table: &bag::problem::Problem, slots: &[Slot]) -> Vec<Vec<String>> {
    let rows = slots.iter().map(|slot| {
        let (task, machine) = (table.task_name(slot.task), table.machine_name(slot.machine));
        vec![task.into(), machine.into(), table.scale.exact(slot.start), table.scale.exact(slot.end)]
    });
    with_header(["Task", "Machine", "Start", "End"], rows)
}

fn utilisation(share: Option<f64>) -> Option<String> {
    share.map(|share| format!("Utilisation {}%", significant(share * 100.0, 3)))
}

impl<'a> ScheduleReport<'a> {
    pub fn of(run: &'a Run) -> Self {
        let (best, record) =
            if let Run::Search(run) = run { (&run.best, Some(&run.search.record)) } else { (run, None) };
        let bound = |table, quick, makespan| match record.is_some_and(|record| record.is_proved) {
            true => Bound::searched(quick, table, makespan),
            false => strong_bound(table, quick),
        };
        let mut report = match best {
            Run::Bag(inner) => {
                Self::of_bag(run, inner, bound(&inner.problem, quick_bound(&inner.problem), inner.makespan()))
            }
            Run::Graph(inner) => {
                let quick = graph::bound::quick_bound(&inner.problem);
                Self::of_graph(run, inner, bound(&inner.problem.table, quick, inner.makespan()))
            }
            Run::Cube(inner) => Self::of_cube(run, inner),
            Run::Balance(_) | Run::Search(_) => unreachable!("these are no schedules"),
        };
        if let Some(record) = record {
            report.extras.iterations = Some(record.iterations);
            report.figures.push(counted(record.iterations as usize, "iteration"));
        }
        report
    }

    fn of_bag(run: &'a Run, inner: &'a bag::run::Run, bound: Bound) -> Self {
        let (problem, slots) = (&inner.problem, inner.slots());
        let stage = bag::stage::Stage { latest: None, ghosts: Vec::new(), ..inner.stage(inner.steps()) };
        let horizon = bag::picture::horizon(problem, inner.makespan());
        let mean = bag::figures::mean_completion(problem, slots)
            .map(|mean| format!("mean completion time {}", significant(mean, 4)));
        Self {
            run,
            bound: problem.scale.value(bound.time),
            slots: on_machines(problem, slots),
            figures: utilisation(bag::figures::utilisation(problem, slots)).into_iter().chain(mean).collect(),
            extras: Extras::default(),
            gantt: bag::picture::of_stage(
                problem,
                horizon,
                &bound,
                &stage,
                &bag::picture::pieces(inner, &stage),
            ),
            reason: bound.reason,
        }
    }

    fn of_graph(run: &'a Run, inner: &'a graph::run::Run, bound: Bound) -> Self {
        let table = &inner.problem.table;
        let ratios = graph::figures::ratios(&inner.problem, inner.makespan());
        let named = [
            ("length ratio", ratios.length),
            ("speed-up", ratios.speed_up),
            ("efficiency", ratios.efficiency),
        ];
        let named =
            named.into_iter().filter_map(|(name, ratio)| Some(format!("{name} {}", significant(ratio?, 3))));
        let focus = graph::picture::Focus { step: table.tasks(), ..Default::default() };
        Self {
            run,
            bound: table.scale.value(bound.time),
            slots: on_machines(table, &inner.slots),
            figures: utilisation(bag::figures::utilisation(table, &inner.slots))
                .into_iter()
                .chain(named)
                .collect(),
            extras: Extras {
                length_ratio: ratios.length,
                speed_up: ratios.speed_up,
                efficiency: ratios.efficiency,
                ..Extras::default()
            },
            gantt: graph::picture::gantt(
                inner,
                bag::picture::horizon(table, inner.makespan()),
                &bound,
                &focus,
                &graph::picture::parts(inner, &focus),
            ),
            reason: bound.reason,
        }
    }

    fn of_cube(run: &'a Run, inner: &'a cube::run::Run) -> Self {
        let (problem, record, model) = (&inner.problem, &inner.record, inner.method.model);
        let (schedule, notation) =
            (&record.schedule, Notation { dimension: problem.dimension, binary: true });
        let bound = record.tighten(cube::bound::lower_bound(problem, model));
        let rows = schedule.pieces.iter().map(|piece| {
            let [start, end] =
                [piece.start, piece.end].map(|ticks| fraction::exact(schedule.unit.value(ticks)));
            vec![problem.name(piece.job).into(), notation.subcube(piece.subcube), start, end]
        });
        let extras = Extras {
            preemptions: Some(schedule.preemptions()),
            feasible: matches!(record.trail, Trail::Deadline { .. }).then(|| record.is_feasible()),
            mean_wait: (model == Model::Arriving)
                .then(|| cube::figures::mean_wait(problem, schedule).unwrap_or(0.0)),
            iterations: if let Trail::Search { iterations, .. } = record.trail {
                Some(iterations as u64)
            } else {
                None
            },
            ..Extras::default()
        };
        let last = extras.mean_wait.map_or(counted(schedule.preemptions(), "preemption"), |wait| {
            format!("mean wait {}", significant(wait, 4))
        });
        let moment =
            cube::method::Moment { latest: None, ghosts: Vec::new(), ..inner.moment(record.steps, true) };
        Self {
            run,
            bound: bound.time,
            reason: bound.reason(),
            slots: with_header(["Job", "Subcube", "Start", "End"], rows),
            figures: utilisation(cube::figures::utilisation(problem, schedule))
                .into_iter()
                .chain([last])
                .collect(),
            extras,
            gantt: cube::picture::gantt(inner, bound, &moment, record.steps, notation),
        }
    }

    fn gap(&self) -> Gap {
        if self.run.is_feasible() { gap(self.run.makespan(), self.bound) } else { Gap::Unknown }
    }

    fn headline(&self) -> String {
        let (name, makespan) = (self.run.about().name, fraction::exact(self.run.makespan()));
        match self.gap() {
            _ if !self.run.is_feasible() => format!("{name}: the deadline cannot be met."),
            Gap::Optimal => format!("{name}: makespan {makespan}, which is optimal."),
            Gap::AtMost(percent) => format!("{name}: makespan {makespan}, at most {percent} above optimal."),
            Gap::Unknown => format!("{name}: makespan {makespan}."),
        }
    }
}

impl Report for ScheduleReport<'_> {
    fn rows(&self) -> Vec<Vec<String>> {
        self.slots.clone()
    }

    fn summary(&self) -> String {
        let figures =
            if self.figures.is_empty() { String::new() } else { format!("{}.\n", self.figures.join(", ")) };
        format!("{}\n{}\n{figures}", self.headline(), self.reason)
    }

    fn write_json(&self, out: &mut dyn Write, seconds: f64) -> io::Result<()> {
        let json = Json {
            algorithm: self.run.about().id,
            valid: (self.run.about().id == crate::algorithm::GIVEN.id).then_some(true),
            seconds,
            makespan: fraction::float(self.run.makespan()),
            makespan_exact: fraction::exact(self.run.makespan()),
            lower_bound: fraction::float(self.bound),
            optimal: self.gap() == Gap::Optimal,
            extras: self.extras.clone(),
            slots: json_slots(self.run),
        };
        print::json(out, &json)
    }

    fn svg(&self) -> String {
        let height = 40 + (self.gantt.rows * if self.gantt.rows <= 8 { 44 } else { 18 }).min(2400);
        svg::paint(
            &self.gantt.scene(900.0, height as f64, Viewport::WHOLE, &LIGHT),
            &self.headline(),
            LIGHT.ground,
        )
    }
}
