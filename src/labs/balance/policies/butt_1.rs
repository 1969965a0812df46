//! Algorithm I (Butt 1993, chapter 6): the index is the time between a host's completions.
//!
//! The thesis splits a donor's share by the acceptors' own indices, which is 0/0 for acceptors that
//! idled. We split it by how far below the mean they are.

use serde::{Deserialize, Serialize};

use super::credits::{BIAS, Dispatcher, Index, QUANTUM, TIES};
use super::{ALL_TELL_ALL, CHAPTER_6, PERIOD, REDIRECTING};
use crate::base::explanation::say;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-1",
        name: "Algorithm I",
        family: REDIRECTING,
        idea: "A host that never rested and finished few tasks is heavily loaded.",
        source: CHAPTER_6,
        addition: false,
        can: Abilities::RULE,
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "every period",
            "  x = time per task served; 0 if ever idle",
            "  high x donates, and low x accepts",
            "  share out the excess, as credits",
            "a donor’s arrival goes to its largest credit",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| {
        let (clock, hosts) = (Clock::after_one(settings.float("period")), problem.hosts.len());
        Box::new(ByPace { clock, dispatcher: Dispatcher::new(hosts, settings), completed: vec![0; hosts] })
    },
};

const INDEX: Index = Index {
    noun: "time per task",
    heading: "Time per task",
    means: "The period over the tasks that it finished in it, or 0 if it was idle at any moment.",
    donates_at_bias: true,
    accepts_at_bias: false,
};

#[derive(Serialize, Deserialize)]
struct ByPace {
    clock: Clock,
    dispatcher: Dispatcher,
    /// At the start of the period.
    completed: Vec<u64>,
}

impl Balancer for ByPace {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let (period, bias) = (self.clock.period, self.dispatcher.bias);
        let index = world.hosts.iter().zip(&mut self.completed).map(|(host, before)| {
            let served = host.completed - std::mem::replace(before, host.completed);
            let has_idled = host.serving.is_none() || host.busy_since > world.now - period;
            if has_idled { 0.0 } else { period / served.max(1) as f64 }
        });
        let roles = INDEX.roles(index.collect(), bias);
        let room = roles.room();
        let shares = roles.by_pair(|(donor, above), (_, below)| above / roles.index[donor] * below / room);
        self.dispatcher.grant(world, &roles, &shares);
        world.decided(|told| {
            let mut story = self.dispatcher.tell_grant(told, &roles, &INDEX);
            if roles.index.contains(&0.0) {
                story
                    .explanation
                    .remarks
                    .splice(.., [say("A host that was idle at any moment of the period counts as 0.", [])]);
            }
            story
        });
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.dispatcher.dispatch(world, host, task);
    }
}
