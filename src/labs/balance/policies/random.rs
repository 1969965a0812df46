//! The random policy (Butt 1993, chapter 6).

use serde::{Deserialize, Serialize};

use super::{ALL_TELL_ALL, NEWEST_FIRST, PERIOD, length, mean_up};
use crate::base::explanation::{Figure, Heading, plain, say, strong};
use crate::base::message::counted;
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::story::{Story, Telling, tasks, waiting_heading};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "random",
        name: "Random shedding",
        family: super::BUTT,
        idea: "A host whose queue is well above the mean sends its excess away. It does not ask who has room.",
        source: "Butt 1993, chapter 6, calls it Random.",
        addition: false,
        can: Abilities {
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to a host chosen at random.",
                information: "It knows the mean length of the queues.",
            }),
            ..Abilities::RULE
        },
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "once each period",
            "  mean = the mean queue length, rounded up",
            "  for each host with more than mean + bias tasks waiting",
            "    send the tasks above that limit to one random host",
        ],
        ties: NEWEST_FIRST,
        parameters: parameters![PERIOD, length("bias", "Bias", "2")],
    },
    role: Role::Paying,
    start: |problem, settings| {
        Box::new(Shedding {
            clock: Clock::new(settings.float("period"), problem),
            bias: settings.whole("bias"),
        })
    },
};

#[derive(Serialize, Deserialize)]
struct Shedding {
    clock: Clock,
    bias: usize,
}

impl Balancer for Shedding {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let queues = world.queues();
        world.count_exchange(queues.len());
        let mean = mean_up(queues.iter().copied());
        for (host, &waiting) in queues.iter().enumerate() {
            if waiting > mean + self.bias
                && let Some(target) = world.any_host_but(host)
            {
                world.shift(host, target, waiting - mean - self.bias);
            }
        }
        world.decided(|told| tell(told, mean, self.bias));
    }
}

fn tell(told: &Telling, mean: usize, bias: usize) -> Story {
    let columns = vec![waiting_heading(), Heading::new("Sends")];
    let table = told.table("before the move", columns, |host| {
        vec![Figure::new(told.waiting(host).to_string()), told.sent(host)]
    });
    let limit = plain(format!("mean + bias = {mean} + {bias} = {}", tasks(mean + bias)));
    let mut story = match told.batches.first() {
        None => Story::new(
            2,
            say(
                "The mean queue length rounds up to {}, so the limit is {}. No queue is longer than that, so nothing moves.",
                [strong(mean), limit],
            ),
            table,
        ),
        Some(first) => {
            let phrases = [
                plain(mean),
                limit,
                told.host(first.from),
                plain(tasks(told.waiting(first.from))),
                strong(tasks(first.count)),
                told.host(first.to),
            ];
            let template = "The mean queue length rounds up to {}, so the limit is {}. {} has {} waiting. It sends {} to {}, which is chosen at random.";
            Story::new(3, say(template, phrases), table).with_remark(told.other_senders())
        }
    };
    let hosts = told.world.hosts.len();
    let waiting: usize = (0..hosts).map(|host| told.waiting(host)).sum();
    let working = say("The mean is {} ÷ {}.", [plain(tasks(waiting)), plain(counted(hosts, "host"))]);
    story.explanation.remarks.insert(0, working);
    story.with_threshold((mean + bias) as f64, format!("mean + bias = {}", mean + bias))
}
