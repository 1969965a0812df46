//! Modified Threshold-Window (Butt 1993, chapter 6). The second threshold of 15 is ours.

use serde::{Deserialize, Serialize};

use super::window::{LOWER, MESSAGES, UPPER, Window};
use super::{NEWEST_FIRST, PERIOD, length};
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Knowledge, Policy, Role};
use crate::labs::balance::story::{Story, Telling, tasks};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "window-modified",
        name: "Window with a valve",
        family: super::BUTT,
        idea: "Flags are raised less often, which saves messages. When they run out, a very long queue sends a task to a random host.",
        source: "Butt 1993, chapter 6, calls it Modified Threshold-Window.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: "It acts each period and after an arrival, if a queue is long.",
                selection: super::NEWEST_TASKS,
                location: "They go to the flags, or else to a random host.",
                information: "It knows who raised a flag, however long ago.",
            }),
            ..Abilities::RULE
        },
        complexity: MESSAGES,
        pseudocode: &[
            "each period, every host whose queue is below the lower threshold raises a flag at each other host",
            super::window::CHECKING,
            "  it sends one task to each host whose flag it holds, and clears those flags",
            "if an arrival still leaves its queue longer than the valve threshold",
            "  it sends one task to a random host",
        ],
        ties: NEWEST_FIRST,
        parameters: parameters![PERIOD, LOWER, UPPER, length("valve", "Valve threshold", "15")],
    },
    role: Role::Paying,
    start: |problem, settings| {
        Box::new(Modified { window: Window::new(problem, settings), valve: settings.whole("valve") })
    },
};

#[derive(Serialize, Deserialize)]
struct Modified {
    window: Window,
    valve: usize,
}

impl Balancer for Modified {
    fn due(&self) -> f64 {
        self.window.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        self.window.steady_clock()
    }

    fn tick(&mut self, world: &mut World) {
        self.window.tick(world);
    }

    fn knowledge(&self, world: &World) -> Knowledge {
        self.window.knowledge(world)
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        world.join(host, task);
        let before = world.waiting(host);
        self.window.check(world, host);
        let left = world.waiting(host);
        let spilled_to = (left > self.valve).then(|| world.any_host_but(host)).flatten();
        if let Some(target) = spilled_to {
            world.shift(host, target, 1);
        }
        if world.waiting(host) < before {
            world.decided(|told| self.tell(told, host, before - left, left, spilled_to));
        }
    }
}

impl Modified {
    fn tell(
        &self,
        told: &Telling,
        host: usize,
        flagged: usize,
        left: usize,
        spilled_to: Option<usize>,
    ) -> Story {
        let mut story = self.window.tell(told, Some(host), flagged);
        story.occasion = self.window.occasion_of_arrival(told, host, self.valve);
        if let Some(target) = spilled_to {
            let template = "{} has no flags left, and still has {} waiting. The valve threshold is {}, so it sends one task to {}, which is chosen at random.";
            let spill =
                say(template, [told.host(host), plain(tasks(left)), plain(self.valve), told.host(target)]);
            match flagged {
                0 => (story.explanation.sentence, story.explanation.line) = (spill, 4),
                _ => story.explanation.remarks.push(spill),
            }
        }
        story.with_threshold(self.valve as f64, format!("valve {}", self.valve))
    }
}
