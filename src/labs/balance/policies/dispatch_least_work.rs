//! A dispatcher that knows how much work each host has left (Harchol-Balter, Crovella and Murta 1999).

use serde::{Deserialize, Serialize};

use super::dispatching::story;
use crate::base::explanation::{Heading, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Story, Telling, answers, number, tasks};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-least-work",
        name: "Least work left",
        family: super::SIZES,
        idea: "Each task goes to the host that has the least work left. On equal hosts, that is exactly as good as one shared queue.",
        source: "Harchol-Balter, Crovella and Murta 1999",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the host with the least work left.",
                information: "It knows every task’s size, and what is left of it.",
            }),
            ..Abilities::RULE
        },
        complexity: "It sends no messages, since it keeps account of the work that it sent.",
        pseudocode: &["when a task arrives", "  send it to the host with the least work left"],
        ties: "Ties go to the first host.",
        parameters: parameters![],
    },
    role: Role::Dispatching(Formula::LeastWork),
    start: |_, _| Box::new(LeastWork { empty_at: Vec::new() }),
};

#[derive(Serialize, Deserialize)]
struct LeastWork {
    /// Each host is empty once the work that it could have done since time 0 reaches this.
    /// Counting in work, and not in time, keeps a coming slowdown from being foreseen.
    empty_at: Vec<f64>,
}

impl LeastWork {
    #[inline]
    fn left(&self, world: &World, host: usize) -> f64 {
        (self.empty_at[host] - world.problem.paces[host].work_by(world.now)).max(0.0)
    }

    fn tell(&self, told: &Telling, chosen: usize) -> Story {
        let left = |host| number(self.left(told.world, host));
        let sentence = match told.tasks(chosen) {
            0 => say("{} is idle, so it has the least work left and gets the task.", [told.host(chosen)]),
            count => say(
                "{} has the least work left, so it gets the task. Its work comes to a time of {}, in {}.",
                [told.host(chosen), strong(left(chosen)), plain(tasks(count))],
            ),
        };
        let all: Vec<_> = (0..self.empty_at.len()).collect();
        let heading = Heading::defined(
            "Work left",
            "This adds up what is left of its tasks, including the one in service.",
        );
        let mut story = story(told, chosen, sentence, &all, vec![heading], |host| vec![left(host)]);
        story.also_right = answers(all.iter().copied().filter(|&host| left(host) == left(chosen)));
        story
    }
}

impl Balancer for LeastWork {
    fn begin(&mut self, world: &World) {
        self.empty_at = (0..world.hosts.len()).map(|host| world.work_left(host)).collect();
    }

    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        let mut chosen = 0;
        let mut least = f64::INFINITY;
        for host in 0..self.empty_at.len() {
            let left = self.left(world, host);
            if left < least {
                chosen = host;
                least = left;
            }
            if least == 0.0 {
                break;
            }
        }
        world.send_free(task, origin, chosen);
        world.decided(|told| self.tell(told, chosen));
        let starts_at = self.empty_at[chosen].max(world.problem.paces[chosen].work_by(world.now));
        self.empty_at[chosen] = starts_at + task.size;
    }
}
