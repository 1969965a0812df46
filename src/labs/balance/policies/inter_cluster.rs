//! Balancing between the groups' managers too (Butt 1993, chapter 7).

use serde::{Deserialize, Serialize};

use super::groups::{
    AMONG_MANAGERS, BIAS, IN_GROUPS, NETWORK_BIAS, NETWORK_PERIOD, THROUGH_MANAGERS, TIES, shed,
};
use super::intra_cluster::Intra;
use super::{CHAPTER_7, GROUPS, PERIOD, mean_up};
use crate::base::explanation::{Figure, Heading, plain, say, strong};
use crate::base::parameter::Settings;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::problem::Problem;
use crate::labs::balance::story::{Story, Telling, waiting_heading};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "inter-cluster",
        name: "Inter-cluster",
        family: GROUPS,
        idea: "Intra-cluster, and now and then the managers even out their own queues.",
        source: CHAPTER_7,
        addition: false,
        can: Abilities::RULE,
        complexity: THROUGH_MANAGERS,
        pseudocode: &[
            IN_GROUPS,
            AMONG_MANAGERS,
            "  m = mean of the groups’ m, rounded up",
            "  shed from above m + network bias",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, NETWORK_PERIOD, NETWORK_BIAS],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Inter::new(problem, settings)),
};

#[derive(Serialize, Deserialize)]
pub struct Inter {
    intra: Intra,
    clock: Clock,
    bias: usize,
}

impl Inter {
    pub fn new(problem: &Problem, settings: &Settings) -> Self {
        let clock = Clock::new(settings.float("network-period"), problem);
        Self { intra: Intra::new(problem, settings), clock, bias: settings.whole("network-bias") }
    }

    fn tell(&self, told: &Telling, managers: &[usize], means: &[usize], mean: usize) -> Story {
        let columns = vec![
            Heading::new("Manages"),
            Heading::defined("Its mean", "The group’s mean queue, rounded up."),
            waiting_heading(),
            Heading::new("Sends"),
        ];
        let table = told.table_of(managers, "the managers before the move", columns, |host| {
            let group = managers.iter().position(|&manager| manager == host).unwrap_or(0);
            let texts = [
                told.world.problem.group_name(group).into(),
                means[group].to_string(),
                told.waiting(host).to_string(),
            ];
            texts.into_iter().map(Figure::new).chain([told.sent(host)]).collect()
        });
        let (bias, limit) = (self.bias, plain(format!("{mean} + {}", self.bias)));
        let sentence = match told.batches.first() {
            Some(first) => say(
                "The manager {} has {} waiting, more than the network’s mean {}, so it sends {} to the first manager below {}: {}.",
                [
                    told.host(first.from),
                    plain(told.waiting(first.from)),
                    limit,
                    strong(first.count),
                    plain(mean - bias),
                    told.host(first.to),
                ],
            ),
            None if managers.iter().all(|&host| told.waiting(host) <= mean + bias) => say(
                "The groups’ means, rounded up, give a network mean of {}, and no manager has more than {} waiting, so nothing moves.",
                [strong(mean), limit],
            ),
            None => say(
                "The groups’ means, rounded up, give a network mean of {}, and no manager is more than {} below it to take any excess.",
                [strong(mean), plain(bias)],
            ),
        };
        let occasion = format!(
            "It is the managers’ turn. The network’s mean is the mean of the groups’ means, rounded up. A manager more than {bias} above it sends, if another is more than {bias} below it."
        );
        Story { occasion, ..Story::new(1, sentence, table) }
            .giving(3)
            .with_remark(told.other_senders())
            .with_threshold((mean + bias) as f64, format!("managers: {}", mean + bias))
    }
}

impl Balancer for Inter {
    fn due(&self) -> f64 {
        self.clock.due().min(self.intra.due())
    }

    fn tick(&mut self, world: &mut World) {
        if self.intra.due() < self.clock.due() {
            return self.intra.tick(world);
        }
        self.clock.advance();
        let managers: Vec<_> = world.groups.iter().map(|list| list[0]).collect();
        let means: Vec<_> =
            world.groups.iter().map(|list| mean_up(list.iter().map(|&host| world.waiting(host)))).collect();
        let mean = mean_up(means.iter().copied());
        world.count_exchange(managers.len());
        shed(world, &managers, mean, self.bias);
        world.decided(|told| self.tell(told, &managers, &means, mean));
    }
}
