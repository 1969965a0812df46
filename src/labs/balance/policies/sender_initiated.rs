//! A busy host looks for a host that has room (Eager, Lazowska and Zahorjan 1986).

use serde::{Deserialize, Serialize};

use super::polling::{KNOWS, MESSAGES, POLLS, Poller, SENDING, SOURCE, THRESHOLD, TIES};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "sender-initiated",
        name: "Sender-initiated",
        family: super::ASKING,
        idea: "A busy host looks for another to take its new task. That works best under light load, when an idle host is easy to find.",
        source: SOURCE,
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts when a task arrives at a busy host.",
                selection: super::NEW_TASK,
                location: "It goes to the first polled host with room.",
                information: KNOWS,
            }),
            ..Abilities::RULE
        },
        complexity: MESSAGES,
        pseudocode: &[SENDING[0], SENDING[1], SENDING[2]],
        ties: TIES,
        parameters: parameters![THRESHOLD, POLLS],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Sender(Poller::new(problem, settings))),
};

#[derive(Serialize, Deserialize)]
struct Sender(Poller);

impl Balancer for Sender {
    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.0.place_arrival(world, host, task, 0);
    }
}
