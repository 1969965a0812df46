//! The queueing rules, a file each.

pub mod conservative_causes;
mod indexed_queue;
mod profile;
pub mod telling;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cluster::Cluster;
use super::moment::Moment;
use super::problem::Problem;
use crate::base::explanation::Explanation;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;

macro_rules! catalog {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// In menu order.
        pub static ALL: &[&Rule] = &[$(&$file::RULE),*];
    };
}

catalog! {
    fcfs,
    sjf,
    easy,
    conservative,
}

const CAN: Abilities = Abilities::within(Model::Arriving);
const ARRIVAL_ORDER: &str = "Jobs that arrive together queue in table order.";

pub struct Rule {
    pub about: Algorithm,
    /// With an empty queue.
    pub scheduler: fn(&Problem, &Cluster) -> Box<dyn Scheduler>,
    /// Whether its queue is ordered by estimate, rather than by arrival.
    pub is_by_estimate: bool,
    pub reserves: Reserves,
    /// Why the moment's job starts.
    pub explain: fn(&Moment) -> Explanation,
}

/// Which waiting jobs are promised a start.
#[derive(Clone, Copy, PartialEq)]
pub enum Reserves {
    None,
    Head,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Reservation {
    pub job: usize,
    pub start: Ticks,
}

/// A rule at work, with its queue.
pub trait Scheduler {
    /// `place` counts the jobs that arrived before it.
    fn arrive(&mut self, problem: &Problem, job: usize, place: usize);

    /// A job has ended, and left the rest of its estimate `unused`.
    fn end(&mut self, _size: u32, _unused: Range<Ticks>) {}

    /// Does a little of what comes before any start. Returns false once nothing is left.
    fn plan(&mut self, _problem: &Problem, _cluster: &Cluster) -> bool {
        false
    }

    /// Takes the job to start now out of the queue.
    fn next(&mut self, problem: &Problem, cluster: &Cluster) -> Option<usize>;

    /// About how many items a turn looks at.
    fn effort(&self, _cluster: &Cluster) -> usize {
        0
    }

    /// Where they cannot be worked out from the schedule alone: the queue's reservations.
    fn reservations(&self) -> Option<Vec<Reservation>> {
        None
    }

    /// And each job's first.
    fn promises(&self) -> Vec<Ticks> {
        Vec::new()
    }
}
