//! How many processors are expected to be free from now on, given the running jobs and the reservations.

use std::ops::Range;

use crate::base::time::Ticks;
use crate::labs::batch::cluster::Cluster;

/// Each time at which the count changes, from the present, and the count from then on.
pub struct Profile(Vec<(Ticks, u32)>);

impl Profile {
    pub fn of(cluster: &Cluster) -> Self {
        let later = cluster.expected.iter().scan(cluster.idle, |free, (&time, &count)| {
            *free += count;
            Some((time, *free))
        });
        Self([(cluster.now, cluster.idle)].into_iter().chain(later).collect())
    }

    pub fn changes(&self) -> usize {
        self.0.len()
    }

    pub fn forget_before(&mut self, now: Ticks) {
        let at = self.cut(now);
        self.0.drain(..at);
    }

    /// The first time from which `size` processors are free for `length`. A job that has them reserved
    /// from `held_from` needs them only until then, which is the same as lifting its reservation out.
    pub fn earliest(&self, size: u32, length: Ticks, held_from: Ticks) -> Ticks {
        let mut since = None;
        for &(time, free) in &self.0 {
            if time >= held_from || since.is_some_and(|since| time >= since + length) {
                break;
            }
            since = if free >= size { since.or(Some(time)) } else { None };
        }
        since.unwrap_or(held_from)
    }

    pub fn take(&mut self, size: u32, time: Range<Ticks>) {
        self.add(-(size as i32), time);
    }

    pub fn give(&mut self, size: u32, time: Range<Ticks>) {
        self.add(size as i32, time);
    }

    fn add(&mut self, count: i32, time: Range<Ticks>) {
        let first = self.cut(time.start);
        let last = self.cut(time.end);
        self.0[first..last].iter_mut().for_each(|(_, free)| *free = free.wrapping_add_signed(count));
        for at in [last, first] {
            if at > 0 && self.0[at].1 == self.0[at - 1].1 {
                self.0.remove(at);
            }
        }
    }

    /// The index of the entry for this time, which is made if need be.
    fn cut(&mut self, time: Ticks) -> usize {
        let at = self.0.partition_point(|entry| entry.0 < time);
        if self.0.get(at).is_none_or(|entry| entry.0 != time) {
            self.0.insert(at, (time, self.0[at - 1].1));
        }
        at
    }
}
