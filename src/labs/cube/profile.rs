//! The stair-shaped profile of a schedule under a deadline. The thesis calls its stairs steps.

use std::collections::BTreeMap;
use std::ops::Range;

use super::schedule::Fine;
use super::subcube::Subcube;

/// Along the stairs, both the addresses and the time left strictly increase, so the time left is a key.
#[derive(Clone)]
pub struct Profile {
    pub deadline: Fine,
    stairs: BTreeMap<Fine, Range<u32>>,
}

impl Profile {
    pub fn new(processors: u32, deadline: Fine) -> Self {
        let mut profile = Self { deadline, stairs: BTreeMap::new() };
        profile.put(deadline, Subcube::block(0, processors));
        profile
    }

    /// Each stair's time left and its processors, first stair first.
    pub fn stairs(&self) -> impl DoubleEndedIterator<Item = (Fine, Range<u32>)> + ExactSizeIterator {
        self.stairs.iter().map(|(&left, processors)| (left, processors.clone()))
    }

    /// The time left on the last stair with less than `time`, and on the first with at least that.
    pub fn around(&self, time: Fine) -> (Option<Fine>, Option<Fine>) {
        let left = |(&left, _)| left;
        (self.stairs.range(..time).next_back().map(left), self.stairs.range(time..).next().map(left))
    }

    pub fn most_left(&self) -> Option<Fine> {
        self.stairs.keys().next_back().copied()
    }

    /// Takes the first `size` processors off a stair. Jobs come largest first, so it has that many.
    pub fn take(&mut self, left: Fine, size: u32) -> Subcube {
        let processors = self.stairs.get_mut(&left).expect("a stair of this profile");
        let taken = Subcube::block(processors.start, size);
        processors.start += size;
        if processors.start == processors.end {
            self.stairs.remove(&left);
        }
        taken
    }

    /// Gives processors back with this much time left. They join the stair before them if it has the same.
    pub fn put(&mut self, left: Fine, block: Subcube) {
        if left > 0 {
            self.stairs.entry(left).or_insert(block.base..block.base).end += block.size();
        }
    }
}
