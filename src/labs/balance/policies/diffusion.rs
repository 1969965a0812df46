//! First-order diffusion (Cybenko 1989).

use serde::{Deserialize, Serialize};

use super::neighbours::{PERIOD, SOURCE, TIES, move_at_once, table};
use crate::base::explanation::{listed, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Clock, Links, Policy, Role};
use crate::labs::balance::story::{Batch, Story, Telling, tasks};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "diffusion",
        name: "Diffusion",
        family: super::NEIGHBOURS,
        idea: "Work spreads as heat does. Each host gives a share of the difference to every neighbour that has a shorter queue.",
        source: SOURCE,
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to the neighbours with shorter queues.",
                information: "A host knows only its neighbours’ queues.",
            }),
            ..Abilities::RULE
        },
        complexity: "Each link carries 2 messages each period.",
        pseudocode: &[
            "each period, every host reads its neighbours’ queues",
            "  for each neighbour with a shorter queue",
            "    give it the difference ÷ (Δ + 1), rounded down",
            "Δ is the most neighbours that any host has",
        ],
        ties: TIES,
        parameters: parameters![PERIOD],
    },
    role: Role::Neighbouring(Links::OfProblem),
    start: |problem, settings| {
        let most_neighbours = problem.neighbours().iter().map(Vec::len).max().unwrap_or(0);
        Box::new(Diffusion {
            clock: Clock::new(settings.float(PERIOD.name), problem),
            parts: most_neighbours + 1,
        })
    },
};

#[derive(Serialize, Deserialize)]
struct Diffusion {
    clock: Clock,
    /// This is Δ + 1. A host that gives one part to each neighbour still keeps one.
    parts: usize,
}

impl Balancer for Diffusion {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let queues = world.queues();
        let mut batches = Vec::new();
        let mut messages = 0;
        for (from, neighbours) in world.problem.neighbours().iter().enumerate() {
            messages += neighbours.len();
            let shorter = neighbours.iter().filter(|&&to| queues[from] >= queues[to] + self.parts);
            batches.extend(shorter.map(|&to| Batch {
                from,
                to,
                count: (queues[from] - queues[to]) / self.parts,
            }));
        }
        world.count_messages(messages);
        move_at_once(world, &batches);
        world.decided(|told| tell(told, self.parts));
    }
}

fn tell(told: &Telling, parts: usize) -> Story {
    let table = table(told, "Neighbours", |host| {
        let names: Vec<_> =
            told.world.problem.neighbours()[host].iter().map(|&other| told.name(other)).collect();
        if names.len() <= 8 { names.join(", ") } else { listed(&names) }
    });
    let story = match told.batches.first() {
        Some(&Batch { from, to, count }) => {
            let phrases = [
                told.host(from),
                plain(tasks(told.waiting(from))),
                told.host(to),
                plain(tasks(told.waiting(to))),
                plain(told.name(from)),
                plain(format!("({} − {}) ÷ {parts}", told.waiting(from), told.waiting(to))),
                strong(tasks(count)),
            ];
            let template =
                "{} has {} waiting, and its neighbour {} has {}. {} gives it {}, rounded down: {}.";
            Story::new(2, say(template, phrases), table).with_remark(told.other_moves())
        }
        None => {
            let template = "No queue is at least {} longer than a neighbour’s, so every share rounds down to 0 and nothing moves.";
            Story::new(1, say(template, [plain(tasks(parts))]), table)
        }
    };
    Story { occasion: format!("Here Δ + 1 is {parts}."), ..story }.giving(2)
}
