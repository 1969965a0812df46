//! Threshold-Window (Butt 1993, chapter 6).
//!
//! Ours: the period of 20, and that every host keeps its own flag for each other host.

use serde::{Deserialize, Serialize};

use super::{CHAPTER_6, MOVING, NEWEST_FIRST, length};
use crate::base::explanation::{Figure, Heading, Mark, plain, say};
use crate::base::parameter::{Parameter, Settings};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::problem::Problem;
use crate::labs::balance::story::{Story, Telling, cell, waiting_heading};
use crate::labs::balance::world::{Task, World};

pub const LOWER: Parameter = length("lower", "Lower threshold", "5");
pub const UPPER: Parameter = length("upper", "Upper threshold", "10");
pub const MESSAGES: &str = "n − 1 messages a period from each short queue";

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "window",
        name: "Window",
        family: MOVING,
        idea: "Short queues flag that they have room, and a long queue sends each of them one task.",
        source: CHAPTER_6,
        addition: false,
        can: Abilities::RULE,
        complexity: MESSAGES,
        pseudocode: &[
            "every period, hosts below lower raise a flag",
            "then, and after an arrival, if above upper",
            "  send one task for each flag, and clear it",
        ],
        ties: NEWEST_FIRST,
        parameters: parameters![Parameter::positive("period", "Period", "20"), LOWER, UPPER],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Window::new(problem, settings)),
};

/// A host holds another's flag if that was raised after it last cleared its own, so rounds stand for n² flags.
#[derive(Serialize, Deserialize)]
pub struct Window {
    clock: Clock,
    lower: usize,
    upper: usize,
    round: u64,
    raised_in: Vec<u64>,
    cleared_in: Vec<u64>,
    /// The same as it stood before each host last looked at its queue.
    cleared_before: Vec<u64>,
}

impl Window {
    pub fn new(problem: &Problem, settings: &Settings) -> Self {
        let (clock, never) = (Clock::new(settings.float("period"), problem), vec![0; problem.hosts.len()]);
        let (lower, upper) = (settings.whole("lower"), settings.whole("upper"));
        Self {
            clock,
            lower,
            upper,
            round: 0,
            raised_in: never.clone(),
            cleared_in: never.clone(),
            cleared_before: never,
        }
    }

    /// Returns whether any task moved.
    pub fn check(&mut self, world: &mut World, host: usize) -> bool {
        let waiting = world.waiting(host);
        self.cleared_before[host] = self.cleared_in[host];
        if waiting <= self.upper {
            return false;
        }
        let cleared = std::mem::replace(&mut self.cleared_in[host], self.round);
        for target in (0..world.hosts.len()).filter(|&other| other != host && self.raised_in[other] > cleared)
        {
            world.shift(host, target, 1);
        }
        world.waiting(host) < waiting
    }

    /// Just before the decision, in which every host looked at its queue, or else only the one with an arrival.
    fn flags_held(&self, host: usize, arrival: Option<usize>) -> usize {
        let has_looked = arrival.is_none_or(|own| own == host);
        let cleared = if has_looked { self.cleared_before[host] } else { self.cleared_in[host] };
        (0..self.raised_in.len()).filter(|&other| other != host && self.raised_in[other] > cleared).count()
    }

    /// `arrival` is the host that a task has just come to, and `flagged` how many moves answered flags.
    pub fn tell(&self, told: &Telling, arrival: Option<usize>, flagged: usize) -> Story {
        let from = told.batches[0].from;
        let waiting = |host| told.waiting(host) + usize::from(arrival == Some(host) && told.tasks(host) > 0);
        let targets =
            || told.batches.iter().filter(|batch| batch.from == from).take(flagged).map(|batch| batch.to);
        let columns = vec![
            waiting_heading(),
            Heading::defined(
                "Its flag",
                "Whether the sender held this host’s flag. A flag stays until it is used, however old.",
            ),
            Heading::new("Sends"),
        ];
        let table = told.table("before the move", columns, |host| {
            let is_flagged = targets().any(|target| target == host);
            vec![
                Figure::new(waiting(host).to_string()),
                cell(if is_flagged { "raised" } else { "–" }, is_flagged, Mark::Best),
                told.sent(host),
            ]
        });
        let template = match arrival {
            Some(_) => {
                "A new task brings {} to {} waiting, more than {}, so it sends one task to each host whose flag is up: {}."
            }
            None => {
                "{} has {} waiting, more than {}, so it sends one task to each host whose flag is up: {}."
            }
        };
        let sentence =
            say(template, [told.host(from), plain(waiting(from)), plain(self.upper), told.hosts(targets())]);
        let old = || targets().filter(|&host| waiting(host) >= self.lower);
        let old = old().next().map(|_| {
            say(
                "{} raised a flag earlier, while below {}, and flags do not expire.",
                [told.hosts(old()), plain(self.lower)],
            )
        });
        let hosts = 0..self.raised_in.len();
        let story = Story {
            occasion: match arrival {
                Some(host) => format!("A task has just arrived at {}, between two periods.", told.name(host)),
                None => "A period begins, and the short queues have just raised their flags.".into(),
            },
            further: vec![(
                Heading::defined("Flags held", "The other hosts’ flags that it has not used yet."),
                hosts.clone().map(|host| self.flags_held(host, arrival).to_string()).collect(),
            )],
            seemed_right: hosts.filter(|&host| waiting(host) > self.upper).map(Some).collect(),
            ..Story::new(2, sentence, table)
        };
        story
            .with_remark(told.other_senders().or(old))
            .with_threshold(self.lower as f64, format!("lower {}", self.lower))
            .with_threshold(self.upper as f64, format!("upper {}", self.upper))
    }
}

impl Balancer for Window {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        self.round += 1;
        let hosts = world.hosts.len();
        for host in 0..hosts {
            if world.waiting(host) < self.lower {
                self.raised_in[host] = self.round;
                world.count_messages(hosts - 1);
            }
        }
        if (0..hosts).filter(|&host| self.check(world, host)).count() > 0 {
            world.decided(|told| self.tell(told, None, usize::MAX));
        }
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        world.join(host, task);
        if self.check(world, host) {
            world.decided(|told| self.tell(told, Some(host), usize::MAX));
        }
    }
}
