//! What a Gantt chart shows beside its bars. Each kind of line has a style of its own.

mod drawing;
mod guides;
mod number_line;
mod stairs;
mod traces;

use std::ops::Range;

use super::palette::Colour;

const SIZE: f64 = 12.0;

/// The height that a number line takes below the time axis.
pub const NUMBER_LINE: f64 = 22.0;

#[derive(Default)]
pub struct Marks {
    /// At most two.
    pub guides: Vec<Guide>,
    /// Rows, and when they are busy until. Each is labelled with the time that it has left.
    pub stairs: Vec<(Range<usize>, f64, String)>,
    pub levels: Vec<f64>,
    /// Shaded stretches of time.
    pub bands: Vec<Range<f64>>,
    pub band_label: Option<BandLabel>,
    /// The user has picked these rows out.
    pub lit_rows: Vec<Range<usize>>,
    pub number_line: Option<NumberLine>,
    pub transfers: Vec<Transfer>,
    pub outlines: Vec<Outline>,
    pub dues: Vec<Due>,
    /// Rows, and the time at which their task is killed.
    pub cuts: Vec<(Range<usize>, f64)>,
    pub stay: Option<Stay>,
    pub traces: Vec<Trace>,
    /// The tasks were planned to run here. The bars, which are thinner then, show what really happens.
    pub plan: Vec<Outline>,
}

/// A thin line under a row shows where a task ran before the user changed the run.
pub struct Trace {
    pub row: usize,
    pub time: Range<f64>,
    pub colour: Colour,
    pub label: Option<String>,
}

/// This says what the shading means, in a part of it that no bar covers.
pub struct BandLabel {
    pub rows: Range<usize>,
    pub time: Range<f64>,
    /// The first of these that fits is written.
    pub texts: &'static [&'static str],
}

/// A task's time in the queue, drawn as an arrow to its bar.
pub struct Stay {
    pub rows: Range<usize>,
    pub time: Range<f64>,
}

/// Around a block of tasks, or in a task's colour around the time that it might have taken.
pub struct Outline {
    pub rows: Range<usize>,
    pub time: Range<f64>,
    pub colour: Option<Colour>,
}

/// When the task on a row is due, and when it ends.
pub struct Due {
    pub row: usize,
    pub at: f64,
    pub end: f64,
    pub colour: Colour,
}

/// Data on its way. Each end is a row and a time.
pub struct Transfer {
    pub from: (usize, f64),
    pub to: (usize, f64),
    pub is_strong: bool,
}

pub struct NumberLine {
    /// Where the answer was known to lie before any probe.
    pub bracket: Range<f64>,
    /// The times tried, oldest first.
    pub probes: Vec<(f64, Outcome)>,
}

#[derive(Clone)]
pub struct Guide {
    pub kind: GuideKind,
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum GuideKind {
    Bound,
    Deadline,
    /// What a theorem says that the makespan cannot pass.
    Guarantee,
    Now,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Fails,
    Holds,
    Answer,
}
