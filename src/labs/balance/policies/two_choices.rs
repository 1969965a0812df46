//! The power of two choices (Mitzenmacher 2001).

use serde::{Deserialize, Serialize};

use super::shortest_queue::tasks_heading;
use crate::base::explanation::{Mark, plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Look, Story, Telling, cell, tasks};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "two-choices",
        name: "Two choices",
        family: super::DISPATCHING,
        idea: "Asking just two hosts gets most of the gain of asking all. Transfers are free.",
        source: "After Mitzenmacher 2001",
        addition: true,
        can: Abilities {
            prominence: Prominence::Unlisted,
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the better of two random hosts.",
                information: "It knows the counts of those two hosts.",
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: "It sends up to 2 messages for each task.",
        pseudocode: &[
            "when a task arrives",
            "  choose two different hosts at random",
            "  send it to the one with fewer tasks",
        ],
        ties: "Ties go to the host that was chosen first.",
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
    let table = told.table_of(&drawn, "the two hosts that were chosen", vec![tasks_heading()], |each| {
        vec![cell(
            told.tasks(each),
            each == chosen || first == second,
            if each == chosen { Mark::Winner } else { Mark::Tie },
        )]
    });
    let phrases = [
        told.host(host),
        plain(told.name(drawn[0])),
        plain(tasks(first)),
        plain(told.name(drawn[1])),
        plain(tasks(second)),
        told.host(chosen),
    ];
    let mut story = Story::new(
        2,
        say(
            "A task arrives at {}, and two hosts are chosen at random. {} has {} and {} has {}, so {} gets the task.",
            phrases,
        ),
        table,
    );
    story
        .explanation
        .ties
        .extend((first == second).then(|| say("{} was chosen first.", [plain(told.name(chosen))])));
    let look = |(to, turn): (usize, usize)| Look {
        from: Some(host),
        to,
        label: format!("choice {turn}: {}", tasks(told.tasks(to))),
    };
    story.looks = drawn.into_iter().zip(1..).map(look).collect();
    story
}
