//! Membership-exchange (Butt 1993, chapter 7). The rule for when to stop swapping is ours.

use serde::{Deserialize, Serialize};

use super::PERIOD;
use super::groups::{
    self, AS_BETWEEN_GROUPS, AS_WITHIN_GROUPS, Averages, BIAS, MARGIN, NETWORK_BIAS, NETWORK_PERIOD,
    THROUGH_MANAGERS, TIES, group_averages, least,
};
use super::inter_cluster::Inter;
use crate::base::explanation::{Heading, Mark, plain, say, strong};
use crate::base::message::counted;
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::lab::question::rounding;
use crate::labs::balance::policy::{Balancer, Lull, Policy, Role};
use crate::labs::balance::story::{Story, Telling, cell, number};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "membership-exchange",
        name: "Groups swap hosts",
        family: super::BUTT,
        idea: "A busy group trades its busiest member for the quietest member of a quiet group.",
        source: "Butt 1993, chapter 7, calls it membership-exchange.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to the first host with room in the group, or among the managers.",
                information: "A manager knows its group’s queues, and the other groups’ means.",
            }),
            ..Abilities::RULE
        },
        complexity: THROUGH_MANAGERS,
        pseudocode: &[
            AS_WITHIN_GROUPS,
            AS_BETWEEN_GROUPS,
            "just before that, while the busiest and quietest groups’ queues, averaged over that period, differ by the margin or more",
            "  swap the first’s busiest member for the second’s quietest, if that narrows the gap",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, NETWORK_PERIOD, NETWORK_BIAS, MARGIN],
    },
    role: Role::InGroups,
    start: |problem, settings| {
        let inter = Inter::new(problem, settings);
        let averages = Averages::new(problem.hosts.len(), settings);
        Box::new(Exchange { inter, averages, margin: settings.float("margin") })
    },
};

#[derive(Serialize, Deserialize)]
struct Exchange {
    inter: Inter,
    averages: Averages,
    margin: f64,
}

/// The heaviest and the lightest group, each with the member that it would give up.
#[derive(Clone, Copy)]
struct Swap {
    heavy: (usize, usize),
    light: (usize, usize),
    gap: f64,
    narrowed: f64,
}

impl Exchange {
    fn swap_on_offer(world: &World, averages: &[f64]) -> Option<Swap> {
        let loads = group_averages(world, averages);
        let extreme = |sign: f64| {
            let group = least(0..loads.len(), |group| sign * loads[group])?;
            Some((group, least(world.groups[group][1..].iter().copied(), |host| sign * averages[host])?))
        };
        let heavy = extreme(-1.0)?;
        let light = extreme(1.0)?;
        let gap = loads[heavy.0] - loads[light.0];
        let moved = averages[heavy.1] - averages[light.1];
        let size = |group: usize| world.groups[group].len() as f64;
        let narrowed = (gap - moved / size(heavy.0) - moved / size(light.0)).abs();
        Some(Swap { heavy, light, gap, narrowed })
    }

    fn next_swap(&self, world: &World, averages: &[f64]) -> Option<Swap> {
        Self::swap_on_offer(world, averages)
            .filter(|swap| swap.gap >= self.margin && swap.narrowed < swap.gap)
    }

    /// `members` and `offer` are as they were before the first swap.
    fn ask(
        &self,
        story: Story,
        told: &Telling,
        averages: &[f64],
        members: &[Vec<usize>],
        offer: Option<Swap>,
    ) -> Story {
        let occasion = format!(
            "If the busiest and the quietest group’s averages are at least {} apart, the first trades its busiest member for the other’s quietest, provided that this narrows the gap. Each group’s first host is its manager, and stays.",
            number(self.margin)
        );
        let of_hosts = |list: &Vec<usize>| {
            let texts =
                list.iter().map(|&host| format!("{} has {}", told.name(host), number(averages[host])));
            texts.collect::<Vec<_>>().join(", ")
        };
        let further = vec![(Heading::new("Its hosts’ averages"), members.iter().map(of_hosts).collect())];
        let mut story = Story { occasion, further, ..story };
        if let Some(Swap { heavy, light, gap, narrowed }) = offer {
            let both = vec![Some(heavy.0), Some(light.0)];
            let error = 2.0 * rounding(averages.iter().copied().fold(0.0, f64::max));
            let leeway = (gap - self.margin).min(gap - narrowed);
            if leeway.abs() <= error {
                story.also_right = [both.clone(), vec![None]].concat();
            }
            if gap >= self.margin {
                story.seemed_right = both;
            }
        }
        story.asking("Name a group that swaps a host.", &[Mark::Best])
    }

    fn tell(&self, told: &Telling, averages: &[f64], before: &[f64], swaps: &[Swap]) -> Story {
        let after = group_averages(told.world, averages);
        let is_changed = |group| swaps.iter().any(|swap| swap.heavy.0 == group || swap.light.0 == group);
        let table = groups::table(told, before, Heading::new("Their average"), |group| {
            cell(number(after[group]), is_changed(group), Mark::Best)
        });
        let gap =
            before.iter().copied().fold(0.0, f64::max) - before.iter().copied().fold(f64::MAX, f64::min);
        let sentence = match swaps.first() {
            Some(&Swap { heavy, light, gap, narrowed }) => say(
                "{} trades its busiest member, {}, for the quietest member of {}, which is {}. The gap between their average queues narrows from {} to {} tasks.",
                [
                    told.group(heavy.0),
                    told.host(heavy.1),
                    told.group(light.0),
                    told.host(light.1),
                    plain(number(gap)),
                    strong(number(narrowed)),
                ],
            ),
            None if gap < self.margin => say(
                "The groups’ average queues differ by at most {} tasks. That is less than the margin of {}, so no hosts are swapped.",
                [strong(number(gap)), plain(number(self.margin))],
            ),
            None => say(
                "The groups’ average queues differ by {} tasks. A swap would not narrow that gap, so none is made.",
                [strong(number(gap))],
            ),
        };
        let more = (swaps.len() > 1)
            .then(|| say("The same rule makes {}.", [plain(counted(swaps.len() - 1, "more swap"))]));
        Story::new(2, sentence, table).with_remark(more)
    }
}

impl Balancer for Exchange {
    fn due(&self) -> f64 {
        self.averages.clock.due().min(self.inter.due())
    }

    fn pass_lull(&mut self, world: &mut World, lull: Lull) {
        self.inter.pass_lull_with(world, lull, Some(&mut self.averages));
    }

    fn tick(&mut self, world: &mut World) {
        if self.inter.due() < self.averages.clock.due() {
            return self.inter.tick(world);
        }
        let averages = self.averages.take(world);
        let before = group_averages(world, &averages);
        let mut swaps = Vec::new();
        let members = world.groups.clone();
        let offer = Self::swap_on_offer(world, &averages);
        while let Some(swap) = self.next_swap(world, &averages).filter(|_| swaps.len() < averages.len()) {
            for ((group, leaving), (_, joining)) in [(swap.heavy, swap.light), (swap.light, swap.heavy)] {
                let members = &mut world.groups[group][1..];
                members.iter_mut().filter(|host| **host == leaving).for_each(|host| *host = joining);
                members.sort_unstable();
            }
            swaps.push(swap);
        }
        if !swaps.is_empty() {
            self.averages.regrouped_at = world.now;
        }
        world.decided(|told| {
            self.ask(self.tell(told, &averages, &before, &swaps), told, &averages, &members, offer)
        });
    }
}
