//! Balancing between the groups' managers too (Butt 1993, chapter 7).

use serde::{Deserialize, Serialize};

use super::groups::{
    AMONG_MANAGERS, AS_WITHIN_GROUPS, Averages, BIAS, NETWORK_BIAS, NETWORK_PERIOD, THROUGH_MANAGERS, TIES,
    shed,
};
use super::intra_cluster::Intra;
use super::{PERIOD, mean_up};
use crate::base::explanation::{Figure, Heading, plain, say, strong};
use crate::base::message::counted;
use crate::base::parameter::Settings;
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Lull, Policy, Role};
use crate::labs::balance::problem::BalanceProblem;
use crate::labs::balance::story::{Story, Telling, tasks, waiting_heading};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "inter-cluster",
        name: "Shed between groups",
        family: super::BUTT,
        idea: "Each group evens out its own queues. Less often, the managers even out theirs.",
        source: "Butt 1993, chapter 7, calls it inter-cluster balancing.",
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
            AMONG_MANAGERS,
            "  mean = the mean of the groups’ rounded means, rounded up",
            "  each manager above mean + network bias sends its excess to the first below mean − network bias",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, NETWORK_PERIOD, NETWORK_BIAS],
    },
    role: Role::InGroups,
    start: |problem, settings| Box::new(Inter::new(problem, settings)),
};

#[derive(Serialize, Deserialize)]
pub struct Inter {
    intra: Intra,
    clock: Clock,
    bias: usize,
}

impl Inter {
    pub fn new(problem: &BalanceProblem, settings: &Settings) -> Self {
        let clock = Clock::new(settings.float("network-period"), problem);
        Self { intra: Intra::new(problem, settings), clock, bias: settings.whole("network-bias") }
    }

    /// Two of the longer periods into a lull, every clock has ticked on these very queues and has changed nothing.
    /// So the ticks that follow are only counted, up to two such periods before the lull ends.
    pub fn pass_lull_with(&mut self, world: &mut World, lull: Lull, averages: Option<&mut Averages>) {
        let margin = 2.0 * self.clock.period.max(self.intra.clock.period);
        let regrouped_at = averages.as_ref().map_or(0.0, |averages| averages.regrouped_at);
        if world.now <= lull.since.max(regrouped_at) + margin || lull.until.is_infinite() {
            return;
        }
        let ticks_within = |span: f64| {
            let before = |clock: &Clock| clock.ticks_before(world.now + span);
            [
                before(&self.intra.clock),
                before(&self.clock),
                averages.as_ref().map_or(0, |own| before(&own.clock)),
            ]
        };
        let may_pass = |&[in_groups, among_managers, regroupings]: &[u64; 3]| {
            in_groups + among_managers + regroupings <= lull.most_decisions
                && averages.as_ref().is_none_or(|averages| averages.stay_exact(world, regroupings))
        };
        let spans = std::iter::successors(Some(lull.until - margin - world.now), |span| Some(span / 2.0));
        let Some(ticks) = spans.take_while(|&span| span > margin).map(ticks_within).find(may_pass) else {
            return;
        };
        let [in_groups, among_managers, regroupings] = ticks;
        self.intra.clock.pass(in_groups);
        self.clock.pass(among_managers);
        if let Some(averages) = averages {
            averages.pass(world, regroupings);
        }
        let managers = world.groups.len();
        let messages = [Intra::messages(world), managers * (managers - 1), Averages::messages(world)];
        for (ticks, messages) in ticks.into_iter().zip(messages) {
            world.effort.messages += ticks * messages as u64;
            world.decisions += ticks as usize;
        }
    }

    fn tell(&self, told: &Telling, managers: &[usize], means: &[usize], mean: usize) -> Story {
        let columns = vec![
            Heading::new("Manages"),
            Heading::defined("Its mean", "This is the group’s mean queue length, rounded up."),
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
        let bias = self.bias;
        let limit = plain(format!("{mean} + {bias} = {}", tasks(mean + bias)));
        let sentence = match told.batches.first() {
            Some(first) => say(
                "The manager {} has {} waiting, and the managers’ limit is mean + network bias = {}. It sends {} to {}, the first manager with fewer than mean − network bias = {} waiting.",
                [
                    told.host(first.from),
                    plain(tasks(told.waiting(first.from))),
                    limit,
                    strong(tasks(first.count)),
                    told.host(first.to),
                    plain(tasks(mean - bias)),
                ],
            ),
            None if managers.iter().all(|&host| told.waiting(host) <= mean + bias) => say(
                "The network’s mean queue length rounds up to {}, so the managers’ limit is {}. No manager has more, so nothing moves.",
                [strong(mean), limit],
            ),
            None => say(
                "The network’s mean queue length rounds up to {}. No manager’s queue is more than {} below that, so none has room and nothing moves.",
                [strong(mean), plain(counted(bias, "task"))],
            ),
        };
        let occasion = format!(
            "It is the managers’ turn. The network’s mean is the mean of the groups’ means, rounded up. A manager more than {bias} above it sends, if another is more than {bias} below it."
        );
        Story { occasion, ..Story::new(1, sentence, table) }
            .giving(3)
            .with_remark(told.other_senders())
            .with_threshold((mean + bias) as f64, format!("managers’ limit {}", mean + bias))
    }
}

impl Balancer for Inter {
    fn due(&self) -> f64 {
        self.clock.due().min(self.intra.due())
    }

    fn pass_lull(&mut self, world: &mut World, lull: Lull) {
        self.pass_lull_with(world, lull, None);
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
