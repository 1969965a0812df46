//! Threshold-Window (Butt 1993, chapter 6).
//!
//! Ours: the period of 20, and that every host keeps its own flag for each other host.

use serde::{Deserialize, Serialize};

use super::{NEWEST_FIRST, length};
use crate::base::explanation::{Figure, Heading, Mark, plain, say};
use crate::base::parameter::{Parameter, Settings};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Clock, Knowledge, Policy, Role};
use crate::labs::balance::problem::BalanceProblem;
use crate::labs::balance::story::{Look, Story, Telling, cell, tasks, waiting_heading};
use crate::labs::balance::world::{Task, World};

pub const LOWER: Parameter = length("lower", "Lower threshold", "5");
pub const UPPER: Parameter = length("upper", "Upper threshold", "10");
pub const CHECKING: &str =
    "after new flags, and after each arrival: if a host’s queue is above the upper threshold";
pub const MESSAGES: &str = "With n hosts, each short queue sends n − 1 messages each period.";

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "window",
        name: "Threshold window",
        family: super::BUTT,
        idea: "A host with a short queue raises a flag. A host with a long queue sends one task to each flag.",
        source: "Butt 1993, chapter 6, calls it Threshold-Window.",
        addition: false,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts each period and after an arrival, if a queue is long.",
                selection: super::NEWEST_TASKS,
                location: "One goes to each host whose flag is up.",
                information: "It knows who raised a flag, however long ago.",
            }),
            ..Abilities::RULE
        },
        complexity: MESSAGES,
        pseudocode: &[
            "each period, every host whose queue is below the lower threshold raises a flag at each other host",
            CHECKING,
            "  it sends one task to each host whose flag it holds, and clears those flags",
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
    pub fn new(problem: &BalanceProblem, settings: &Settings) -> Self {
        let clock = Clock::new(settings.float("period"), problem);
        let never = vec![0; problem.hosts.len()];
        let lower = settings.whole("lower");
        let upper = settings.whole("upper");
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

    /// Naming the host would answer a question on who sends. So it is named only if the table leaves that open,
    /// which is when another host might have sent too. A queue above the `valve` needs no flag to send.
    pub fn occasion_of_arrival(&self, told: &Telling, host: usize, valve: usize) -> String {
        let might_send = |other: usize| {
            let waiting = told.waiting(other);
            waiting > valve || (waiting > self.upper && self.flags_held(other, Some(host)) > 0)
        };
        match (0..self.raised_in.len()).any(|other| other != host && might_send(other)) {
            true => format!("A task has just arrived at {}, between two periods.", told.name(host)),
            false => "A task has just arrived, between two periods.".into(),
        }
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
                "This says whether the sender held this host’s flag. A flag stays until it is used, however old.",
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
                "A task arrives at {}, which now has {} waiting. The upper threshold is {}, so it sends one task to each host whose flag it holds: {}."
            }
            None => {
                "A period begins, and the short queues raise new flags. {} has {} waiting, and the upper threshold is {}. It sends one task to each host whose flag it holds: {}."
            }
        };
        let sentence = say(
            template,
            [told.host(from), plain(tasks(waiting(from))), plain(self.upper), told.hosts(targets())],
        );
        let old = || targets().filter(|&host| waiting(host) >= self.lower);
        let old = old().next().map(|_| {
            say(
                "{} raised a flag earlier, with fewer than {} waiting. Flags do not expire.",
                [told.hosts(old()), plain(tasks(self.lower))],
            )
        });
        let hosts = 0..self.raised_in.len();
        let story = Story {
            occasion: match arrival {
                Some(host) => self.occasion_of_arrival(told, host, usize::MAX),
                None => "A period begins, and the short queues have just raised their flags.".into(),
            },
            further: vec![(
                Heading::defined(
                    "Flags held",
                    "This counts the other hosts’ flags that it has not used yet.",
                ),
                hosts.clone().map(|host| self.flags_held(host, arrival).to_string()).collect(),
            )],
            seemed_right: hosts.filter(|&host| waiting(host) > self.upper).map(Some).collect(),
            looks: targets().map(|to| Look { from: Some(from), to, label: "flag was up".into() }).collect(),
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

    /// Each host holds flags of its own. The longest queue is the likeliest to use them next.
    fn knowledge(&self, world: &World) -> Knowledge {
        let hosts = 0..world.hosts.len();
        let holder = hosts.clone().rev().max_by_key(|&host| world.waiting(host)).unwrap_or(0);
        let held = hosts.filter(|&host| host != holder && self.raised_in[host] > self.cleared_in[holder]);
        Knowledge { notes: Vec::new(), flags: Some((holder, held.collect())) }
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        world.join(host, task);
        if self.check(world, host) {
            world.decided(|told| self.tell(told, Some(host), usize::MAX));
        }
    }
}
