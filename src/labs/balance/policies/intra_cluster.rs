//! Balancing within each group (Butt 1993, chapter 7). The rule is ours, copied from the thesis's for managers.

use serde::{Deserialize, Serialize};

use super::groups::{BIAS, IN_GROUPS, TIES, shed};
use super::{PERIOD, mean_up};
use crate::base::explanation::{Figure, Heading, plain, say, strong};
use crate::base::message::counted;
use crate::base::parameter::Settings;
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::problem::BalanceProblem;
use crate::labs::balance::story::{Story, Telling, Threshold, answers, tasks, waiting_heading};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "intra-cluster",
        name: "Shed within groups",
        family: super::BUTT,
        idea: "Each group evens out its own queues, and no task leaves its group.",
        source: "Butt 1993, chapter 7, calls it intra-cluster balancing.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to the first host in the group that has room.",
                information: "A manager knows the queues of its own group.",
            }),
            ..Abilities::RULE
        },
        complexity: "Each member sends and receives 1 message each period.",
        pseudocode: &[
            IN_GROUPS,
            "  mean = the group’s mean queue length, rounded up",
            "  each host with more than mean + bias tasks waiting sends the excess",
            "  to the first host with fewer than mean − bias",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS],
    },
    role: Role::InGroups,
    start: |problem, settings| Box::new(Intra::new(problem, settings)),
};

#[derive(Serialize, Deserialize)]
pub struct Intra {
    pub clock: Clock,
    bias: usize,
}

impl Intra {
    pub fn new(problem: &BalanceProblem, settings: &Settings) -> Self {
        Self { clock: Clock::new(settings.float("period"), problem), bias: settings.whole("bias") }
    }

    /// In each tick, each member reports to its manager, and hears back.
    pub fn messages(world: &World) -> usize {
        world.groups.iter().map(|list| 2 * (list.len() - 1)).sum()
    }

    fn tell(&self, told: &Telling, means: &[usize]) -> Story {
        let groups = &told.world.groups;
        let bias = self.bias;
        let holding = |hosts: &[usize]| {
            groups.iter().position(|list| hosts.iter().all(|host| list.contains(host))).unwrap_or(0)
        };
        let columns = vec![
            Heading::new("Group"),
            Heading::defined("Its mean", "This is the group’s mean queue length, rounded up."),
            waiting_heading(),
            Heading::new("Sends"),
        ];
        let table = told.table("before the move", columns, |host| {
            // A guest belongs to more than one group.
            let for_its_groups = |text: &dyn Fn(usize) -> String| {
                let own = (0..groups.len()).filter(|&group| groups[group].contains(&host));
                own.map(text).collect::<Vec<_>>().join(" and ")
            };
            let texts = [
                for_its_groups(&|group| told.world.problem.group_name(group).into()),
                for_its_groups(&|group| means[group].to_string()),
                told.waiting(host).to_string(),
            ];
            texts.into_iter().map(Figure::new).chain([told.sent(host)]).collect()
        });
        let sentence = match told.batches.first() {
            None => say(
                "Nothing moves. No group has both a queue that is more than {} above its mean and a queue that is as far below it.",
                [plain(counted(bias, "task"))],
            ),
            Some(first) => {
                let group = holding(&[first.from, first.to]);
                let mean = means[group];
                let had = means[group] + bias + first.count;
                say(
                    "In {}, {} has {} waiting, and the group’s limit is mean + bias = {} + {} = {}. It sends {} to {}, the first host with fewer than mean − bias = {} waiting.",
                    [
                        told.group(group),
                        told.host(first.from),
                        plain(tasks(had)),
                        plain(mean),
                        plain(bias),
                        plain(mean + bias),
                        strong(tasks(first.count)),
                        told.host(first.to),
                        plain(tasks(mean - bias)),
                    ],
                )
            }
        };
        let thresholds = means.iter().enumerate().map(|(group, mean)| Threshold {
            length: (mean + bias) as f64,
            label: format!("mean + bias = {}", mean + bias),
            group: Some(group),
        });
        // A guest's queue may change in one group before the next looks at it, which the table cannot show.
        let senders = |is_member: &dyn Fn(usize, usize) -> bool| {
            let of_group = |group: usize| {
                let members = || groups[group].iter().copied().filter(|&host| is_member(host, group));
                let has_room = members().any(|host| told.waiting(host) + bias < means[group]);
                members()
                    .filter(|&host| has_room && told.waiting(host) > means[group] + bias)
                    .collect::<Vec<_>>()
            };
            answers((0..groups.len()).flat_map(of_group))
        };
        Story {
            occasion: format!(
                "Each group evens out its own queues. A host more than {bias} above its group’s mean sends, if another there is more than {bias} below it."
            ),
            also_right: senders(&|_, _| true),
            seemed_right: senders(&|host, group| holding(&[host]) == group),
            thresholds: thresholds.collect(),
            ..Story::new(0, sentence, table).giving(3).with_remark(told.other_senders())
        }
    }
}

impl Balancer for Intra {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let groups = std::mem::take(&mut world.groups);
        let mut means = Vec::new();
        for list in &groups {
            let mean = mean_up(list.iter().map(|&host| world.waiting(host)));
            shed(world, list, mean, self.bias);
            means.push(mean);
        }
        world.groups = groups;
        world.count_messages(Self::messages(world));
        world.decided(|told| self.tell(told, &means));
    }
}
