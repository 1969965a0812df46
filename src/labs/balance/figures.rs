//! What is measured in one replication.

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use super::setup::BalanceSetup;
use super::world::{Effort, Task, World};
use crate::base::imbalance::imbalance;

/// So few batches are long enough to be nearly independent of each other.
const BATCHES: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    Response,
    Response95,
    Response99,
    Transfers,
    Messages,
    LinkOverhead,
    Utilisation,
    Imbalance,
}

pub struct About {
    /// In `run --json`.
    pub key: &'static str,
    pub name: &'static str,
    pub unit: &'static str,
    pub means: &'static str,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self::Response,
        Self::Response95,
        Self::Response99,
        Self::Transfers,
        Self::Messages,
        Self::LinkOverhead,
        Self::Utilisation,
        Self::Imbalance,
    ];

    pub fn about(self) -> About {
        let (key, name, unit, means) = match self {
            Self::Response => (
                "mean_response",
                "Mean response",
                "",
                "This is the average time from a task’s arrival to its result.",
            ),
            Self::Response95 => {
                ("p95_response", "95th percentile", "", "95 tasks in 100 get their result within this time.")
            }
            Self::Response99 => {
                ("p99_response", "99th percentile", "", "99 tasks in 100 get their result within this time.")
            }
            Self::Transfers => (
                "transfer_percent",
                "Tasks moved",
                "%",
                "This counts the transfers for every 100 tasks. A task that moves twice counts twice.",
            ),
            Self::Messages => (
                "messages_per_task",
                "Messages",
                "",
                "This counts the status messages for each task. One message tells one host one value, or is one poll.",
            ),
            Self::LinkOverhead => (
                "link_overhead_percent",
                "Link overhead",
                "%",
                "On average, the link between two hosts carries tasks for this share of the time.",
            ),
            Self::Utilisation => (
                "utilisation_percent",
                "Utilisation",
                "%",
                "On average, a host has a task in service for this share of the time.",
            ),
            Self::Imbalance => (
                "mean_imbalance",
                "Mean imbalance",
                "",
                "The loads of two hosts typically differ by this much. A load is the queue’s length times the host’s mean service time.",
            ),
        };
        About { key, name, unit, means }
    }
}

pub fn imbalance_of(world: &World, loads: &mut Vec<f64>) -> f64 {
    loads.clear();
    loads.extend(
        world.hosts.iter().zip(&world.problem.hosts).map(|(at, host)| at.queue.len() as f64 * host.service),
    );
    imbalance(loads)
}

/// The running totals at one instant.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub time: f64,
    busy_time: f64,
    effort: Effort,
}

impl Reading {
    pub fn of(world: &World) -> Self {
        let busy_time = world.hosts.iter().map(|host| host.busy_time(world.now)).sum();
        Self { time: world.now, busy_time, effort: world.effort }
    }
}

pub struct Tally {
    pub warmed_up: Reading,
    pub last_arrival: Reading,
    pub responses: Histogram,
    /// A sum, and how many it is of.
    response: (f64, f64),
    imbalance: (f64, f64),
    batches: [(f64, f64); BATCHES],
    /// Tasks are put in batches by their ids, counting from this one.
    first_counted: u32,
    batches_per_task: f64,
}

impl Tally {
    pub fn new(setup: &BalanceSetup) -> Self {
        Self {
            warmed_up: Reading::default(),
            last_arrival: Reading::default(),
            responses: Histogram::around(setup.problem.mean_size()),
            response: (0.0, 0.0),
            imbalance: (0.0, 0.0),
            batches: [(0.0, 0.0); BATCHES],
            first_counted: setup.warmup as u32,
            batches_per_task: BATCHES as f64 / (setup.tasks - setup.warmup) as f64,
        }
    }

    #[inline]
    pub fn served(&mut self, task: Task, now: f64) {
        if task.is_counted {
            self.response = (self.response.0 + (now - task.since), self.response.1 + 1.0);
            self.responses.add(now - task.since);
            let place = f64::from(task.id.saturating_sub(self.first_counted)) * self.batches_per_task;
            let (sum, count) = &mut self.batches[(place as usize).min(BATCHES - 1)];
            *sum += now - task.since;
            *count += 1.0;
        }
    }

    pub fn batch_means(&self) -> Vec<f64> {
        self.batches.iter().filter(|(_, count)| *count > 0.0).map(|(sum, count)| sum / count).collect()
    }

    pub fn sampled(&mut self, imbalance: f64) {
        self.imbalance = (self.imbalance.0 + imbalance, self.imbalance.1 + 1.0);
    }

    /// In the order of [`Measure::ALL`], once the last task is served.
    pub fn figures(&self, world: &World) -> [f64; 8] {
        let ratio = |top: f64, bottom: f64| if bottom > 0.0 { top / bottom } else { 0.0 };
        let start = self.warmed_up;
        let stop = self.last_arrival;
        let end = world.effort;
        let tasks = self.response.1;
        let hosts = world.hosts.len() as f64;
        let percentiles = self.responses.percentiles();
        let links = hosts * (hosts - 1.0) / 2.0;
        Measure::ALL.map(|measure| match measure {
            Measure::Response => self.response.0 / tasks,
            Measure::Response95 => percentiles[95],
            Measure::Response99 => percentiles[99],
            Measure::Transfers => 100.0 * (end.transfers - start.effort.transfers) as f64 / tasks,
            Measure::Messages => (end.messages - start.effort.messages) as f64 / tasks,
            Measure::LinkOverhead => {
                100.0 * ratio(end.link_time - start.effort.link_time, links * (world.now - start.time))
            }
            Measure::Utilisation => {
                100.0 * ratio(stop.busy_time - start.busy_time, hosts * (stop.time - start.time))
            }
            Measure::Imbalance => ratio(self.imbalance.0, self.imbalance.1),
        })
    }
}
