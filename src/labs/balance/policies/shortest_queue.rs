//! Join the shortest queue (Winston 1977).

use serde::{Deserialize, Serialize};

use super::YARDSTICKS;
use crate::base::explanation::{Heading, Mark, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Story, Telling, cell};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "shortest-queue",
        name: "Shortest queue",
        family: YARDSTICKS,
        idea: "Ask every host, for every task. Transfers are free.",
        source: "After Winston 1977",
        addition: true,
        can: Abilities::UNPREDICTABLE,
        complexity: "n − 1 messages a task, for n hosts",
        pseudocode: &["when a task arrives", "  send it to the host with fewest tasks"],
        ties: "Ties go to where it arrived, then the first host.",
        parameters: parameters![],
    },
    role: Role::Free,
    start: |_, _| Box::new(Shortest),
};

#[derive(Serialize, Deserialize)]
struct Shortest;

impl Balancer for Shortest {
    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        world.count_messages(world.hosts.len() - 1);
        let chosen = (0..world.hosts.len())
            .min_by_key(|&each| (world.hosts[each].tasks(), each != host))
            .unwrap_or(host);
        world.send_free(task, host, chosen);
        world.decided(|told| tell(told, host, chosen));
    }
}

pub fn tasks_heading() -> Heading {
    Heading::defined("Tasks held", "Those waiting, and the one in service.")
}

fn tell(told: &Telling, host: usize, chosen: usize) -> Story {
    let fewest = told.tasks(chosen);
    let table = told.table("before the task is placed", vec![tasks_heading()], |each| {
        vec![cell(
            told.tasks(each),
            told.tasks(each) == fewest,
            if each == chosen { Mark::Winner } else { Mark::Tie },
        )]
    });
    let sentence = match chosen == host {
        true => say(
            "A task arrives at {} and stays, since no host holds fewer than its {}.",
            [told.host(host), strong(fewest)],
        ),
        false => say(
            "A task arrives at {}, which holds {}, and goes to {}, which holds the fewest: {}.",
            [told.host(host), plain(told.tasks(host)), told.host(chosen), strong(fewest)],
        ),
    };
    let mut story = Story::new(1, sentence, table);
    let tied = || (0..told.world.hosts.len()).filter(|&each| each != chosen && told.tasks(each) == fewest);
    let template = if chosen == host {
        "{} could match that, but a tie stays at {}."
    } else {
        "{} could match that, but {} comes first in the table."
    };
    story
        .explanation
        .ties
        .extend(tied().next().map(|_| say(template, [told.hosts(tied()), plain(told.name(chosen))])));
    story
}
