//! A dispatcher that draws a host for each arrival.

use serde::{Deserialize, Serialize};

use super::dispatching::{FAMILY, count_heading, story};
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

#[derive(Serialize, Deserialize)]
struct AtRandom;

impl Balancer for AtRandom {
    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let chosen = world.random.below(world.hosts.len());
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let all: Vec<_> = (0..told.world.hosts.len()).collect();
            let sentence = say(
                "The draw gives {}, which takes the task whatever it holds: {} now.",
                [told.host(chosen), plain(told.tasks(chosen))],
            );
            story(told, chosen, sentence, &all, vec![count_heading()], |host| {
                vec![told.tasks(host).to_string()]
            })
        });
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-random",
        name: "Random host",
        family: FAMILY,
        idea: "Send each task anywhere. Each host is then a queue on its own.",
        source: "Folklore",
        addition: true,
        can: Abilities::UNPREDICTABLE,
        complexity: "No messages",
        pseudocode: &["when a task arrives", "  send it to a host drawn at random"],
        ties: "There are no ties.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::Random),
    start: |_, _| Box::new(AtRandom),
};
