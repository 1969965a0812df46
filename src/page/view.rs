//! A finished run as the page shows it: figures, words and pictures for any step.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::bag_view::BagView;
use super::cube_view::CubeView;
use super::unpack;
use crate::catalog::{heuristic_with, method_with};
use crate::explanation::{Explanation, Sentence};
use crate::figure::gantt::Viewport;
use crate::figure::palette::{DARK, LIGHT, Palette};
use crate::figure::scene::{Rect, Scene};
use crate::fraction::Fraction;
use crate::gap::{Gap, above, gap};
use crate::lab::Problem;
use crate::message::Result;
use crate::parameter::Given;
use crate::{bag, cube};

/// How many of the latest steps the chart's table lists.
pub const LISTED: usize = 200;

/// All but `summary` and `colour` are about the step that was last sought.
pub trait View {
    fn summary(&self) -> Summary;
    /// `binary` is how a hypercube's processors are written.
    fn seek(&mut self, step: usize, binary: bool) -> Frame;
    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene;
    fn curve(&self, surface: Surface) -> Scene;
    /// Of the Gantt chart as last laid out.
    fn tip_at(&self, x: f64, y: f64) -> Option<Tip>;
    fn bars_of(&self, task: usize) -> Vec<Rect>;
    fn colour(&self, task: usize) -> Option<String>;
    /// What the chart and the curve show, as a table.
    fn listing(&self) -> Listing;
    fn as_cube(&mut self) -> Option<&mut CubeView> {
        None
    }
}

/// `packed` comes from a [`super::runner::Runner`] that holds this very problem.
pub fn open(problem: &Problem, id: &str, given: &Given, packed: &[u8]) -> Result<Box<dyn View>> {
    Ok(match problem.clone() {
        Problem::Bag(problem) => {
            let (heuristic, settings) = heuristic_with(id, given)?;
            Box::new(BagView::new(bag::run::Run { problem, heuristic, settings, record: unpack(packed)? }))
        }
        Problem::Cube(problem) => {
            let ((method, settings), (record, bound)) = (method_with(id, given)?, unpack(packed)?);
            Box::new(CubeView::new(cube::run::Run { problem, method, settings, record }, bound))
        }
    })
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
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub algorithm: &'static str,
    pub steps: usize,
    /// What one step does.
    pub step_name: &'static str,
    pub rows: usize,
    /// Where the time axis ends.
    pub horizon: f64,
    pub makespan: String,
    pub gap: GapText,
    pub bound_is_optimum: bool,
    pub bound_reason: Sentence,
    /// About the algorithm on this problem.
    pub remarks: Vec<String>,
}

/// "optimal", a percentage above it, or a dash.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GapText {
    pub at_most: String,
    /// For when some run meets the bound.
    pub exactly: String,
}

/// `makespan` is `None` where a deadline was missed.
pub fn gap_text(makespan: Option<Fraction>, bound: Fraction) -> GapText {
    let both = |text: &str| GapText { at_most: text.into(), exactly: text.into() };
    match makespan.map(|makespan| (makespan, gap(makespan, bound))) {
        Some((_, Gap::Optimal)) => both("optimal"),
        Some((makespan, Gap::AtMost(at_most))) => GapText { at_most, exactly: above(makespan, bound) },
        _ => both("–"),
    }
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or("–".into(), |share| format!("{:.0}%", share * 100.0))
}

/// The run after some steps.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub step: usize,
    pub makespan: String,
    pub utilisation: String,
    /// The figure that is particular to the lab or the algorithm.
    pub extra: Stat,
    pub imbalance: String,
    pub explanation: Option<Explanation>,
    /// When the step's own task starts.
    pub starts_at: f64,
    /// A deadline that the user may drag.
    pub deadline: Option<f64>,
}

#[derive(Serialize, Tsify)]
pub struct Stat {
    pub name: &'static str,
    pub means: &'static str,
    pub value: String,
}

#[derive(Serialize, Tsify)]
pub struct Tip {
    pub heading: String,
    pub detail: String,
    pub task: Option<usize>,
    /// The task's time, where the pointer is on an end that can be dragged to change it.
    pub grip: Option<f64>,
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    pub caption: String,
    pub headings: &'static [&'static str],
    /// A task, and its cells. The first is its name.
    pub rows: Vec<(usize, Vec<String>)>,
}
