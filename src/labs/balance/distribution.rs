//! How gaps and sizes are spread. Every distribution here has mean 1.

use serde::{Deserialize, Serialize};

use super::model;
use crate::base::message::{Result, refuse};
use crate::base::parameter::{Parameter, Settings};
use crate::base::random::Random;

/// A stream of draws from one distribution. They are made several at a time, so that their logarithms overlap
/// in the processor.
#[derive(Serialize, Deserialize)]
pub struct Draws {
    random: Random,
    ahead: [f64; AHEAD],
    used: usize,
}

const AHEAD: usize = 8;

impl Draws {
    pub fn new(random: Random) -> Self {
        Self { random, ahead: [0.0; AHEAD], used: AHEAD }
    }

    #[inline]
    pub fn next(&mut self, distribution: Distribution) -> f64 {
        if self.used >= AHEAD {
            self.refill(distribution);
        }
        self.used += 1;
        self.ahead[self.used - 1]
    }

    #[inline(never)]
    fn refill(&mut self, distribution: Distribution) {
        self.ahead.fill_with(|| distribution.draw(&mut self.random));
        self.used = 0;
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Distribution {
    #[default]
    Exponential,
    /// The mean of this many exponentials.
    Erlang(usize),
    /// One of two exponentials, the shorter with this chance. Each gives half of the mean.
    Hyperexponential(f64),
    Constant,
    Pareto(Pareto),
}

/// A bounded Pareto distribution: most draws are near the least, and a few are huge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pareto {
    shape: f64,
    /// This is the greatest draw over the least.
    spread: f64,
    least: f64,
    /// This is the share of an unbounded Pareto distribution that lies within the spread.
    kept: f64,
}

impl Pareto {
    fn new(shape: f64, spread: f64) -> Self {
        let from_one = Self { shape, spread, least: 1.0, kept: -libm::expm1(-shape * libm::log(spread)) };
        Self { least: 1.0 / from_one.moment_below(1, f64::INFINITY), ..from_one }
    }

    fn moment_below(self, order: i32, limit: f64) -> f64 {
        let log = libm::log((limit / self.least).clamp(1.0, self.spread));
        let power = f64::from(order) - self.shape;
        let integral = if power == 0.0 { log } else { libm::expm1(power * log) / power };
        libm::pow(self.least, order.into()) * self.shape * integral / self.kept
    }
}

/// Gives [`Distribution::moment_below`] for the mean of so many exponentials.
fn erlang_moment_below(stages: usize, order: i32, limit: f64) -> f64 {
    let whole: f64 = (0..order).map(|step| 1.0 + f64::from(step) / stages as f64).product();
    // Beyond this, e to the minus that is 0 in a float.
    let scaled = (limit * stages as f64).min(1e4);
    let mut term = libm::exp(-scaled);
    let mut above = 0.0;
    for count in 1..=stages + order as usize {
        above += term;
        term *= scaled / count as f64;
    }
    whole * (1.0 - above)
}

impl Distribution {
    /// `choice` is the model's parameter that names it.
    pub fn of(choice: Parameter, model: &Settings) -> Result<Self> {
        let within = |parameter: Parameter, least: f64, most: f64| {
            let value = model.float(parameter.name);
            if !(least..=most).contains(&value) {
                refuse!("The model: {} must be from {least} to {most}, not {value}.", parameter.name);
            }
            Ok(value)
        };
        let variation = within(model::VARIATION, 1.0, 100.0)?;
        let shape = within(model::SHAPE, 0.1, 10.0)?;
        let spread = within(model::SPREAD, 2.0, 1e9)?;
        let square = variation * variation;
        Ok(match model.choice(choice.name) {
            "erlang" => Self::Erlang(model.whole(model::STAGES.name)),
            "hyperexponential" => {
                Self::Hyperexponential((1.0 + ((square - 1.0) / (square + 1.0)).sqrt()) / 2.0)
            }
            "constant" => Self::Constant,
            "pareto" => Self::Pareto(Pareto::new(shape, spread)),
            _ => Self::Exponential,
        })
    }

    #[inline]
    pub fn draw(self, random: &mut Random) -> f64 {
        match self {
            Self::Exponential => random.exponential(),
            Self::Erlang(stages) => (0..stages).map(|_| random.exponential()).sum::<f64>() / stages as f64,
            Self::Hyperexponential(short) => {
                let chance = if random.between(0.0, 1.0) < short { short } else { 1.0 - short };
                random.exponential() / (2.0 * chance)
            }
            Self::Constant => 1.0,
            Self::Pareto(Pareto { shape, least, kept, .. }) => {
                least * libm::exp(-libm::log(1.0 - kept * random.between(0.0, 1.0)) / shape)
            }
        }
    }

    pub fn variance(self) -> f64 {
        match self {
            Self::Exponential => 1.0,
            Self::Erlang(stages) => 1.0 / stages as f64,
            Self::Hyperexponential(short) => 0.5 / (short * (1.0 - short)) - 1.0,
            Self::Constant => 0.0,
            Self::Pareto(pareto) => pareto.moment_below(2, f64::INFINITY) - 1.0,
        }
    }

    /// Gives the mean of a draw to the power `order`, where draws above the limit count as 0.
    pub fn moment_below(self, order: i32, limit: f64) -> f64 {
        let branch = |chance: f64| {
            let mean = 0.5 / chance;
            chance * libm::pow(mean, order.into()) * erlang_moment_below(1, order, limit / mean)
        };
        match self {
            Self::Exponential => erlang_moment_below(1, order, limit),
            Self::Erlang(stages) => erlang_moment_below(stages, order, limit),
            Self::Hyperexponential(short) => branch(short) + branch(1.0 - short),
            Self::Constant => f64::from(u8::from(limit >= 1.0)),
            Self::Pareto(pareto) => pareto.moment_below(order, limit),
        }
    }

    /// The mean of e^(−s·X).
    pub fn laplace(self, s: f64) -> f64 {
        let branch = |chance: f64| chance / (1.0 + s / (2.0 * chance));
        match self {
            Self::Exponential => 1.0 / (1.0 + s),
            Self::Erlang(stages) => libm::pow(1.0 + s / stages as f64, -(stages as f64)),
            Self::Hyperexponential(short) => branch(short) + branch(1.0 - short),
            Self::Constant => libm::exp(-s),
            Self::Pareto(_) => unreachable!("only gaps are transformed, and the model offers no Pareto gaps"),
        }
    }
}
