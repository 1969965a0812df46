//! How gaps and sizes are spread. Every distribution here has mean 1.

use serde::{Deserialize, Serialize};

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
}

impl Distribution {
    /// `variation` is the standard deviation over the mean, and 1 or more.
    pub fn named(name: &str, stages: usize, variation: f64) -> Self {
        let square = variation * variation;
        match name {
            "erlang" => Self::Erlang(stages),
            "hyperexponential" => {
                Self::Hyperexponential((1.0 + ((square - 1.0) / (square + 1.0)).sqrt()) / 2.0)
            }
            "constant" => Self::Constant,
            _ => Self::Exponential,
        }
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
        }
    }

    pub fn variance(self) -> f64 {
        match self {
            Self::Exponential => 1.0,
            Self::Erlang(stages) => 1.0 / stages as f64,
            Self::Hyperexponential(short) => 0.5 / (short * (1.0 - short)) - 1.0,
            Self::Constant => 0.0,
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
        }
    }
}
