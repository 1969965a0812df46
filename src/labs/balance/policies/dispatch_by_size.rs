//! Size-interval task assignment with equal load, or SITA-E (Harchol-Balter, Crovella and Murta 1999).

use serde::{Deserialize, Serialize};

use super::dispatching::story;
use crate::base::explanation::{Heading, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::bands;
use crate::labs::balance::policy::{Balancer, Knowledge, Policy, Role};
use crate::labs::balance::story::{Story, Telling, number};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-by-size",
        name: "Dispatch by size",
        family: super::SIZES,
        idea: "Each host takes one band of sizes, so a small task never waits behind a huge one. That matters most when sizes differ widely.",
        source: "Harchol-Balter, Crovella and Murta 1999 call it SITA-E.",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the host for its band of sizes.",
                information: "It knows the task’s size, and nothing of the queues.",
            }),
            ..Abilities::RULE
        },
        complexity: super::NO_MESSAGES,
        pseudocode: &[
            "before the run, give each host a band of sizes; by the distribution of sizes, each band brings equal work",
            "when a task arrives, send it to the host of its band",
        ],
        ties: "The first host takes the smallest sizes.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::BySize),
    start: |_, _| Box::new(BySize),
};

#[derive(Serialize, Deserialize)]
struct BySize;

fn band(limits: &[f64], host: usize) -> String {
    match (limits[..host].last(), limits.get(host)) {
        (None, None) => "of any size".into(),
        (None, Some(&most)) => format!("up to {}", number(most)),
        (Some(&least), None) => format!("above {}", number(least)),
        (Some(&least), Some(&most)) => format!("{} to {}", number(least), number(most)),
    }
}

impl Balancer for BySize {
    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let chosen = bands::limits(&world.problem).partition_point(|&limit| limit < task.size);
        world.send_free(task, origin, chosen);
        world.decided(|told| tell(told, task.size, chosen));
    }

    fn knowledge(&self, world: &World) -> Knowledge {
        let limits = bands::limits(&world.problem);
        Knowledge { notes: (0..world.hosts.len()).map(|host| band(limits, host)).collect(), flags: None }
    }
}

fn tell(told: &Telling, size: f64, chosen: usize) -> Story {
    let limits = bands::limits(&told.world.problem);
    let sentence = say(
        "A task of size {} arrives. It goes to {}, whose band is the sizes {}.",
        [strong(number(size)), told.host(chosen), plain(band(limits, chosen))],
    );
    let all: Vec<_> = (0..told.world.hosts.len()).collect();
    let story =
        story(told, chosen, sentence, &all, vec![Heading::new("Its sizes")], |host| vec![band(limits, host)]);
    // A size that is rounded to a limit could lie on either side of it.
    let blurred = (0..limits.len()).filter(|&host| number(limits[host]) == number(size));
    Story {
        occasion: format!("The next task has size {}.", number(size)),
        also_right: blurred.flat_map(|host| [Some(host), Some(host + 1)]).collect(),
        ..story
    }
}
