//! A host that runs out of work looks for a busy one (Eager, Lazowska and Zahorjan 1986).

use serde::{Deserialize, Serialize};

use super::polling::{KNOWS, MESSAGES, POLLS, Poller, RECEIVING, SOURCE, THRESHOLD, TIES};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "receiver-initiated",
        name: "Receiver-initiated",
        family: super::ASKING,
        idea: "A host that runs out of work looks for more. That works best under heavy load, when a busy host is easy to find.",
        source: SOURCE,
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts when a host runs out of work.",
                selection: "The newest waiting task of a busy host moves.",
                location: "It goes to the host that polled.",
                information: KNOWS,
            }),
            ..Abilities::RULE
        },
        complexity: MESSAGES,
        pseudocode: &[RECEIVING[0], RECEIVING[1], RECEIVING[2]],
        ties: TIES,
        parameters: parameters![THRESHOLD, POLLS],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Receiver(Poller::new(problem, settings))),
};

#[derive(Serialize, Deserialize)]
struct Receiver(Poller);

impl Balancer for Receiver {
    fn low_mark(&self) -> usize {
        self.0.threshold
    }

    fn ran_low(&mut self, world: &mut World, host: usize) {
        self.0.fetch_task(world, host, 0);
    }
}
