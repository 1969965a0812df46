//! Weighted round robin, in nginx’s smooth form.

use serde::{Deserialize, Serialize};

use super::dispatching::{FAMILY, smooth_turn, story};
use crate::base::explanation::Heading;
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

#[derive(Serialize, Deserialize)]
struct Weighted {
    credits: Vec<i64>,
    all: Vec<usize>,
}

impl Balancer for Weighted {
    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let chosen = smooth_turn(&mut self.credits, &self.all, |host| world.problem.hosts[host].weight);
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let weight = |host: usize| told.world.problem.hosts[host].weight;
            let sum: i64 = self.all.iter().map(|&host| weight(host)).sum();
            let before =
                |host: usize| self.credits[host] - weight(host) + if host == chosen { sum } else { 0 };
            let phrases = [
                told.host(chosen),
                plain(before(chosen)),
                plain(weight(chosen)),
                plain(before(chosen) + weight(chosen)),
                plain(sum),
            ];
            let sentence =
                say("{} has the greatest credit, {} + {} = {}, so it takes the task and pays {}.", phrases);
            let columns =
                vec![Heading::defined("Credit", "Before its weight is added."), Heading::new("Weight")];
            let mut story = story(told, chosen, sentence, &self.all, columns, |host| {
                vec![before(host).to_string(), weight(host).to_string()]
            });
            let is_tied = |&host: &usize| before(host) + weight(host) == before(chosen) + weight(chosen);
            story.also_right = self.all.iter().copied().filter(is_tied).map(Some).collect();
            story
        });
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-weighted",
        name: "Weighted turns",
        family: FAMILY,
        idea: "Give a host turns in proportion to its weight, spread out evenly.",
        source: "nginx’s upstream module",
        addition: true,
        can: Abilities::RULE,
        complexity: "No messages",
        pseudocode: &[
            "when a task arrives",
            "  add each weight to its credit; take the greatest",
            "  subtract the weights’ sum from that",
        ],
        ties: "Ties go to the first host.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::ByWeight),
    start: |problem, _| {
        Box::new(Weighted { credits: vec![0; problem.hosts.len()], all: (0..problem.hosts.len()).collect() })
    },
};
