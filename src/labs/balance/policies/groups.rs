//! What the group policies share: shedding along a list, and the queues' averages over time.

use serde::{Deserialize, Serialize};

use super::length;
use crate::base::explanation::{Candidate, Candidates, Figure, Heading, listed};
use crate::base::parameter::{Parameter, Settings};
use crate::base::time::significant;
use crate::labs::balance::policy::Clock;
use crate::labs::balance::story::{Telling, number};
use crate::labs::balance::world::{Station, World};

pub const BIAS: Parameter = length("bias", "Bias", "1");
pub const NETWORK_PERIOD: Parameter = Parameter::positive("network-period", "Network period", "400");
pub const NETWORK_BIAS: Parameter = length("network-bias", "Network bias", "3");
pub const MARGIN: Parameter = Parameter::number("margin", "Regrouping margin", "1");
pub const TIES: &str =
    "A group’s first host is its manager, and the others are its members. Ties go to the first host.";
pub const IN_GROUPS: &str = "each period, even out the queues within each group";
pub const AS_WITHIN_GROUPS: &str = "each period, do as “Shed within groups” does";
pub const AS_BETWEEN_GROUPS: &str = "each network period, do as “Shed between groups” does";
pub const AMONG_MANAGERS: &str =
    "each network period, even out the managers’ queues; if both are due, this comes first";
pub const THROUGH_MANAGERS: &str =
    "Each member exchanges 2 messages with its manager, and the managers all tell each other.";

/// Each listed host above `mean + bias` moves its excess to the first one below `mean − bias`.
pub fn shed(world: &mut World, list: &[usize], mean: usize, bias: usize) {
    let Some(&target) = list.iter().find(|&&host| world.waiting(host) + bias < mean) else { return };
    for &host in list.iter().filter(|&&host| host != target) {
        world.shift(host, target, world.waiting(host).saturating_sub(mean + bias));
    }
}

/// Each queue's average length over a network period: the thesis's u.
///
/// Its program divides by all the time since the start, so that the averages fade. We divide by the period.
#[derive(Serialize, Deserialize)]
pub struct Averages {
    pub clock: Clock,
    areas: Vec<f64>,
    /// The groups last changed at this time. A run that is resumed counts its lulls afresh, and so needs none.
    #[serde(skip)]
    pub regrouped_at: f64,
}

impl Averages {
    pub fn new(hosts: usize, settings: &Settings) -> Self {
        Self {
            clock: Clock::after_one(settings.float("network-period")),
            areas: vec![0.0; hosts],
            regrouped_at: 0.0,
        }
    }

    pub fn take(&mut self, world: &mut World) -> Vec<f64> {
        self.clock.advance();
        world.count_messages(Self::messages(world));
        let averages = world.hosts.iter().zip(&mut self.areas).map(|(host, before)| {
            let area = host.queue_area(world.now);
            (area - std::mem::replace(before, area)) / self.clock.period
        });
        averages.collect()
    }

    /// Each member reports to its manager, and the managers tell each other.
    pub fn messages(world: &World) -> usize {
        let groups = world.groups.len();
        world.hosts.len() - groups + groups * (groups - 1)
    }

    /// In a lull, whether the last averages and so many more are exactly the queues' lengths. Otherwise a rounding
    /// could break a tie in a new way.
    pub fn stay_exact(&self, world: &World, ticks: u64) -> bool {
        let period = self.clock.period;
        let from = self.clock.due() - 2.0 * period;
        let span = (ticks + 1) as f64 * period;
        let is_exact = |(index, host): (usize, &Station)| {
            host.queue_area(from + span) - host.queue_area(from) == world.waiting(index) as f64 * span
        };
        period.fract() == 0.0 && world.hosts.iter().enumerate().all(is_exact)
    }

    /// Passes so many ticks of a lull.
    pub fn pass(&mut self, world: &World, ticks: u64) {
        self.clock.pass(ticks);
        let last_tick = self.clock.due() - self.clock.period;
        self.areas = world.hosts.iter().map(|host| host.queue_area(last_tick)).collect();
    }
}

/// The thesis's U_g, for each group's list as it stands.
pub fn group_averages(world: &World, averages: &[f64]) -> Vec<f64> {
    world
        .groups
        .iter()
        .map(|list| list.iter().map(|&host| averages[host]).sum::<f64>() / list.len() as f64)
        .collect()
}

/// The first of the items with the least key.
pub fn least(items: impl Iterator<Item = usize>, key: impl Fn(usize) -> f64) -> Option<usize> {
    items.min_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)))
}

/// A row for each group: its average before regrouping, its hosts afterwards, and one more cell.
pub fn table(told: &Telling, before: &[f64], last: Heading, cell: impl Fn(usize) -> Figure) -> Candidates {
    const MOST_ROWS: usize = 16;
    let rows = told.world.groups.iter().enumerate().take(MOST_ROWS).map(|(group, list)| {
        let names: Vec<_> = list.iter().map(|&host| told.name(host)).collect();
        let hosts = if names.len() <= 8 { names.join(", ") } else { listed(&names) };
        let cells = vec![Figure::new(number(before[group])), Figure::new(hosts), cell(group)];
        Candidate { heading: Heading::new(told.world.problem.group_name(group)), cells }
    });
    let average = Heading::defined(
        "Average queue",
        "This is the average over its hosts and the last network period, before regrouping.",
    );
    let part = if before.len() > MOST_ROWS {
        format!(" (the first {MOST_ROWS} of {})", before.len())
    } else {
        String::new()
    };
    Candidates {
        caption: format!("At time {}, the groups{part}", significant(told.world.now, 5)),
        corner: "Group",
        columns: vec![average, Heading::new("Hosts afterwards"), last],
        rows: rows.collect(),
    }
}
