//! A checked load-balancing problem.

use std::ops::Range;
use std::sync::Arc;

use super::distribution::Distribution;
use super::document::{Document, Field, check_cost};
use super::model;
use crate::base::message::{Result, counted, quoted, refuse};
use crate::base::network::Shape;
use crate::base::parameter::Settings;
use crate::base::{limits, names};
use crate::figure::palette::{Colour, task_colour};

/// The hosts that name no group, where others do.
const UNGROUPED: &str = "Others";
const MOST_VARIATION: f64 = 100.0;

#[derive(Debug, Default)]
pub struct Problem {
    pub document: Arc<Document>,
    /// At least one.
    pub hosts: Vec<Host>,
    /// In order of first mention. A group's first host is its manager.
    pub groups: Vec<Vec<usize>>,
    pub gaps: Distribution,
    pub sizes: Distribution,
    /// Whether a transfer makes the task larger, rather than late.
    pub paid_as_work: bool,
    pub burst_at: f64,
    pub slow: Range<f64>,
    /// With the cost of a hop.
    network: Option<(Shape, f64)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Host {
    /// The mean time between arrivals, at the model's load.
    pub gap: f64,
    pub service: f64,
    pub queue: usize,
    pub burst: usize,
    pub slowdown: f64,
    pub weight: i64,
}

impl Host {
    /// The share of its time that its own arrivals ask for.
    pub fn demand(self) -> f64 {
        self.service / self.gap
    }
}

impl Problem {
    pub fn new(document: Arc<Document>) -> Result<Self> {
        check_hosts(&document)?;
        check_costs(&document)?;
        let model = Settings::new("The model", model::ALL, &document.model)?;
        let variation = model.float("variation");
        if !(1.0..=MOST_VARIATION).contains(&variation) {
            refuse!("The model: variation must be from 1 to {MOST_VARIATION}, not {variation}.");
        }
        let slow =
            model.float("slow-from")..model.number("slow-until").map_or(f64::INFINITY, |at| at.to_float());
        if slow.end < slow.start {
            refuse!("The model: slow-until must not come before slow-from, which is {}.", slow.start);
        }
        let network = Shape::named(model.choice("network")).map(|shape| (shape, model.float("hop-cost")));
        if network.is_some() && document.costs.is_some() {
            refuse!("Give either “costs” or the model’s “network”, not both.");
        }
        let hosts = document.hosts.iter().map(|host| Host {
            gap: host.interarrival.to_float() / (model.float("load") / 100.0),
            service: host.service.to_float(),
            queue: host.queue.numerator() as usize,
            burst: host.burst.numerator() as usize,
            slowdown: host.slowdown.to_float(),
            weight: host.weight.numerator(),
        });
        let spread = |name| Distribution::named(model.choice(name), model.whole("stages"), variation);
        Ok(Self {
            hosts: hosts.collect(),
            groups: groups(&document),
            gaps: spread("gaps"),
            sizes: spread("sizes"),
            paid_as_work: model.choice("paid-as") == "work",
            burst_at: model.float("burst-at"),
            slow,
            network,
            document,
        })
    }

    pub fn name(&self, host: usize) -> &str {
        &self.document.hosts[host].name
    }

    pub fn colour(&self, host: usize) -> Colour {
        task_colour(self.name(host), host)
    }

    pub fn group_name(&self, group: usize) -> &str {
        match self.document.hosts[self.groups[group][0]].group.as_str() {
            "" if self.groups.len() == 1 => "the group",
            "" => UNGROUPED,
            name => name,
        }
    }

    pub fn cost(&self, from: usize, to: usize) -> f64 {
        match (self.network, &self.document.costs) {
            (Some((shape, hop)), _) => shape.hops(self.hosts.len(), from, to) as f64 * hop,
            (_, Some(costs)) if from != to => costs[from][to].to_float(),
            _ => 0.0,
        }
    }

    /// Arrivals a unit of time, over all hosts.
    pub fn rate(&self) -> f64 {
        self.hosts.iter().map(|host| 1.0 / host.gap).sum()
    }

    /// The share of all the hosts' time that the arrivals ask for.
    pub fn demand(&self) -> f64 {
        self.hosts.iter().map(|host| host.demand()).sum::<f64>() / self.hosts.len() as f64
    }

    pub fn mean_size(&self) -> f64 {
        self.demand() * self.hosts.len() as f64 / self.rate()
    }

    pub fn has_given_queues(&self) -> bool {
        self.hosts.iter().any(|host| host.queue > 0)
    }

    pub fn has_costs(&self) -> bool {
        let hosts = || 0..self.hosts.len();
        hosts().any(|from| hosts().any(|to| self.cost(from, to) > 0.0))
    }

    /// When a burst or a slowdown is well under way.
    pub fn disturbed_at(&self) -> Option<f64> {
        let slowed = self.slow.end.min(self.slow.start + 50.0 * self.mean_size());
        self.has_burst().then_some(self.burst_at).or(self.has_slowdown().then_some(slowed))
    }

    pub fn has_burst(&self) -> bool {
        self.hosts.iter().any(|host| host.burst > 0)
    }

    pub fn has_slowdown(&self) -> bool {
        self.hosts.iter().any(|host| host.slowdown != 1.0)
    }

    /// When a task of this size ends, if the host starts it at `start`.
    #[inline]
    pub fn end_of(&self, host: usize, start: f64, size: f64) -> f64 {
        let slowdown = self.hosts[host].slowdown;
        if slowdown == 1.0 || start + size <= self.slow.start || start >= self.slow.end {
            return start + size;
        }
        let slow_from = start.max(self.slow.start);
        let (left, room) = (size - (slow_from - start), (self.slow.end - slow_from) / slowdown);
        if left <= room { slow_from + left * slowdown } else { self.slow.end + (left - room) }
    }
}

fn groups(document: &Document) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, host) in document.hosts.iter().enumerate() {
        match groups.iter_mut().find(|members| document.hosts[members[0]].group == host.group) {
            Some(members) => members.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

fn check_hosts(Document { hosts, .. }: &Document) -> Result<()> {
    limits::check_hosts(hosts.len())?;
    if hosts.is_empty() {
        refuse!("A problem needs at least one host.");
    }
    names::check("host", hosts.iter().map(|host| host.name.as_str()))?;
    for (host, field) in hosts.iter().flat_map(|host| Field::ALL.map(|field| (host, field))) {
        let place = || format!("Host {}, {}", quoted(&host.name), field.key());
        field.check(field.of(host)).map_err(|error| error.at(place()))?;
    }
    let given: i64 = hosts.iter().map(|host| host.queue.numerator() + host.burst.numerator()).sum();
    if given > limits::WAITING as i64 / 2 {
        refuse!("The queues and bursts add up to {given} tasks, more than the limit of 100,000.");
    }
    Ok(())
}

fn check_costs(Document { hosts, costs, .. }: &Document) -> Result<()> {
    let Some(costs) = costs else { return Ok(()) };
    let expected = counted(hosts.len(), "host");
    if costs.len() != hosts.len() {
        refuse!("“costs” has {} for {expected}.", counted(costs.len(), "row"));
    }
    for (row, host) in costs.iter().zip(hosts) {
        let place = format!("“costs”, in the row of {}", quoted(&host.name));
        if row.len() != hosts.len() {
            refuse!("{place}: it has {} for {expected}.", counted(row.len(), "number"));
        }
        row.iter().try_for_each(|&cost| check_cost(cost).map(drop)).map_err(|error| error.at(place))?;
    }
    Ok(())
}
