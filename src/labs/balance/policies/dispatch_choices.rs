//! The power of d choices, with old information (Mitzenmacher 2000 and 2001).

use serde::{Deserialize, Serialize};

use super::dispatching::{count_heading, story};
use crate::base::explanation::Heading;
use crate::base::explanation::{plain, say};
use crate::base::message::counted;
use crate::base::parameter::Parameter;
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::Clock;
use crate::labs::balance::policy::{Balancer, Knowledge, Policy, Role};
use crate::labs::balance::story::{Look, Story, tasks};
use crate::labs::balance::theory::Formula;
use crate::labs::balance::world::{Task, World};

pub const D: Parameter = Parameter::whole("d", "Choices, d", "2", 1, 1_000_000);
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
        let drawn = &self.hosts[..self.d];
        let board = self.board.as_ref().map(|(_, counts)| counts);
        let chosen = drawn
            .iter()
            .copied()
            .min_by_key(|&host| board.map_or(world.hosts[host].tasks(), |counts| counts[host]))
            .unwrap_or(0);
        world.count_messages(if board.is_some() { 0 } else { self.d });
        world.send_free(task, origin, chosen);
        world.decided(|told| {
            let [count, host, holds] = [plain(counted(drawn.len(), "host")), told.host(chosen), plain(tasks(told.tasks(chosen)))];
            let (sentence, columns) = match board {
                Some(counts) => (
                    say(
                        "Of the {} chosen at random, {} has the fewest tasks on the board, so it gets the task. The board says that it has {}, and it really has {}.",
                        [count, host, plain(tasks(counts[chosen])), holds],
                    ),
                    vec![count_heading(), Heading::defined("On the board", "This was its count when the board was last updated.")],
                ),
                None => (
                    say(
                        "Of the {} chosen at random, {} has the fewest tasks, so it gets the new one. It had {}.",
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
            let look = |(&to, turn): (&usize, usize)| {
                let seen = board.map_or(told.tasks(to), |counts| counts[to]);
                Look { from: None, to, label: format!("choice {turn}: {}", tasks(seen)) }
            };
            let looks = drawn.iter().zip(1..).map(look).collect();
            Story { looks, ..story(told, chosen, sentence, drawn, columns, counts) }
        });
    }

    fn knowledge(&self, _: &World) -> Knowledge {
        let counts = self.board.iter().flat_map(|(_, counts)| counts);
        Knowledge { notes: counts.map(|count| format!("board: {count}")).collect(), flags: None }
    }
}

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dispatch-choices",
        name: "Two (or d) choices",
        family: super::DISPATCHING,
        idea: "Asking two hosts gets most of the gain of asking all. With stale counts, asking all is worse, since every task rushes to the same host.",
        source: "Mitzenmacher 2000 and 2001",
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::ON_ARRIVAL,
                selection: super::NEW_TASK,
                location: "It goes to the best of d random hosts.",
                information: "It knows d counts, which may be stale.",
            }),
            ..Abilities::UNPREDICTABLE
        },
        complexity: "It sends d messages for each task, or one from each host when the board is updated.",
        pseudocode: &[
            "when a task arrives",
            "  choose d different hosts at random, and send it to the one with the fewest tasks",
            "with a staleness above 0, read the counts from a board that is updated that often",
        ],
        ties: "Ties go to the host that was chosen first.",
        parameters: parameters![D, STALENESS],
    },
    role: Role::Dispatching(Formula::Choices),
    start: |problem, settings| {
        let hosts = problem.hosts.len();
        let staleness = settings.float(STALENESS.name);
        let board = (staleness > 0.0).then(|| (Clock::after_one(staleness), vec![0; hosts]));
        Box::new(Choices { d: settings.whole(D.name).min(hosts), hosts: (0..hosts).collect(), board })
    },
};
