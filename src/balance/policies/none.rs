//! No balancing: the baseline.

use serde::{Deserialize, Serialize};

use crate::algorithm::Algorithm;
use crate::balance::policy::{Balancer, Policy};

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "none",
        name: "No balancing",
        family: "The baseline",
        idea: "Every host serves its own tasks, however long its queue.",
        source: super::CHAPTER_6,
        addition: false,
        complexity: "No messages",
        pseudocode: &["when a task arrives", "  queue it where it is"],
        ties: "A queue is first come, first served.",
        parameters: parameters![],
    },
    start: |_, _| Box::new(Alone),
};

#[derive(Serialize, Deserialize)]
struct Alone;

impl Balancer for Alone {}
