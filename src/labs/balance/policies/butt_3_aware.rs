//! Communication-aware Algorithm III (Butt 1993, chapter 6).
//!
//! The bonus is below 1, against weights of several tasks, so the thesis's gain does not appear.

use serde::{Deserialize, Serialize};

use super::butt_3::ByQueue;
use super::credits::{BIAS, QUANTUM, Roles, SPENDING, TIES};
use super::{ALL_TELL_ALL, PERIOD};
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::labs::balance::policy::{Balancer, Clock, Policy, Role};
use crate::labs::balance::problem::BalanceProblem;
use crate::labs::balance::world::{Task, World};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "butt-3-aware",
        name: "Redirect by queue and cost",
        family: super::BUTT,
        idea: "This is Algorithm III, with a small bonus for acceptors that are cheap to reach.",
        source: "Butt 1993, chapter 6, calls it communication-aware Algorithm III.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: "It acts when a task arrives at a donor.",
                selection: super::NEW_TASK,
                location: "It goes to the host with the largest credit.",
                information: "It knows each queue’s length, and the costs of transfers.",
            }),
            ..Abilities::RULE
        },
        complexity: ALL_TELL_ALL,
        pseudocode: &[
            "once each period",
            "  count the tasks that wait at each host",
            "  donors are more than the bias above the mean; acceptors are as far below",
            "  weight = (the donor’s distance from the mean ÷ the donors’ total) × the acceptor’s distance + (1 − its cost ÷ the highest cost); credit = weight ÷ total weight",
            SPENDING,
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, QUANTUM],
    },
    role: Role::Paying,
    start: |problem, settings| Box::new(Aware(ByQueue::new(problem, settings))),
};

#[derive(Serialize, Deserialize)]
struct Aware(ByQueue);

/// The share of its dearest transfer that a donor saves by choosing this acceptor.
fn bonuses(problem: &BalanceProblem, roles: &Roles) -> Vec<Vec<f64>> {
    let costs = roles.by_pair(|(donor, _), (acceptor, _)| problem.cost(donor, acceptor));
    let of_donor = |costs: Vec<f64>| {
        let dearest = costs.iter().copied().fold(0.0, f64::max);
        costs.iter().map(|cost| if dearest > 0.0 { (dearest - cost) / dearest } else { 0.0 }).collect()
    };
    costs.into_iter().map(of_donor).collect()
}

impl Balancer for Aware {
    fn due(&self) -> f64 {
        self.0.due()
    }

    fn steady_clock(&mut self) -> Option<&mut Clock> {
        self.0.steady_clock()
    }

    fn tick(&mut self, world: &mut World) {
        self.0.share_out(world, Some(bonuses));
    }

    fn arrive(&mut self, world: &mut World, host: usize, task: Task) {
        self.0.arrive(world, host, task);
    }
}
