//! A finished run as the page shows it: figures, words and pictures for any step.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::balance_view::BalanceView;
use super::cube_view::CubeView;
use super::graph_view::GraphView;
use super::runs::Proof;
use crate::algorithm::Algorithm;
use crate::explanation::{Explanation, Sentence, say};
use crate::figure::gantt::Viewport;
use crate::figure::palette::{DARK, LIGHT, Palette};
use crate::figure::scene::{Rect, Scene};
use crate::fraction;
use crate::fraction::Fraction;
use crate::gap::{Gap, above, below, gap};
use crate::graph::editing::Item;
use crate::time::{Scale, Ticks};

/// How many of the latest steps the chart's table lists.
pub const LISTED: usize = 200;

/// All but `summary` and `colour` are about the step that was last sought.
pub trait View {
    fn summary(&self) -> Summary;
    fn seek(&mut self, cursor: Cursor) -> Frame;
    /// Takes the worker's bound in place of the quick one. A step must be sought afterwards.
    fn tighten(&mut self, _proof: Proof) {}
    /// A search's convergence curve or tree, and the step at a point of it.
    fn course(&mut self, _surface: Surface) -> Option<&Scene> {
        None
    }
    fn step_at(&self, _x: f64) -> Option<usize> {
        None
    }
    /// The chart over time.
    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene;
    fn curve(&self, surface: Surface) -> Scene;
    /// The lab's own picture.
    fn diagram(&mut self, _surface: Surface, _lens: Lens) -> Option<&Scene> {
        None
    }
    /// These four are of the pictures as last laid out.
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
    fn colour(&self, task: usize) -> Option<String>;
    /// What the pictures show, as a table.
    fn listing(&self) -> Listing;
    fn as_graph(&mut self) -> Option<&mut GraphView> {
        None
    }
    fn as_comparison(&self) -> Option<&super::compare_view::CompareView> {
        None
    }

    fn as_cube(&mut self) -> Option<&mut CubeView> {
        None
    }
    fn as_balance(&mut self) -> Option<&mut BalanceView> {
        None
    }
}

/// What the user has chosen to look at.
#[derive(Clone, Copy, Default, Deserialize, Tsify)]
pub struct Cursor {
    /// `None` for the finished run.
    pub step: Option<usize>,
    /// An instant of a simulation, which then overrides the step.
    pub time: Option<f64>,
    /// How a hypercube's processors are written.
    pub binary: bool,
    pub chart: Chart,
    /// Whether the step is one of those that come before placing.
    pub ranks: bool,
    pub selected: Option<Item>,
    /// Whether to leave out what would answer a student’s question.
    #[serde(default)]
    #[tsify(optional)]
    pub conceals: Option<bool>,
    /// Whether to draw the schedule alone, without the step's outline and the places not chosen.
    #[serde(default, rename = "isPlain")]
    #[tsify(optional)]
    pub is_plain: Option<bool>,
}

/// How the lab's own picture is looked at. Changing it needs no new frame.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Lens {
    pub time: f64,
    #[tsify(optional)]
    pub viewport: Option<Viewport>,
    /// An edge that was just refused.
    #[tsify(optional)]
    pub refused: Option<(usize, usize)>,
}

impl Cursor {
    pub fn is_plain(self) -> bool {
        self.is_plain == Some(true)
    }

    pub fn step_of(self, steps: usize) -> usize {
        self.step.map_or(steps, |step| step.min(steps))
    }
}

/// What is shown under a simulation's queues.
#[derive(Clone, Copy, Default, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    #[default]
    Imbalance,
    Queues,
    Responses,
    Figures,
}

/// A canvas's size in CSS pixels, and its theme.
#[derive(Clone, Copy, Deserialize, Tsify)]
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
#[derive(Clone, Serialize, Tsify)]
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
    /// Of a schedule.
    pub ending: Option<Ending>,
    pub stats: Vec<Stat>,
    /// What to say before the first step.
    pub opening: Sentence,
    /// About the algorithm on this problem.
    pub remarks: Vec<String>,
    pub warning: Option<String>,
    pub phase: Option<Phase>,
    /// Of a task graph's drawing.
    pub layers: usize,
    pub is_search: bool,
}

/// The steps that come before placing.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Phase {
    /// In links.
    pub id: &'static str,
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
            stats: Vec::new(),
            opening,
            remarks: Vec::new(),
            warning: None,
            phase: None,
            layers: 0,
            is_search: false,
        }
    }
}

/// A schedule's makespan, beside its bound.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    pub makespan: String,
    /// "optimal", a percentage, or a dash.
    pub gap: String,
    /// Whether the percentage is only a ceiling.
    pub is_at_most: bool,
    pub bound: f64,
    pub bound_reason: Sentence,
    /// An algorithm that gives an optimal schedule, where this one does not.
    pub optimal_by: Option<String>,
}

impl Ending {
    /// `makespan` is `None` where a deadline was missed.
    pub fn new(
        makespan: Option<Fraction>,
        bound: Fraction,
        is_optimum: bool,
        bound_reason: Sentence,
    ) -> Self {
        let text = match makespan.map(|makespan| (makespan, gap(makespan, bound))) {
            Some((makespan, _)) if makespan < bound => format!("{} below", below(makespan, bound)),
            Some((_, Gap::Optimal)) => "optimal".into(),
            Some((makespan, Gap::AtMost(at_most))) => {
                if is_optimum {
                    above(makespan, bound)
                } else {
                    at_most
                }
            }
            _ => "–".into(),
        };
        Self {
            makespan: makespan.map_or("too late".into(), fraction::brief),
            is_at_most: !is_optimum && text.ends_with('%'),
            gap: text,
            bound: fraction::float(bound),
            bound_reason,
            optimal_by: None,
        }
    }

    pub fn of(scale: Scale, makespan: Ticks, Proof { bound, optimal_by, .. }: &Proof) -> Self {
        let ending = Self::new(
            Some(scale.value(makespan)),
            scale.value(bound.time),
            bound.is_optimum,
            bound.reason.clone(),
        );
        Self { optimal_by: optimal_by.clone().filter(|_| makespan != bound.time), ..ending }
    }
}

/// The run after some steps.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub step: usize,
    pub stats: Vec<Stat>,
    pub imbalance: String,
    pub explanation: Option<Explanation>,
    /// When the step's own task starts, or the instant of a simulation.
    pub starts_at: f64,
    /// A deadline that the user may drag.
    pub deadline: Option<f64>,
    /// Why the selected task starts when it does.
    pub causes: Option<Sentence>,
    /// Whether there is a [`View::course`] to draw.
    pub has_course: bool,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Stat {
    pub name: &'static str,
    pub means: String,
    pub value: String,
    /// Such as "± 1.2".
    pub margin: Option<String>,
}

impl Stat {
    pub fn new(name: &'static str, means: &str, value: String) -> Self {
        Self { name, means: means.into(), value, margin: None }
    }

    pub fn makespan(value: String) -> Self {
        Self::new("Makespan", "When the last of the tasks placed so far ends.", value)
    }

    pub fn utilisation(share: Option<f64>) -> Self {
        let means = "The share of the machines’ time, up to the makespan, that goes to tasks.";
        Self::new("Utilisation", means, share.map_or("–".into(), |share| format!("{:.0}%", share * 100.0)))
    }
}

#[derive(Serialize, Tsify)]
pub struct Tip {
    pub heading: String,
    pub detail: String,
    pub task: Option<usize>,
    /// The task's time, where the pointer is on an end that can be dragged to change it.
    pub grip: Option<f64>,
    pub edge: Option<usize>,
}

impl Tip {
    pub fn new([heading, detail]: [String; 2], task: Option<usize>) -> Self {
        Self { heading, detail, task, grip: None, edge: None }
    }
}

#[derive(Serialize, Tsify)]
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
