//! Algorithm III (Butt 1993, chapter 6): the index is the queue's length.
//!
//! The weights are divided by one grand total, as in the thesis's prose and program. Its formula sums over
//! the donors only, which cancels the acceptor's room.

use serde::{Deserialize, Serialize};

use super::credits::{BIAS, Dispatcher, Index, QUANTUM, Roles, SPENDING, TIES};
use super::{ALL_TELL_ALL, PERIOD};
use crate::base::parameter::Settings;
use crate::lab::algorithm::{Abilities, Algorithm, Design};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::problem::BalanceProblem;
use crate::labs::balance::story::number;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-3",
        name: "Redirect by queue (III)",
        family: super::BUTT,
        idea: "Hosts with long queues send their next arrivals to hosts with short ones.",
        source: "Butt 1993, chapter 6, calls it Algorithm III.",
        addition: false,
        can: Abilities {
            design: Some(Design {
                transfer: "It acts when a task arrives at a donor.",
                selection: super::NEW_TASK,
                location: "It goes to the host with the largest credit.",
                information: "It knows each queue’s length at the start of the period.",
            }),
            ..Abilities::RULE
        },
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "once each period",
            "  count the tasks that wait at each host",
            "  donors are more than the bias above the mean; acceptors are as far below",
            "  an acceptor’s credit = (the donor’s distance from the mean ÷ the donors’ total) × (the acceptor’s distance ÷ the acceptors’ total)",
            SPENDING,
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(ByQueue::new(problem, settings)),
};

const INDEX: Index = Index {
    noun: "queue length",
    heading: "Waiting",
    means: "This counts the tasks in its queue, without the one in service.",
    donates_at_bias: false,
    accepts_at_bias: false,
};

/// Gives what is added to the weights: a row for each donor, with a bonus for each acceptor.
pub type Bonuses = fn(&BalanceProblem, &Roles) -> Vec<Vec<f64>>;

#[derive(Serialize, Deserialize)]
pub struct ByQueue {
    clock: Clock,
    dispatcher: Dispatcher,
}

impl ByQueue {
    pub fn new(problem: &BalanceProblem, settings: &Settings) -> Self {
        let clock = Clock::new(settings.float("period"), problem);
        Self { clock, dispatcher: Dispatcher::new(problem.hosts.len(), settings) }
    }

    pub fn share_out(&mut self, world: &mut World, bonuses: Option<Bonuses>) {
        self.clock.advance();
        let index = world.hosts.iter().map(|host| host.queue.len() as f64);
        let bias = self.dispatcher.bias;
        let roles = INDEX.roles(index.collect(), bias);
        let excess = roles.excess();
        let mut weights = roles.by_pair(|(_, above), (_, below)| below * above / excess);
        let bonuses = bonuses.map(|bonuses| bonuses(&world.problem, &roles));
        for (weight, bonus) in weights.iter_mut().flatten().zip(bonuses.iter().flatten().flatten()) {
            *weight += bonus;
        }
        let total: f64 = weights.iter().flatten().sum();
        weights.iter_mut().flatten().for_each(|weight| *weight /= total);
        self.dispatcher.grant(world, &roles, &weights);
        world.decided(|told| {
            let low = roles.mean - bias;
            let high = roles.mean + bias;
            let working = |_: usize, above: f64, below: f64| {
                let [above, excess, below, total] = [above, excess, below, total].map(number);
                let sum = match &bonuses {
                    Some(bonuses) => {
                        format!("({above} ÷ {excess} × {below} + {}) ÷ {total}", number(bonuses[0][0]))
                    }
                    None => format!("({above} ÷ {excess}) × ({below} ÷ {total})"),
                };
                (sum, weights[0][0])
            };
            let story = self.dispatcher.tell_grant(told, &roles, &INDEX, &working);
            let story = if low > 0.0 {
                story.with_threshold(low, format!("accepts below {}", number(low)))
            } else {
                story
            };
            story.with_threshold(high, format!("donates above {}", number(high)))
        });
    }
}

impl Balancer for ByQueue {
    fn due(&self) -> f64 {
        self.clock.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.clock)
    }

    fn tick(&mut self, world: &mut World) {
        self.share_out(world, None);
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.dispatcher.dispatch(world, host, task);
    }
}
