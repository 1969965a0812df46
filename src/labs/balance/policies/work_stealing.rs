//! Work stealing (Blumofe and Leiserson 1999), with a pause between tries. Only a try that finds a task is a step.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::base::explanation::{Figure, Heading, plain, say};
use crate::base::parameter::Parameter;
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Look, Story, Telling, tasks, waiting_heading};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "work-stealing",
        name: "Work stealing",
        family: super::ASKING,
        idea: "Idle hosts do the asking, so busy hosts lose no time. Transfers are free.",
        source: "After Blumofe and Leiserson 1999",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts while a host is idle.",
                selection: "The newest waiting task moves.",
                location: "It goes to the idle host that asked.",
                information: "It knows only the one host that it asks.",
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: "Each try is 1 message.",
        pseudocode: &[
            "when a host becomes idle",
            "  ask another host, chosen at random",
            "  take its newest waiting task, if it has one",
            "  otherwise try again after a pause",
        ],
        ties: "Hosts that are idle at the start try in table order.",
        parameters: parameters![Parameter::positive("retry", "Pause between tries", "10")],
    },
    role: Role::Free,
    start: |problem, settings| {
        let tries = (0..problem.hosts.len()).map(|host| (0.0, host, 0)).collect();
        Box::new(Stealing { pause: settings.float("retry"), tries })
    },
};

#[derive(Serialize, Deserialize)]
struct Stealing {
    pause: f64,
    /// Soonest first: the time, the host, and how many tasks it had completed when it fell idle.
    tries: VecDeque<(f64, usize, u64)>,
}

impl Balancer for Stealing {
    fn due(&self) -> f64 {
        self.tries.front().map_or(f64::INFINITY, |&(time, _, _)| time)
    }

    fn tick(&mut self, world: &mut World) {
        // A try lapses if the host has had a task since.
        if let Some((_, host, completed)) = self.tries.pop_front()
            && world.hosts[host].serving.is_none()
            && world.hosts[host].completed == completed
        {
            self.ran_low(world, host);
        }
    }

    fn low_mark(&self) -> usize {
        1
    }

    fn ran_low(&mut self, world: &mut World, thief: usize) {
        let Some(victim) = world.any_host_but(thief) else { return };
        world.count_messages(1);
        if let Some(task) = world.take_newest(victim) {
            world.send_free(task, victim, thief);
            world.decided(|told| tell(told, thief, victim));
        } else {
            self.tries.push_back((world.now + self.pause, thief, world.hosts[thief].completed));
        }
    }
}

fn tell(told: &Telling, thief: usize, victim: usize) -> Story {
    let columns = vec![waiting_heading(), Heading::new("Gives")];
    let table = told.table("before the move", columns, |host| {
        vec![Figure::new(told.waiting(host).to_string()), told.sent(host)]
    });
    let phrases = [told.host(thief), told.host(victim), plain(tasks(told.waiting(victim)))];
    let sentence = say(
        "{} is idle, so it asks a host chosen at random. {} has {} waiting, and gives it the newest.",
        phrases,
    );
    let look =
        Look { from: Some(thief), to: victim, label: format!("asked: {} waiting", told.waiting(victim)) };
    Story { looks: vec![look], ..Story::new(2, sentence, table) }
}
