//! The power of two choices (Mitzenmacher 2001).

use serde::{Deserialize, Serialize};

use super::YARDSTICKS;
use super::shortest_queue::tasks_heading;
use crate::base::explanation::{Mark, plain, say};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Story, Telling, cell};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "two-choices",
        name: "Two choices",
        family: YARDSTICKS,
        idea: "Asking just two hosts gets most of the gain of asking all. Transfers are free.",
        source: "After Mitzenmacher 2001",
        addition: true,
        can: Abilities::UNPREDICTABLE,
        complexity: "Up to 2 messages a task",
        pseudocode: &[
            "when a task arrives",
            "  draw two different hosts",
            "  send it to the one with fewer tasks",
        ],
        ties: "Ties go to the host that was drawn first.",
        parameters: parameters![],
    },
    role: Role::Free,
    start: |_, _| Box::new(TwoChoices),
};

#[derive(Serialize, Deserialize)]
struct TwoChoices;

impl Balancer for TwoChoices {
    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        let first = world.random.below(world.hosts.len());
        let Some(second) = world.any_host_but(first) else { return world.join(host, task) };
        world.count_messages(usize::from(first != host) + usize::from(second != host));
        let chosen = if world.hosts[second].tasks() < world.hosts[first].tasks() { second } else { first };
        world.send_free(task, host, chosen);
        world.decided(|told| tell(told, host, [first, second], chosen));
    }
}

fn tell(told: &Telling, host: usize, drawn: [usize; 2], chosen: usize) -> Story {
    let [first, second] = drawn.map(|each| told.tasks(each));
    let table = told.table_of(&drawn, "the two hosts drawn", vec![tasks_heading()], |each| {
        vec![cell(
            told.tasks(each),
            each == chosen || first == second,
            if each == chosen { Mark::Winner } else { Mark::Tie },
        )]
    });
    let phrases = [
        told.host(host),
        plain(told.name(drawn[0])),
        plain(first),
        plain(told.name(drawn[1])),
        plain(second),
        told.host(chosen),
    ];
    let mut story = Story::new(
        2,
        say(
            "A task arrives at {}. The draw gives {}, which holds {}, and {}, which holds {}, so {} takes it.",
            phrases,
        ),
        table,
    );
    story
        .explanation
        .ties
        .extend((first == second).then(|| say("{} was drawn first.", [plain(told.name(chosen))])));
    story
}
