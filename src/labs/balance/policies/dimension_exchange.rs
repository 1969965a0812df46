//! Dimension exchange on a hypercube (Cybenko 1989).

use serde::{Deserialize, Serialize};

use super::neighbours::{PERIOD, SOURCE, TIES, move_at_once, table};
use crate::base::explanation::{plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Clock, Links, Policy, Role};
use crate::labs::balance::story::{Batch, Look, Story, Telling, tasks};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "dimension-exchange",
        name: "Dimension exchange",
        family: super::NEIGHBOURS,
        idea: "The hosts are the corners of a hypercube. They even out their queues in pairs, along one dimension after another.",
        source: SOURCE,
        addition: true,
        can: Abilities {
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to the partner in this dimension.",
                information: "A host knows only its partner’s queue.",
            }),
            ..Abilities::RULE
        },
        complexity: "With n hosts, it sends n messages each period.",
        pseudocode: &[
            "each period, take the next dimension in turn, from 0 (the lowest bit)",
            "  count the hosts from 0, and pair those whose binary numbers differ only in that bit",
            "  the longer queue gives half the difference, rounded down",
        ],
        ties: TIES,
        parameters: parameters![PERIOD],
    },
    role: Role::Neighbouring(Links::OfCube),
    start: |problem, settings| {
        let clock = Clock::new(settings.float(PERIOD.name), problem);
        Box::new(Exchange { first_period: clock.periods(), clock, is_level: false })
    },
};

#[derive(Serialize, Deserialize)]
struct Exchange {
    clock: Clock,
    first_period: u64,
    /// At the last tick no two queues differed by more than 1, so no dimension would have moved a task.
    is_level: bool,
}

impl Balancer for Exchange {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        self.is_level.then_some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        let round = self.clock.periods() - self.first_period;
        self.clock.advance();
        let queues = world.queues();
        self.is_level =
            queues.iter().max().zip(queues.iter().min()).is_none_or(|(most, least)| most - least <= 1);
        let Some(bit) = round.checked_rem(queues.len().ilog2().into()) else { return };
        world.count_messages(queues.len());
        let given_by = |from: usize| {
            let to = from ^ (1 << bit);
            Batch { from, to, count: queues[from].saturating_sub(queues[to]) / 2 }
        };
        let batches: Vec<_> = (0..queues.len()).map(given_by).filter(|batch| batch.count > 0).collect();
        move_at_once(world, &batches);
        world.decided(|told| tell(told, bit));
    }
}

fn tell(told: &Telling, bit: u64) -> Story {
    let partner = |host: usize| host ^ (1 << bit);
    let table = table(told, "Partner", |host| told.name(partner(host)).into());
    let story = match told.batches.first() {
        Some(&Batch { from, to, count }) => {
            let phrases = [
                plain(bit),
                told.host(from),
                plain(tasks(told.waiting(from))),
                told.host(to),
                plain(tasks(told.waiting(to))),
                plain(told.name(from)),
                strong(tasks(count)),
            ];
            let template = "The hosts pair up along dimension {}. {} has {} waiting, and its partner {} has {}. {} gives half the difference, rounded down: {}.";
            Story::new(2, say(template, phrases), table).with_remark(told.other_senders())
        }
        None => {
            let template = "The hosts pair up along dimension {}. No pair’s queues differ by more than 1 task, so nothing moves.";
            Story::new(1, say(template, [plain(bit)]), table)
        }
    };
    let pairs = (0..told.world.hosts.len()).filter(|&host| host < partner(host));
    let looks =
        pairs.map(|host| Look { from: Some(host), to: partner(host), label: String::new() }).collect();
    let occasion = format!("The hosts pair up along dimension {bit}.");
    Story { looks, occasion, ..story }.giving(2)
}
