//! A fixed set of timers that knows which is due first. It is a knockout tournament: setting a timer
//! replays only its own matches.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Agenda {
    /// Node 1 is the final, and the timers are the second half. Each node holds its winner's time and
    /// number. Times are not negative, so their bits sort as they do.
    nodes: Vec<(u64, u32)>,
}

impl Agenda {
    pub fn new(timers: usize) -> Self {
        let leaves = timers.next_power_of_two();
        Self {
            nodes: (0..2 * leaves).map(|node| (f64::INFINITY.to_bits(), (node % leaves) as u32)).collect(),
        }
    }

    /// Its time and number. On a tie, the lowest number.
    pub fn first(&self) -> (f64, usize) {
        (f64::from_bits(self.nodes[1].0), self.nodes[1].1 as usize)
    }

    pub fn time_of(&self, timer: usize) -> f64 {
        f64::from_bits(self.nodes[self.nodes.len() / 2 + timer].0)
    }

    #[inline]
    pub fn set(&mut self, timer: usize, time: f64) {
        let mut node = self.nodes.len() / 2 + timer;
        let mut time = time.to_bits();
        let mut timer = timer as u32;
        self.nodes[node] = (time, timer);
        while node > 1 {
            let rival = self.nodes[node ^ 1];
            // A rival on the left, as an odd node has, also wins a tie.
            let loses = rival.0 < time + (node & 1) as u64;
            (time, timer) =
                (select_unpredictable(loses, rival.0, time), select_unpredictable(loses, rival.1, timer));
            node /= 2;
            self.nodes[node] = (time, timer);
        }
    }
}
