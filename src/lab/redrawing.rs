//! New problems from a given one: its times are drawn afresh, and all else about it stays.

use super::{SimilarProblems, Variation};
use crate::base::message::Result;
use crate::base::number::Number;
use crate::base::parameter::{Parameter, ParameterValues, Settings};
use crate::base::random::Random;
use crate::base::time::significant;

pub const REDRAW: Parameter = Parameter::whole("redraw", "Redraw each task, ± %", "0", 0, 99);
pub const VARIATION: Variation = Variation { parameter: REDRAW, is_drawn: true };

/// This is a percentage. It is wide enough to change the order of the tasks, and narrow enough to keep long ones
/// long.
const FOR_PROBLEMS_ALIKE: usize = 50;
/// Keeps the draws apart from those of an algorithm, or of another variation, with the same seed.
const STREAM: usize = 2;
const DIGITS: i32 = 4;

pub struct Redrawing {
    spread: f64,
    random: Random,
}

/// One task's times are multiplied by this.
#[derive(Clone, Copy)]
pub struct Factor(f64);

impl Redrawing {
    /// `given` holds no parameter but [`REDRAW`].
    pub fn of(given: &ParameterValues, seed: u64) -> Result<Self> {
        Ok(Self::within(Settings::new("The problem", &[REDRAW], given)?.whole(REDRAW.name), seed))
    }

    pub fn within(percent: usize, seed: u64) -> Self {
        Self { spread: percent as f64 / 100.0, random: Random::stream(seed, STREAM, 0) }
    }

    pub fn next_factor(&mut self) -> Factor {
        Factor(self.random.between(1.0 - self.spread, 1.0 + self.spread))
    }
}

impl Factor {
    /// Times that were equal stay equal.
    pub fn times(self, time: Number) -> Result<Number> {
        if self.0 == 1.0 { Ok(time) } else { Number::parse(&significant(time.to_float() * self.0, DIGITS)) }
    }
}

impl SimilarProblems {
    /// This suits a problem that has something which no generator makes.
    pub fn redrawn() -> Self {
        Self::default().with(REDRAW.name, FOR_PROBLEMS_ALIKE)
    }
}
