//! What a balancing policy is: something that is woken by its clock, by an arrival, or by a host that falls idle.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::theory::Formula;
use super::world::{Task, World};
use crate::base::packing::{pack, unpack};
use crate::base::parameter::Settings;
use crate::lab::algorithm::Algorithm;

pub struct Policy {
    pub about: Algorithm,
    pub role: Role,
    pub start: fn(&Problem, &Settings) -> Box<dyn Balancer>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It moves nothing.
    Baseline,
    /// It pays the problem's costs for what it moves.
    Paying,
    /// A yardstick, whose transfers cost nothing.
    Free,
    /// The same, with one queue for all.
    Pooled,
    /// It stands in front of the hosts, and sends each arrival on for free.
    Dispatching(Formula),
}

pub trait Balancer: Saved {
    /// When [`Self::tick`] is next due. Only that and [`Self::idle`] may change it.
    fn due(&self) -> f64 {
        f64::INFINITY
    }

    fn tick(&mut self, _world: &mut World) {}

    /// Its clock, if a tick that moves nothing is followed by others just like it, until the queues change.
    fn steady_clock(&mut self) -> Option<&mut Clock> {
        None
    }

    /// A task has come to `host` from outside.
    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        world.join(host, task);
    }

    fn idle(&mut self, _world: &mut World, _host: usize) {}
}

/// For checkpoints.
pub trait Saved {
    fn save(&self) -> Vec<u8>;
    fn restore(&mut self, saved: &[u8]);
}

impl<T: Serialize + DeserializeOwned> Saved for T {
    fn save(&self) -> Vec<u8> {
        pack(self)
    }

    fn restore(&mut self, saved: &[u8]) {
        *self = unpack(saved).expect("a checkpoint of this very type");
    }
}

/// Falls due at each multiple of its period.
#[derive(Serialize, Deserialize)]
pub struct Clock {
    pub period: f64,
    next: u64,
}

impl Clock {
    /// For a policy that looks back over a period.
    pub fn after_one(period: f64) -> Self {
        Self { period, next: 1 }
    }

    /// Queues that the problem gives get a decision at time 0, before anything has changed them.
    pub fn new(period: f64, problem: &Problem) -> Self {
        Self { period, next: u64::from(!problem.has_given_queues()) }
    }

    pub fn due(&self) -> f64 {
        self.next as f64 * self.period
    }

    /// Passes at most so many ticks, and leaves one or two before `time`. Returns how many.
    pub fn skip_towards(&mut self, time: f64, most: u64) -> u64 {
        let skipped = ((time / self.period) as u64).saturating_sub(self.next + 1).min(most);
        self.next += skipped;
        skipped
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }
}
