//! What happens to a host from outside: a burst of tasks, a slowdown or a stop.

use serde::{Deserialize, Serialize};

use super::model::{BURST_AT, SLOW_FROM, SLOW_UNTIL};
use crate::base::message::{Result, counted, refuse};
use crate::base::number::Number;
use crate::base::parameter::{ParameterValues, Settings};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub host: usize,
    pub at: Number,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Burst {
        tasks: Number,
        /// Its tasks take the sizes that the host's next arrivals would have had, and those get later ones.
        /// A burst that is written as a host's own key does so.
        shifts_sizes: bool,
    },
    Slowdown {
        times: Number,
        until: Option<Number>,
    },
    Stop {
        until: Number,
    },
}

impl Event {
    /// Makes the events that a host's own `burst` and `slowdown` stand for, at their usual times.
    pub fn of_host(host: usize, burst: Number, slowdown: Number) -> impl Iterator<Item = Self> {
        let burst = (burst != Number::ZERO).then_some(Effect::Burst { tasks: burst, shifts_sizes: true });
        let slowdown = (slowdown != Number::ONE).then_some(Effect::Slowdown { times: slowdown, until: None });
        burst.into_iter().chain(slowdown).map(move |effect| Self { host, at: Number::whole(1000), effect })
    }

    pub fn until(self) -> Option<Number> {
        match self.effect {
            Effect::Burst { .. } => None,
            Effect::Slowdown { until, .. } => until,
            Effect::Stop { until } => Some(until),
        }
    }

    pub fn noun(self) -> &'static str {
        match self.effect {
            Effect::Burst { .. } => "burst",
            Effect::Slowdown { .. } => "slowdown",
            Effect::Stop { .. } => "stop",
        }
    }

    /// Says what happens, for a label on the curve.
    pub fn label(self, host: &str) -> String {
        match self.effect {
            Effect::Burst { tasks, .. } => {
                format!("{} at {host}", counted(tasks.numerator() as usize, "task"))
            }
            Effect::Slowdown { times, .. } => format!("{host} is {times}× slower"),
            Effect::Stop { .. } => format!("{host} is stopped"),
        }
    }

    /// It lasts as long as before.
    pub fn moved_to(self, at: f64) -> Result<Self> {
        let shifted = |until: Number| tidy(at + (until.to_float() - self.at.to_float()));
        let effect = match self.effect {
            Effect::Burst { .. } => self.effect,
            Effect::Slowdown { times, until } => {
                Effect::Slowdown { times, until: until.map(shifted).transpose()? }
            }
            Effect::Stop { until } => Effect::Stop { until: shifted(until)? },
        };
        Ok(Self { at: tidy(at)?, effect, ..self })
    }

    pub fn check(self) -> Result<()> {
        if self.at.numerator() < 0 {
            refuse!("Its time must be 0 or more, not {}.", self.at);
        }
        if let Some(until) = self.until().filter(|until| until.to_fraction() < self.at.to_fraction()) {
            refuse!("The {} starts at time {}, so it cannot end at time {until}.", self.noun(), self.at);
        }
        match self.effect {
            Effect::Burst { tasks, .. } => check_burst(tasks).map(drop),
            Effect::Slowdown { times, .. } => check_slowdown(times).map(drop),
            Effect::Stop { .. } => Ok(()),
        }
    }
}

pub fn check_burst(tasks: Number) -> Result<Number> {
    if tasks.denominator() != 1 || tasks.numerator() < 0 {
        refuse!("A burst is a whole number of tasks, 0 or more, and {tasks} is not.");
    }
    Ok(tasks)
}

pub fn check_slowdown(times: Number) -> Result<Number> {
    if times.numerator() <= 0 {
        refuse!("A slowdown must be more than 0, not {times}.");
    }
    Ok(times)
}

/// Twelve digits drop the rounding error of a sum, and keep all that a user meant.
pub fn tidy(value: f64) -> Result<Number> {
    Number::from_float(format!("{value:.11e}").parse().unwrap_or(value))
}

/// Takes the times of all bursts, or of all slowdowns, out of `given`, and sets them in the events.
pub fn retime(events: &mut [Event], given: &mut ParameterValues) -> Result<()> {
    let parameters = [BURST_AT, SLOW_FROM, SLOW_UNTIL];
    let own: ParameterValues = parameters.iter().filter_map(|each| given.remove_entry(each.name)).collect();
    let times = Settings::new("The model", &parameters, &own)?;
    let set = |name: &str| own.contains_key(name).then(|| times.number(name));
    for event in events {
        match &mut event.effect {
            Effect::Burst { .. } => event.at = set(BURST_AT.name).flatten().unwrap_or(event.at),
            Effect::Slowdown { until, .. } => {
                event.at = set(SLOW_FROM.name).flatten().unwrap_or(event.at);
                *until = set(SLOW_UNTIL.name).unwrap_or(*until);
            }
            Effect::Stop { .. } => {}
        }
    }
    Ok(())
}
