//! Modified Threshold-Window (Butt 1993, chapter 6). The second threshold of 15 is ours.

use serde::{Deserialize, Serialize};

use super::window::{LOWER, MESSAGES, UPPER, Window};
use super::{CHAPTER_6, MOVING, NEWEST_FIRST, PERIOD, length};
use crate::base::explanation::{plain, say};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::story::{Story, Telling};
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "window-modified",
        name: "Modified Window",
        family: MOVING,
        idea: "Window with fewer messages, and a safety valve for when the flags run out.",
        source: CHAPTER_6,
        addition: false,
        can: Abilities::RULE,
        complexity: MESSAGES,
        pseudocode: &[
            "every period, hosts below lower raise a flag",
            "then, and after an arrival, if above upper",
            "  send one task for each flag, and clear it",
            "after an arrival, if still above the valve",
            "  send one task to a random host",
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

    fn steady_clock(&mut self) -> Option<&mut crate::labs::balance::policy::Clock> {
        self.window.steady_clock()
    }

    fn tick(&mut self, world: &mut World) {
        self.window.tick(world);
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
        if let Some(target) = spilled_to {
            let template = "{} has no flag left and {} waiting, more than {}, so it sends one task to a host drawn at random: {}.";
            let spill = say(template, [told.host(host), plain(left), plain(self.valve), told.host(target)]);
            match flagged {
                0 => (story.explanation.sentence, story.explanation.line) = (spill, 4),
                _ => story.explanation.remarks.push(spill),
            }
        }
        story.with_threshold(self.valve as f64, format!("valve {}", self.valve))
    }
}
