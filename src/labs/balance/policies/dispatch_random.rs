//! A dispatcher that draws a host for each arrival.

use serde::{Deserialize, Serialize};

use super::dispatching::{count_heading, story};
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::tasks;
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
                "{} is chosen at random, and gets the task. It had {}.",
                [told.host(chosen), plain(tasks(told.tasks(chosen)))],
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
        family: super::DISPATCHING,
        idea: "A dispatcher sends each task to a random host. Each host is then a separate queue.",
        source: "Folklore",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to a host chosen at random.",
                information: super::KNOWS_NOTHING,
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: super::NO_MESSAGES,
        pseudocode: &["when a task arrives", "  send it to a host chosen at random"],
        ties: "There are no ties.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::Random),
    start: |_, _| Box::new(AtRandom),
};
