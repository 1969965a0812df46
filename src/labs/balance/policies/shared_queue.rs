//! One queue for all the hosts. A task that is served away from where it arrived counts as moved.

use serde::{Deserialize, Serialize};

use super::shortest_queue::tasks_heading;
use crate::base::explanation::{Mark, Sentence, plain, say, strong};
use crate::base::time::significant;
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Story, Telling, cell, tasks};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "shared-queue",
        name: "Shared queue",
        family: super::EXTREMES,
        idea: "All tasks wait in one queue, so no host is idle while a task waits. Transfers are free.",
        source: "The M/M/n queue of queueing theory",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts when a task arrives or ends.",
                selection: "The oldest waiting task moves.",
                location: "It goes to an idle host.",
                information: "It knows which hosts are idle.",
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: "It sends 1 message for each task.",
        pseudocode: &[
            "when a task arrives",
            "  give it to an idle host, if there is one",
            "  otherwise add it to the shared queue",
            "a host that becomes idle takes the oldest task",
        ],
        ties: "A task stays at its own host if that is idle. Otherwise the first idle host takes it.",
        parameters: parameters![],
    },
    role: Role::Pooled,
    start: |problem, _| Box::new(Shared { must_pool: problem.has_given_queues() }),
};

#[derive(Serialize, Deserialize)]
struct Shared {
    /// The queues that the problem gives become one at time 0.
    must_pool: bool,
}

fn serve(world: &mut World, task: Task, host: usize) {
    world.count_messages(1);
    world.send_free(task, task.origin.into(), host);
}

fn tell(told: &Telling, line: usize, taker: Option<usize>, sentence: Sentence) -> Story {
    let cells = |host| vec![cell(told.tasks(host), taker == Some(host), Mark::Winner)];
    Story::new(line, sentence, told.table("just before", vec![tasks_heading()], cells))
}

impl Balancer for Shared {
    fn due(&self) -> f64 {
        if self.must_pool { 0.0 } else { f64::INFINITY }
    }

    fn tick(&mut self, world: &mut World) {
        self.must_pool = false;
        world.shared.extend(world.hosts.iter_mut().flat_map(|host| host.queue_at(0.0).drain(..)));
        let pooled = world.shared.len();
        for host in 0..world.hosts.len() {
            if world.hosts[host].serving.is_none()
                && let Some(task) = world.shared.pop_front()
            {
                serve(world, task, host);
            }
        }
        world.decided(|told| {
            tell(
                told,
                2,
                None,
                say("The hosts’ queues become one shared queue of {}.", [strong(tasks(pooled))]),
            )
        });
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        let is_idle = |&each: &usize| world.hosts[each].serving.is_none();
        let Some(taker) = [host].into_iter().chain(0..world.hosts.len()).find(is_idle) else {
            world.shared.push_back(task);
            let template =
                "A task arrives at {}, but every host is busy, so it is number {} in the shared queue.";
            return world.decided(|told| {
                tell(told, 2, None, say(template, [told.host(host), strong(told.world.shared.len())]))
            });
        };
        serve(world, task, taker);
        let template = "A task arrives at {}, and starts at once on {}, which is idle.";
        world.decided(|told| tell(told, 1, Some(taker), say(template, [told.host(host), told.host(taker)])));
    }

    fn low_mark(&self) -> usize {
        1
    }

    fn ran_low(&mut self, world: &mut World, host: usize) {
        let Some(task) = world.shared.pop_front() else { return };
        serve(world, task, host);
        world.decided(|told| {
            let phrases = [
                told.host(host),
                plain(told.name(task.origin.into())),
                strong(significant(told.world.now - task.since, 3)),
            ];
            tell(
                told,
                3,
                Some(host),
                say(
                    "{} becomes idle, so it takes the oldest task in the shared queue. That task arrived at {}, and has waited for a time of {}.",
                    phrases,
                ),
            )
        });
    }
}
