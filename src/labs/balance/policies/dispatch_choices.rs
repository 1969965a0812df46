//! The power of d choices, with old information (Mitzenmacher 2000 and 2001).

use serde::{Deserialize, Serialize};

use super::dispatching::{FAMILY, count_heading, story};
use crate::base::explanation::Heading;
use crate::base::explanation::{plain, say};
use crate::base::parameter::Parameter;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::Clock;
use crate::labs::balance::policy::{Balancer, Policy, Role};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

pub const D: Parameter = Parameter::whole("d", "d", "2", 1, 1_000_000);
pub const STALENESS: Parameter = Parameter::number("staleness", "Staleness", "0");

#[derive(Serialize, Deserialize)]
struct Choices {
    d: usize,
    /// The first d are shuffled for each draw.
    hosts: Vec<usize>,
    /// The counts as they were at its clock's last tick.
    board: Option<(Clock, Vec<usize>)>,
}

impl Balancer for Choices {
    fn due(&self) -> f64 {
        self.board.as_ref().map_or(f64::INFINITY, |(clock, _)| clock.due())
    }

    fn tick(&mut self, world: &mut World) {
        if let Some((clock, counts)) = &mut self.board {
            clock.advance();
            *counts = world.hosts.iter().map(|host| host.tasks()).collect();
            world.count_messages(counts.len());
        }
    }

    fn arrive(&mut self, world: &mut World, origin: usize, task: Task) {
        for at in 0..self.d {
            let drawn = at + world.random.below(self.hosts.len() - at);
            self.hosts.swap(at, drawn);
        }
        let (drawn, board) = (&self.hosts[..self.d], self.board.as_ref().map(|(_, counts)| counts));
        let chosen = drawn
            .iter()
            .copied()
            .min_by_key(|&host| board.map_or(world.hosts[host].tasks(), |counts| counts[host]))
            .unwrap_or(0);
        world.count_messages(if board.is_some() { 0 } else { self.d });
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let [count, host, holds] = [plain(drawn.len()), told.host(chosen), plain(told.tasks(chosen))];
            let (sentence, columns) = match board {
                Some(counts) => (
                    say(
                        "Of the {} drawn, {} looks emptiest: the board says {}, and it really holds {}.",
                        [count, host, plain(counts[chosen]), holds],
                    ),
                    vec![count_heading(), Heading::defined("On the board", "The count at the last refresh.")],
                ),
                None => (
                    say(
                        "Of the {} drawn, {} holds the fewest, {}, so it takes the task.",
                        [count, host, holds],
                    ),
                    vec![count_heading()],
                ),
            };
            let counts = |host| {
                [told.tasks(host)]
                    .into_iter()
                    .chain(board.map(|counts| counts[host]))
                    .map(|count| count.to_string())
                    .collect()
            };
            story(told, chosen, sentence, drawn, columns, counts)
        });
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-choices",
        name: "d choices",
        family: FAMILY,
        idea: "Ask a few hosts, and take the emptiest. With old counts, asking all is worse: every task rushes to the same one.",
        source: "Mitzenmacher 2000 and 2001",
        addition: true,
        can: Abilities::UNPREDICTABLE,
        complexity: "d messages a task, or one a host at each refresh",
        pseudocode: &[
            "when a task arrives",
            "  of d hosts drawn, take the least count",
            "with staleness, counts are read from a board",
        ],
        ties: "Ties go to the host that was drawn first.",
        parameters: parameters![D, STALENESS],
    },
    role: Role::Dispatching(Formula::Choices),
    start: |problem, settings| {
        let (hosts, staleness) = (problem.hosts.len(), settings.float(STALENESS.name));
        let board = (staleness > 0.0).then(|| (Clock::after_one(staleness), vec![0; hosts]));
        Box::new(Choices { d: settings.whole(D.name).min(hosts), hosts: (0..hosts).collect(), board })
    },
};
