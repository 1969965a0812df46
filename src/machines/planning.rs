//! How often the plan is remade, and the background load that slows the machines in between.

use crate::base::message::{Result, refuse};
use crate::base::number::Number;
use crate::base::parameter::{Given, Parameter, Settings};
use crate::base::random::Random;
use crate::base::time::Ticks;

/// Placements planned, and machines looked at, over all the events.
pub const MOST_WORK: usize = 5_000_000;

pub const PARAMETERS: [Parameter; 3] = [
    Parameter::optional("interval", "Plan again every", "never"),
    Parameter::whole("load", "Slowed by up to, %", "0", 0, 1000),
    Parameter { label: "Seed of the load", ..Parameter::SEED },
];

#[derive(Debug, Clone, Copy)]
pub struct Planning<Time = Ticks> {
    pub interval: Time,
    /// In percent.
    pub load: usize,
    pub seed: u64,
}

impl Planning<Number> {
    pub fn read(given: &Given) -> Result<Option<Self>> {
        let settings = Settings::new("The planning", &PARAMETERS, given)?;
        match (settings.number("interval"), settings.whole("load")) {
            (None, 0) => Ok(None),
            (None, _) => {
                refuse!("The background load changes at each scheduling event, so set an interval first.")
            }
            (Some(Number::ZERO), _) => {
                refuse!("The interval between plans must be more than 0, or blank for never.")
            }
            (Some(interval), load) => Ok(Some(Self { interval, load, seed: settings.seed() })),
        }
    }
}

impl Planning {
    /// How long the machine takes until the next event, in percent of the table's times. Neighbouring
    /// events share a draw, so the load drifts.
    pub fn slowdown(&self, machine: usize, event: usize) -> i64 {
        let draw = |event| Random::stream(self.seed, machine, event).below(self.load + 1);
        100 + (draw(event) + draw(event + 1)) as i64 / 2
    }

    pub fn time(&self, event: usize) -> Ticks {
        event as Ticks * self.interval
    }
}

#[inline]
pub fn scaled(time: Ticks, times: i64, over: i64) -> Ticks {
    // The narrow division is several times as quick.
    match (time as u64).checked_mul(times as u64) {
        Some(product) => product.div_ceil(over as u64) as Ticks,
        None => (time as u128 * times as u128).div_ceil(over as u128) as Ticks,
    }
}
