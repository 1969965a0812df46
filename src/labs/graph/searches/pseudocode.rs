//! The shared searches as they work on a graph, where a schedule also has an order.
//!
//! Each line stands where the shared one does, since explanations point at lines by number.

use crate::lab::algorithm::Algorithm;
use crate::search::{ga, sa, tabu};

const TIES: &str = "A schedule gives each task a machine and a place in one order, parents first. Each machine runs its tasks in that order. Of two equally short schedules, the first is kept.";
const RETURN: &str = "return the shortest schedule seen";

pub static GA: Algorithm = Algorithm {
    pseudocode: &[
        "start with a random population",
        "  selection: draw the next generation, favouring short schedules",
        "  crossover: in random pairs, cut one schedule’s order at random, and finish it as the other does",
        "  mutation: in some schedules, change a random task’s machine or place",
        RETURN,
    ],
    ties: TIES,
    ..ga::ABOUT
};

pub static SA: Algorithm = Algorithm {
    pseudocode: &[
        "in each run, start from a schedule; T = its makespan",
        "  change a random task’s machine or place; keep the move unless the makespan grows",
        "  if it grows by Δ, keep the move with probability 1 ÷ (1 + e^(Δ/T))",
        "  set T = T × cooling, and repeat",
        RETURN,
    ],
    ties: TIES,
    ..sa::ABOUT
};

pub static TABU: Algorithm = Algorithm {
    pseudocode: &[
        "start from a random schedule",
        "  short hop: for each task, try each place, and there each machine; make the first move that lowers the makespan",
        tabu::LONG_HOP,
        RETURN,
    ],
    ties: TIES,
    ..tabu::ABOUT
};
