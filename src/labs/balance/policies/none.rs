//! No balancing: the baseline.

use serde::{Deserialize, Serialize};

use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::balance::policy::{Balancer, Policy, Role};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "none",
        name: "No balancing",
        family: "The baseline",
        idea: "Every host serves its own tasks, however long its queue.",
        source: super::CHAPTER_6,
        addition: false,
        can: Abilities::UNPREDICTABLE,
        complexity: "No messages",
        pseudocode: &["when a task arrives", "  queue it where it is"],
        ties: "A queue is first come, first served.",
        parameters: parameters![],
    },
    role: Role::Baseline,
    start: |_, _| Box::new(Alone),
};

#[derive(Serialize, Deserialize)]
struct Alone;

impl Balancer for Alone {}
