//! What `run` says of a finished run, whatever its lab.

use std::io::{self, Write};
use std::rc::Rc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::print;
use crate::base::fraction;
use crate::base::parameter::Given;
use crate::compare::bounds::Bounds;
use crate::compare::by_task;
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::lab::Run;
use crate::lab::bound::Bound;
use crate::lab::metric::{Amount, Audience, Metric};
use crate::lab::terms::MAKESPAN;
use crate::lab::verdict::Verdict;
use crate::lab::view::{Cursor, Lens, Picture, Surface, Viewing};
use crate::open::slots_writer::{JsonSlot, json_slots};
use crate::timetable::tables;

pub struct RunReport {
    run: Rc<dyn Run>,
    metrics: Vec<Metric>,
    /// There is none where runs are not ranked by their makespans.
    bound: Option<Bound>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    algorithm: &'a str,
    /// Only a schedule that was checked has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Given::is_empty")]
    parameters: Given,
    seconds: f64,
    #[serde(flatten)]
    ending: Option<EndingJson>,
    #[serde(flatten, serialize_with = "by_key")]
    metrics: &'a [Metric],
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<Vec<JsonSlot<'a>>>,
}

#[derive(Serialize)]
struct EndingJson {
    makespan: f64,
    makespan_exact: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feasible: Option<bool>,
}

/// The makespan stands apart, since even a schedule that misses its deadline has one.
fn by_key<S: Serializer>(metrics: &[Metric], out: S) -> Result<S::Ok, S::Error> {
    let value = |metric: &Metric| match metric.amount {
        Amount::Count(count) => Value::from(count),
        _ => metric.value().into(),
    };
    out.collect_map(
        metrics.iter().filter(|metric| metric.key != MAKESPAN.key).map(|each| (each.key, value(each))),
    )
}

fn phrase(metric: &Metric) -> String {
    format!("{} {}", metric.name.to_lowercase(), metric.text)
}

impl RunReport {
    pub fn of(run: Rc<dyn Run>) -> Self {
        let bound = Bounds::after(run.problem(), [&run]).of(run.about().can.model).cloned();
        Self { metrics: run.metrics(), bound, run }
    }

    /// A schedule lists its tasks, and a simulation its metrics. The first row is the header.
    pub fn rows(&self) -> Vec<Vec<String>> {
        if let Some(schedule) = self.run.schedule() {
            return tables::exact_rows(&schedule.timetable());
        }
        let interval = if self.metrics[0].margin.is_some() { "95% interval" } else { "" };
        let rows = self.metrics.iter().filter(|metric| metric.audience == Audience::Everyone);
        let rows = rows
            .map(|each| vec![each.name.into(), each.text.clone(), each.margin.clone().unwrap_or_default()]);
        [["Metric", "Mean", interval].map(String::from).into()].into_iter().chain(rows).collect()
    }

    fn headline(&self) -> String {
        let name = self.run.about().name;
        let Some(bound) = &self.bound else { return format!("{name}: {}.", phrase(&self.metrics[0])) };
        let Some(ending) = self.run.ending() else { return format!("{name}: the deadline cannot be met.") };
        let makespan = fraction::exact(ending);
        match bound.judge(Some(ending)) {
            Verdict::Optimal => format!("{name}: makespan {makespan}, which is optimal."),
            Verdict::Above { at_most, .. } => {
                format!("{name}: makespan {makespan}, at most {at_most} above optimal.")
            }
            Verdict::Unknown => format!("{name}: makespan {makespan}."),
        }
    }

    pub fn summary(&self) -> String {
        let others = self.metrics[1..]
            .iter()
            .filter(|each| each.audience <= Audience::Curious && each.value().is_some());
        let others = others.map(phrase).collect::<Vec<_>>().join(", ");
        let mut lines = vec![self.headline()];
        lines.extend(self.bound.as_ref().map(|bound| bound.reason.to_string()));
        lines.extend(self.run.schedule().map(|_| format!("Other metrics: {others}.")));
        lines.extend(self.run.notes().remarks);
        lines.into_iter().map(|line| line + "\n").collect()
    }

    pub fn write_json(&self, out: &mut dyn Write, seconds: f64, valid: Option<bool>) -> io::Result<()> {
        let run = &*self.run;
        let ending = run.schedule().map(|schedule| schedule.finish()).map(|finish| EndingJson {
            makespan: fraction::float(finish.makespan),
            makespan_exact: fraction::exact(finish.makespan),
            lower_bound: self.bound.as_ref().map(|bound| fraction::float(bound.time)),
            optimal: self.bound.as_ref().map(|bound| bound.judge(finish.ending()) == Verdict::Optimal),
            feasible: finish.meets_deadline,
        });
        let json = RunJson {
            algorithm: run.about().id,
            valid,
            parameters: run.notes().conditions,
            seconds,
            ending,
            metrics: &self.metrics,
            slots: run.schedule().map(|_| json_slots(run)),
        };
        print::json(out, &json)
    }

    /// Draws the page's chart of a finished schedule, or the imbalance curve of a simulation.
    pub fn svg(&self) -> String {
        let about = self.run.about();
        let run = if about.can.has_course { by_task(self.run.clone()) } else { self.run.clone() };
        let mut view =
            run.view(Viewing { label: about.name.into(), bound: self.bound.clone(), others: Vec::new() });
        view.seek(&Cursor { is_plain: Some(true), ..Cursor::default() });
        let rows = view.summary().rows;
        let (picture, height, title) = match self.run.schedule() {
            Some(_) => {
                (Picture::Chart, 40 + (rows * if rows <= 8 { 44 } else { 18 }).min(2400), self.headline())
            }
            None => (Picture::Curve, 300, format!("{}: load imbalance over time", about.name)),
        };
        let surface = Surface { width: 900.0, height: height as f64, dark: false };
        let scene = view.draw(picture, surface, Lens::default());
        scene.map_or(String::new(), |scene| svg::paint(scene, &title, LIGHT.ground))
    }
}
