//! Which processors a job gets: the lowest-numbered free ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::base::stretches::Stretches;
use crate::base::time::Ticks;
use crate::lab::timetable::Seat;

/// Stretches of processors, from the lowest.
pub type Seats = Vec<Range<u32>>;

pub struct Seating {
    free: Stretches,
    /// When each is given back, and its index in `held`.
    ends: BinaryHeap<Reverse<(Ticks, usize)>>,
    held: Vec<Seats>,
    /// Those of `held` that were given back, and can be used again.
    spare: Vec<usize>,
}

impl Seating {
    pub fn new(processors: u32) -> Self {
        Self {
            free: Stretches::new(0..processors),
            ends: BinaryHeap::new(),
            held: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub fn free(&self) -> impl Iterator<Item = Range<u32>> {
        self.free.iter()
    }

    /// The seats are free.
    pub fn hold(&mut self, seats: &Seats, until: Ticks) {
        seats.iter().for_each(|stretch| self.free.take(stretch.clone()));
        let at = self.spare.pop().unwrap_or(self.held.len());
        self.held.resize(self.held.len().max(at + 1), Seats::new());
        self.held[at].clone_from(seats);
        self.ends.push(Reverse((until, at)));
    }

    /// Jobs must come in the order in which they start.
    pub fn seat(&mut self, size: u32, time: Range<Ticks>) -> Seats {
        while let Some(&Reverse((_, at))) = self.ends.peek().filter(|end| end.0.0 <= time.start) {
            self.ends.pop();
            self.held[at].iter().for_each(|stretch| self.free.give(stretch.clone()));
            self.spare.push(at);
        }
        let lowest = self.free.iter().scan(size, |left, free| {
            let count = (*left).min(free.end - free.start);
            *left -= count;
            (count > 0).then_some(free.start..free.start + count)
        });
        let seats: Seats = lowest.collect();
        self.hold(&seats, time.end);
        seats
    }
}

/// "P0–P4, P7".
pub fn named(seats: &Seats) -> String {
    Seat::Processors(seats).name()
}
