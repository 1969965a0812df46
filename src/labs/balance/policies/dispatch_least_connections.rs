//! A dispatcher that knows what each host holds.

use serde::{Deserialize, Serialize};

use super::dispatching::{count_heading, smooth_turn, story};
use crate::base::explanation::Heading;
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::tasks;
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

#[derive(Serialize, Deserialize)]
struct Least {
    credits: Vec<i64>,
    /// These hosts were least at the last arrival. The list is kept only to reuse its memory.
    #[serde(skip)]
    tied: Vec<usize>,
}

impl Balancer for Least {
    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let hosts = 0..world.hosts.len();
        let weight = |host: usize| world.problem.hosts[host].weight;
        let compare = |&a: &usize, &b: &usize| {
            (world.hosts[a].tasks() as i64 * weight(b)).cmp(&(world.hosts[b].tasks() as i64 * weight(a)))
        };
        let least = hosts.clone().min_by(compare).unwrap_or(0);
        let tied = &mut self.tied;
        tied.clear();
        tied.extend((least..hosts.end).filter(|host| compare(host, &least).is_eq()));
        let chosen = smooth_turn(&mut self.credits, tied, weight);
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let all: Vec<_> = (0..told.world.hosts.len()).collect();
            let weight = |host: usize| told.world.problem.hosts[host].weight;
            let sentence = say(
                "{} has {} and a weight of {}. No host has fewer tasks for its weight, so it gets the task.",
                [told.host(chosen), plain(tasks(told.tasks(chosen))), plain(weight(chosen))],
            );
            let givens = |host| vec![told.tasks(host).to_string(), weight(host).to_string()];
            let mut story =
                story(told, chosen, sentence, &all, vec![count_heading(), Heading::new("Weight")], givens);
            let turn = || {
                say(
                    "{} tie, and it is the turn of {}.",
                    [told.hosts(tied.iter().copied()), plain(told.name(chosen))],
                )
            };
            story.explanation.ties.extend((tied.len() > 1).then(turn));
            story
        });
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-least-connections",
        name: "Least connections",
        family: super::DISPATCHING,
        idea: "This is “join the shortest queue”, with weights. Each task goes to the host that has the fewest tasks for its weight.",
        source: "nginx’s least_conn",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the host with the fewest tasks for its weight.",
                information: "It knows every host’s count of tasks.",
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: "It sends no messages, since it counts the tasks that it sent and the results that came back.",
        pseudocode: &["when a task arrives", "  send it to the host with the least count of tasks ÷ weight"],
        ties: "Among hosts that tie, the rule of “Weighted turns” chooses.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::None),
    start: |problem, _| Box::new(Least { credits: vec![0; problem.hosts.len()], tied: Vec::new() }),
};
