//! Algorithm II (Butt 1993, chapter 6): the index is how much a host's backlog grew.
//!
//! Tasks that it received count as arrivals, as section 6.5 says, and those that it sent on do not.

use serde::{Deserialize, Serialize};

use super::credits::{BIAS, Dispatcher, Index, QUANTUM, TIES};
use super::{ALL_TELL_ALL, CHAPTER_6, PERIOD, REDIRECTING};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-2",
        name: "Algorithm II",
        family: REDIRECTING,
        idea: "A host that took in more tasks than it finished is falling behind.",
        source: CHAPTER_6,
        addition: false,
        can: Abilities::RULE,
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "every period",
            "  x = tasks joined − tasks served",
            "  high x donates, and low x accepts",
            "  share out the growth, as credits",
            "a donor’s arrival goes to its largest credit",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| {
        let given = problem.hosts.iter().map(|host| ((host.queue + usize::from(host.queue > 0)) as u64, 0));
        let (clock, dispatcher) =
            (Clock::after_one(settings.float("period")), Dispatcher::new(problem.hosts.len(), settings));
        Box::new(ByGrowth { clock, dispatcher, counts: given.collect() })
    },
};

const INDEX: Index = Index {
    noun: "growth",
    heading: "Growth",
    means: "The tasks that joined it in the last period, less those that it finished.",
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

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let (mut all_served, bias) = (0.0, self.dispatcher.bias);
        let index = world.hosts.iter().zip(&mut self.counts).map(|(host, counts)| {
            let (joined, completed) = std::mem::replace(counts, (host.joined, host.completed));
            let served = (host.completed - completed) as f64;
            all_served += served;
            (host.joined - joined) as f64 - served
        });
        let roles = INDEX.roles(index.collect(), bias);
        let (excess, mean_served) = (roles.excess(), all_served / world.hosts.len() as f64);
        let shares = roles.by_pair(|(_, above), (_, below)| below * (above / excess) / mean_served.max(1.0));
        self.dispatcher.grant(world, &roles, &shares);
        world.decided(|told| self.dispatcher.tell_grant(told, &roles, &INDEX));
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.dispatcher.dispatch(world, host, task);
    }
}
