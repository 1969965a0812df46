//! A finished run as the page shows it: figures, words and pictures for any step.

use serde::{Deserialize, Serialize};

use super::Run;
use super::algorithm::Algorithm;
use super::bound::Bound;
use super::gesture::{Handle, Item};
use super::report::{Measured, ends_at};
use super::terms::{self, Term};
use super::verdict::Verdict;
use crate::base::explanation::{Explanation, Sentence, say};
use crate::base::fraction::{self, Fraction};
use crate::base::parameter::Given;
use crate::figure::gantt::Viewport;
use crate::figure::palette::{DARK, LIGHT, Palette};
use crate::figure::scene::{Rect, Scene};
use std::rc::Rc;

/// How many of the latest steps the chart's table lists.
pub const LISTED: usize = 200;

/// All but `summary` and `colour` are about the step that was last sought.
pub trait View: std::any::Any {
    fn summary(&self) -> Summary;
    fn seek(&mut self, cursor: &Cursor) -> Frame;
    /// Takes the worker's bounds in place of the quick one. A step must be sought afterwards.
    fn tighten(&mut self, _bounds: &[Bound]) {}
    /// A search's convergence curve or tree, and the step at a point of it.
    fn course(&mut self, _surface: Surface) -> Option<&Scene> {
        None
    }
    fn step_at(&self, _x: f64) -> Option<usize> {
        None
    }
    /// The chart over time.
    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene;
    /// The finished run in a strip, for finding a part of a long one.
    fn overview(&self, _surface: Surface) -> Option<Scene> {
        None
    }
    fn curve(&self, surface: Surface) -> Scene;
    /// The lab's own picture.
    fn diagram(&mut self, _surface: Surface, _lens: Lens) -> Option<&Scene> {
        None
    }
    /// These five are of the pictures as last laid out.
    fn tip_at(&self, x: f64, y: f64) -> Option<Tip>;
    fn diagram_tip_at(&self, _x: f64, _y: f64) -> Option<Tip> {
        None
    }
    fn bars_of(&self, _task: usize) -> Vec<Rect> {
        Vec::new()
    }
    fn nodes_of(&self, _task: usize) -> Vec<Rect> {
        Vec::new()
    }
    fn handles(&self) -> Vec<Handle> {
        Vec::new()
    }
    fn colour(&self, task: usize) -> Option<String>;
    /// What the pictures show, as a table.
    fn listing(&self) -> Listing;
    /// The same for each machine.
    fn by_machine(&self) -> Option<Listing> {
        None
    }

    /// How the machines are joined.
    fn network(&self, _surface: Surface) -> Option<Scene> {
        None
    }

    fn inspect(&self, _item: Item) -> Option<Inspection> {
        None
    }

    fn occupancy(&self, _time: f64) -> Option<Occupancy> {
        None
    }

    /// Draws another run's curves behind its own. Returns false if it has no such curves.
    fn overlay(&mut self, _label: &str, _other: Rc<dyn Run>) -> bool {
        false
    }
}

/// Against the one of `bounds` that is of its model.
pub fn of(run: Rc<dyn Run>, label: &str, bounds: &[Bound]) -> Box<dyn View> {
    let own = bounds.iter().find(|bound| bound.model == run.about().can.model);
    run.view(label, own.cloned())
}

/// What the user has chosen to look at.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Cursor {
    /// `None` for the finished run.
    pub step: Option<usize>,
    /// An instant of a simulation, which then overrides the step.
    pub time: Option<f64>,
    /// The lab's own ways of showing, by their fields in a link. Those at their default may be left out.
    #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
    pub options: Given,
    /// Whether the step is one of those that come before placing.
    pub ranks: bool,
    pub selected: Option<Item>,
    /// Whether to leave out what would answer a student’s question.
    #[serde(default)]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub conceals: Option<bool>,
    /// Whether to draw the schedule alone, without the step's outline and the places not chosen.
    #[serde(default, rename = "isPlain")]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub is_plain: Option<bool>,
}

/// How the lab's own picture is looked at. Changing it needs no new frame.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Lens {
    pub time: f64,
    #[cfg_attr(feature = "web", tsify(optional))]
    pub viewport: Option<Viewport>,
    /// An edge that was just refused.
    #[cfg_attr(feature = "web", tsify(optional))]
    pub refused: Option<(usize, usize)>,
}

impl Cursor {
    pub fn asks_for(&self, option: &str, value: &str) -> bool {
        self.options.get(option).is_some_and(|own| own == value)
    }

    pub fn conceals(&self) -> bool {
        self.conceals == Some(true)
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain == Some(true)
    }

    pub fn step_of(&self, steps: usize) -> usize {
        self.step.map_or(steps, |step| step.min(steps))
    }
}

/// A canvas's size in CSS pixels, and its theme.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Surface {
    pub width: f64,
    pub height: f64,
    pub dark: bool,
}

impl Surface {
    pub fn palette(self) -> &'static Palette {
        if self.dark { &DARK } else { &LIGHT }
    }
}

/// The finished run.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub algorithm: &'static str,
    pub steps: usize,
    /// What one step does.
    pub step_name: &'static str,
    pub rows: usize,
    /// Where the time axis ends.
    pub horizon: f64,
    /// How much time the clock plays in a second.
    pub pace: f64,
    /// Of a schedule that is ranked by its makespan.
    pub ending: Option<Ending>,
    /// Of any other schedule: what the first of a frame's figures comes to.
    pub result: Option<String>,
    pub stats: Vec<Stat>,
    /// What to say before the first step.
    pub opening: Sentence,
    /// About the algorithm on this problem.
    pub remarks: Vec<String>,
    pub warning: Option<String>,
    pub phase: Option<Phase>,
    /// Of a task graph's drawing.
    pub layers: usize,
}

/// The steps that come before placing.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Phase {
    /// Whether those steps go on from these, rather than being another view of the same.
    pub leads_on: bool,
    /// The name of the steps that follow.
    pub then: &'static str,
    pub name: &'static str,
    pub step_name: &'static str,
    pub steps: usize,
}

impl Summary {
    pub fn new(about: &Algorithm, steps: usize, rows: usize, horizon: f64) -> Self {
        let opening = match steps {
            0 => say("There is nothing to schedule yet. Add a row, or open a file.", []),
            _ => say("Nothing is decided yet. Step forward, or press Play.", []),
        };
        Self {
            algorithm: about.id,
            steps,
            step_name: "Step",
            rows,
            horizon,
            pace: horizon / 10.0,
            ending: None,
            result: None,
            stats: Vec::new(),
            opening,
            remarks: Vec::new(),
            warning: None,
            phase: None,
            layers: 0,
        }
    }
}

/// A schedule's makespan, beside its bound.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    pub makespan: String,
    pub verdict: Verdict,
    pub bound: f64,
    pub bound_reason: Sentence,
    /// An algorithm that gives an optimal schedule, where this one does not.
    pub optimal_by: Option<String>,
}

impl Ending {
    /// `makespan` is `None` where a deadline was missed.
    pub fn new(makespan: Option<Fraction>, bound: &Bound) -> Self {
        Self {
            makespan: ends_at(makespan),
            verdict: bound.judge(makespan),
            bound: fraction::float(bound.time),
            bound_reason: bound.reason.clone(),
            optimal_by: bound.met_by.clone().filter(|_| makespan != Some(bound.time)),
        }
    }
}

/// The run after some steps.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub step: usize,
    pub stats: Vec<Stat>,
    pub imbalance: String,
    pub explanation: Option<Explanation>,
    /// When the step's own task starts, or the instant of a simulation.
    pub starts_at: f64,
    /// Where the chart draws a deadline.
    pub deadline: Option<f64>,
    /// Why the selected task starts when it does.
    pub causes: Option<Sentence>,
    /// Whether there is a [`View::course`] to draw.
    pub has_course: bool,
    pub has_overview: bool,
    /// What the colours may stand for, and unless that is the tasks' names, each class with its colour.
    pub colours: Option<Offer>,
    pub legend: Vec<(String, String)>,
    /// The ways of showing a large diagram, and what the chosen one leaves out.
    pub sights: Option<Offer>,
    pub unseen: Option<String>,
}

/// The values that one of [`Cursor::options`] can take here, each with its name.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Offer {
    pub values: Vec<(&'static str, &'static str)>,
    pub chosen: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Stat {
    pub name: &'static str,
    pub means: String,
    pub value: String,
    /// Such as "± 1.2".
    pub margin: Option<String>,
}

impl From<Measured> for Stat {
    fn from(figure: Measured) -> Self {
        Self::new(figure.name, figure.means, figure.text)
    }
}

impl Stat {
    pub fn new(name: &'static str, means: &str, value: String) -> Self {
        Self { name, means: means.into(), value, margin: None }
    }

    pub fn of(Term { name, means }: Term, value: String) -> Self {
        Self::new(name, means, value)
    }

    pub fn makespan(value: String) -> Self {
        Self::of(terms::MAKESPAN, value)
    }

    pub fn utilisation(share: Option<f64>) -> Self {
        Self::of(terms::UTILISATION, share.map_or("–".into(), |share| format!("{:.0}%", share * 100.0)))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Tip {
    pub heading: String,
    pub detail: String,
    pub task: Option<usize>,
    /// The task's time, where the pointer is on an end that can be dragged to change it.
    pub grip: Option<f64>,
    pub edge: Option<usize>,
    /// Where it is about several tasks, the first.
    pub first: Option<usize>,
}

impl Tip {
    pub fn new([heading, detail]: [String; 2], task: Option<usize>) -> Self {
        Self { heading, detail, task, grip: None, edge: None, first: None }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Listing {
    pub caption: String,
    pub headings: Vec<&'static str>,
    /// Each row's task, and its cells. The first is its name.
    pub rows: Vec<(Option<usize>, Vec<String>)>,
}

impl Listing {
    pub fn latest(count: usize, nouns: &str) -> String {
        if count > LISTED { format!("The latest {LISTED} {nouns}") } else { format!("The {nouns} so far") }
    }
}

/// What is needed to edit a task or an edge where it is drawn.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Inspection {
    pub name: String,
    /// A task's times, or an edge's data.
    pub weight: String,
    /// `None` while it is out of view.
    pub rect: Option<Rect>,
}

/// Who is where at one instant, in words.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Occupancy {
    /// A job, its name and its place.
    pub running: Vec<(usize, String, String)>,
    /// Running jobs that are not named.
    pub more: usize,
    pub idle: u32,
    /// The queue, where jobs arrive over time.
    pub waiting: Option<String>,
    pub has_fragmentation: bool,
}
