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
use crate::figure::gantt::Viewport;
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::lab::bound::Bound;
use crate::lab::report::Report;
use crate::lab::verdict::Verdict;
use crate::lab::view::{Cursor, Surface};
use crate::lab::{Lab, Run};
use crate::open::slots_writer::{JsonSlot, json_slots};

pub struct Told {
    run: Rc<dyn Run>,
    is_simulation: bool,
    /// `None` where runs are not ranked by their makespans.
    bound: Option<Bound>,
    pub report: Report,
}

#[derive(Serialize)]
struct Schedule<'a> {
    algorithm: &'a str,
    /// Only for a schedule that was checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Given::is_empty")]
    parameters: Given,
    seconds: f64,
    makespan: f64,
    makespan_exact: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(flatten, serialize_with = "in_order")]
    keys: &'a [(&'static str, Value)],
    slots: Vec<JsonSlot<'a>>,
}

fn in_order<S: Serializer>(keys: &[(&str, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(keys.iter().map(|(key, value)| (key, value)))
}

impl Told {
    pub fn of(lab: &Lab, run: Rc<dyn Run>) -> Self {
        let bound = Bounds::after(run.problem(), [&run]).of(run.about().can.model).cloned();
        Self { report: run.report(), is_simulation: lab.is_simulation, bound, run }
    }

    fn headline(&self, bound: &Bound) -> String {
        let (name, makespan) = (self.run.about().name, fraction::exact(self.run.makespan()));
        match bound.judge(self.run.ending()) {
            Verdict::Optimal => format!("{name}: makespan {makespan}, which is optimal."),
            Verdict::Above { at_most, .. } => {
                format!("{name}: makespan {makespan}, at most {at_most} above optimal.")
            }
            _ if self.run.is_feasible() => format!("{name}: makespan {makespan}."),
            _ => format!("{name}: the deadline cannot be met."),
        }
    }

    pub fn summary(&self) -> String {
        let Report { sentences, phrases, .. } = &self.report;
        let on_bound = self.bound.iter().flat_map(|bound| [self.headline(bound), bound.reason.to_string()]);
        let figures = (!phrases.is_empty()).then(|| phrases.join(", ") + ".");
        on_bound.chain(sentences.iter().cloned()).chain(figures).map(|line| line + "\n").collect()
    }

    pub fn write_json(&self, out: &mut dyn Write, seconds: f64, valid: Option<bool>) -> io::Result<()> {
        let (run, keys) = (&*self.run, &self.report.keys);
        if self.is_simulation {
            let mut object = serde_json::json!({ "algorithm": run.about().id, "seconds": seconds });
            keys.iter().for_each(|(key, value)| object[key] = value.clone());
            return print::json(out, &object);
        }
        let schedule = Schedule {
            algorithm: run.about().id,
            valid,
            parameters: run.conditions(),
            seconds,
            makespan: fraction::float(run.makespan()),
            makespan_exact: fraction::exact(run.makespan()),
            lower_bound: self.bound.as_ref().map(|bound| fraction::float(bound.time)),
            optimal: self.bound.as_ref().map(|bound| bound.judge(run.ending()) == Verdict::Optimal),
            keys,
            slots: json_slots(run),
        };
        print::json(out, &schedule)
    }

    /// The page's chart of the finished run.
    pub fn svg(&self) -> String {
        let about = self.run.about();
        let run = if about.can.has_course { by_task(self.run.clone()) } else { self.run.clone() };
        let mut view = run.view(about.name, self.bound.clone());
        view.seek(&Cursor { is_plain: Some(true), ..Cursor::default() });
        let rows = view.summary().rows;
        let height =
            if self.is_simulation { 300 } else { 40 + (rows * if rows <= 8 { 44 } else { 18 }).min(2400) };
        let title = match &self.bound {
            _ if self.is_simulation => format!("{}: load imbalance over time", about.name),
            Some(bound) => self.headline(bound),
            None => self.report.sentences.first().cloned().unwrap_or_default(),
        };
        let surface = Surface { width: 900.0, height: height as f64, dark: false };
        svg::paint(view.gantt(surface, Viewport::WHOLE), &title, LIGHT.ground)
    }
}
