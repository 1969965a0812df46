//! A dispatcher that takes the hosts in turn.

use serde::{Deserialize, Serialize};

use super::dispatching::{count_heading, story};
use crate::base::explanation::Heading;
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::tasks;
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

#[derive(Serialize, Deserialize)]
struct InTurn {
    sent: usize,
}

impl Balancer for InTurn {
    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let hosts = world.hosts.len();
        let sent = self.sent;
        let chosen = sent % hosts;
        self.sent += 1;
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let all: Vec<_> = (0..told.world.hosts.len()).collect();
            let sentence = say(
                "It is the turn of {}, so it gets the task. It had {}.",
                [told.host(chosen), plain(tasks(told.tasks(chosen)))],
            );
            let givens = |host| {
                [told.tasks(host), sent / hosts + usize::from(host < chosen)]
                    .map(|count| count.to_string())
                    .into()
            };
            story(
                told,
                chosen,
                sentence,
                &all,
                vec![count_heading(), Heading::new("Sent there so far")],
                givens,
            )
        });
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-round-robin",
        name: "Round robin",
        family: super::DISPATCHING,
        idea: "A dispatcher takes the hosts in turn. Tasks then reach each host at more even gaps, which nearly halves its queue.",
        source: "Folklore",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the next host in turn.",
                information: super::KNOWS_NOTHING,
            }),
            ..Abilities::RULE
        },
        complexity: super::NO_MESSAGES,
        pseudocode: &["when a task arrives", "  send it to the next host in turn"],
        ties: "The first host has the first turn.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::InTurn),
    start: |_, _| Box::new(InTurn { sent: 0 }),
};
