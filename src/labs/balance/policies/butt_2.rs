//! Algorithm II (Butt 1993, chapter 6): the index is how much a host's backlog grew.
//!
//! Tasks that it received count as arrivals, as section 6.5 says, and those that it sent on do not.

use serde::{Deserialize, Serialize};

use super::credits::{BIAS, Dispatcher, Index, QUANTUM, SPENDING, TIES};
use super::{ALL_TELL_ALL, PERIOD};
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::story::number;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-2",
        name: "Redirect by growth (II)",
        family: super::BUTT,
        idea: "A host that gets more tasks than it finishes sends its next arrivals to other hosts.",
        source: "Butt 1993, chapter 6, calls it Algorithm II.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: "It acts when a task arrives at a donor.",
                selection: super::NEW_TASK,
                location: "It goes to the host with the largest credit.",
                information: "It knows how much each queue grew in the last period.",
            }),
            ..Abilities::RULE
        },
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "once each period",
            "  growth = the tasks that joined a host − the tasks that it finished",
            "  donors are at least the bias above the mean; acceptors are as far below",
            "  an acceptor’s credit = (the donor’s distance from the mean ÷ the donors’ total) × (the acceptor’s distance ÷ the mean of tasks finished)",
            SPENDING,
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| {
        let given = problem.hosts.iter().map(|host| ((host.queue + usize::from(host.queue > 0)) as u64, 0));
        let clock = Clock::after_one(settings.float("period"));
        let dispatcher = Dispatcher::new(problem.hosts.len(), settings);
        Box::new(ByGrowth { clock, dispatcher, counts: given.collect() })
    },
};

const INDEX: Index = Index {
    noun: "growth",
    heading: "Growth",
    means: "This counts the tasks that joined it in the last period, less those that it finished.",
    donates_at_bias: true,
    accepts_at_bias: true,
};

#[derive(Serialize, Deserialize)]
struct ByGrowth {
    clock: Clock,
    dispatcher: Dispatcher,
    /// Joined and completed, at the start of the period.
    counts: Vec<(u64, u64)>,
}

impl Balancer for ByGrowth {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    /// A tick rests only on the period just past, and one is always made after those that are passed over.
    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let mut all_served = 0.0;
        let bias = self.dispatcher.bias;
        let index = world.hosts.iter().zip(&mut self.counts).map(|(host, counts)| {
            let (joined, completed) = std::mem::replace(counts, (host.joined, host.completed));
            let served = (host.completed - completed) as f64;
            all_served += served;
            (host.joined - joined) as f64 - served
        });
        let roles = INDEX.roles(index.collect(), bias);
        let excess = roles.excess();
        let mean_served = all_served / world.hosts.len() as f64;
        let shares = roles.by_pair(|(_, above), (_, below)| below * (above / excess) / mean_served.max(1.0));
        self.dispatcher.grant(world, &roles, &shares);
        world.decided(|told| {
            let working = |_: usize, above: f64, below: f64| {
                let [above, excess, below, served] = [above, excess, below, mean_served.max(1.0)].map(number);
                (format!("({above} ÷ {excess}) × ({below} ÷ {served})"), shares[0][0])
            };
            let mut story = self.dispatcher.tell_grant(told, &roles, &INDEX, &working);
            if !story.routes.is_empty() {
                let template = match mean_served < 1.0 {
                    true => "The mean of tasks finished is {}, which counts as 1.",
                    false => "The mean of tasks finished is {}.",
                };
                story.explanation.remarks.insert(1, say(template, [plain(number(mean_served))]));
            }
            story
        });
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.dispatcher.dispatch(world, host, task);
    }
}
