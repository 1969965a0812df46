//! Graham's list rule (1966), which is OLB under its older name.

use super::{EQUAL, olb};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::bag::rule::Heuristic;

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "list",
        name: "List",
        family: EQUAL,
        idea: "In Graham’s list scheduling, the machine that is free first takes the next task. It is also called OLB.",
        source: "Graham 1966",
        addition: true,
        can: Abilities { twin: Some("olb"), ..olb::HEURISTIC.about.can },
        ..olb::HEURISTIC.about
    },
    ..olb::HEURISTIC
};
