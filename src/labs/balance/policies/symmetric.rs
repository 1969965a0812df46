//! Both busy hosts and idle ones poll (Eager, Lazowska and Zahorjan 1986).

use serde::{Deserialize, Serialize};

use super::polling::{KNOWS, MESSAGES, POLLS, Poller, RECEIVING, SENDING, SOURCE, THRESHOLD, TIES};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "symmetric",
        name: "Symmetric",
        family: super::ASKING,
        idea: "Busy hosts look for room, and idle hosts look for work. It does well under any load, and pays for both kinds of poll.",
        source: SOURCE,
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts when a host is busy or runs out of work.",
                selection: "The new task moves, or the newest waiting one.",
                location: "It goes to a polled host, or to the host that polled.",
                information: KNOWS,
            }),
            ..Abilities::RULE
        },
        complexity: MESSAGES,
        pseudocode: &[SENDING[0], SENDING[1], SENDING[2], RECEIVING[0], RECEIVING[1], RECEIVING[2]],
        ties: TIES,
        parameters: parameters![THRESHOLD, POLLS],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Symmetric(Poller::new(problem, settings))),
};

#[derive(Serialize, Deserialize)]
struct Symmetric(Poller);

impl Balancer for Symmetric {
    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.0.place_arrival(world, host, task, 0);
    }

    fn low_mark(&self) -> usize {
        self.0.threshold
    }

    fn ran_low(&mut self, world: &mut World, host: usize) {
        self.0.fetch_task(world, host, SENDING.len());
    }
}
