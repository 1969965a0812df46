//! Algorithm I (Butt 1993, chapter 6): the index is the time between a host's completions.
//!
//! The thesis splits a donor's share by the acceptors' own indices, which is 0/0 for acceptors that
//! idled. We split it by how far below the mean they are.

use serde::{Deserialize, Serialize};

use super::credits::{BIAS, Dispatcher, Index, QUANTUM, SPENDING, TIES};
use super::{ALL_TELL_ALL, PERIOD};
use crate::base::explanation::say;
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::story::number;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-1",
        name: "Redirect by pace (I)",
        family: super::BUTT,
        idea: "A host that is never idle and finishes few tasks sends its next arrivals to other hosts.",
        source: "Butt 1993, chapter 6, calls it Algorithm I.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: "It acts when a task arrives at a donor.",
                selection: super::NEW_TASK,
                location: "It goes to the host with the largest credit.",
                information: "It knows how fast each host finished tasks in the last period.",
            }),
            ..Abilities::RULE
        },
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "once each period",
            "  time per task = period ÷ tasks finished, or 0 if the host was ever idle",
            "  donors are at least the bias above the mean; acceptors are more than the bias below it",
            "  an acceptor’s credit = (the donor’s distance from the mean ÷ its time per task) × (the acceptor’s distance ÷ the acceptors’ total)",
            SPENDING,
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| {
        let clock = Clock::after_one(settings.float("period"));
        let hosts = problem.hosts.len();
        Box::new(ByPace { clock, dispatcher: Dispatcher::new(hosts, settings), completed: vec![0; hosts] })
    },
};

const INDEX: Index = Index {
    noun: "time per task",
    heading: "Time per task",
    means: "This is the period divided by the tasks that the host finished in it. It is 0 if the host was idle at any moment.",
    donates_at_bias: true,
    accepts_at_bias: false,
};

#[derive(Serialize, Deserialize)]
struct ByPace {
    clock: Clock,
    dispatcher: Dispatcher,
    /// At the start of the period.
    completed: Vec<u64>,
}

impl Balancer for ByPace {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    /// A tick rests only on the period just past, and one is always made after those that are passed over.
    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.clock.advance();
        let period = self.clock.period;
        let bias = self.dispatcher.bias;
        let index = world.hosts.iter().zip(&mut self.completed).map(|(host, before)| {
            let served = host.completed - std::mem::replace(before, host.completed);
            let has_idled = host.serving.is_none() || host.busy_since > world.now - period;
            if has_idled { 0.0 } else { period / served.max(1) as f64 }
        });
        let roles = INDEX.roles(index.collect(), bias);
        let room = roles.room();
        let shares = roles.by_pair(|(donor, above), (_, below)| above / roles.index[donor] * below / room);
        self.dispatcher.grant(world, &roles, &shares);
        world.decided(|told| {
            let working = |donor: usize, above: f64, below: f64| {
                let [above, pace, below, room] = [above, roles.index[donor], below, room].map(number);
                (format!("({above} ÷ {pace}) × ({below} ÷ {room})"), shares[0][0])
            };
            let mut story = self.dispatcher.tell_grant(told, &roles, &INDEX, &working);
            if story.routes.is_empty() && roles.index.contains(&0.0) {
                story
                    .explanation
                    .remarks
                    .extend([say("A host that was idle at any moment of the period counts as 0.", [])]);
            }
            story
        });
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.dispatcher.dispatch(world, host, task);
    }
}
