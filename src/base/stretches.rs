//! Sets of processors, kept as stretches of consecutive numbers, so that the cost follows the jobs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ordering::OrderBy;

/// Each stretch's start and end. No two touch.
pub struct Stretches(BTreeMap<u32, u32>);

impl Stretches {
    pub fn new(all: Range<u32>) -> Self {
        Self([(all.start, all.end)].into())
    }

    /// The stretches come from the lowest up.
    pub fn iter(&self) -> impl Iterator<Item = Range<u32>> {
        self.0.iter().map(|(&start, &end)| start..end)
    }

    /// All of it is in the set.
    pub fn take(&mut self, run: Range<u32>) {
        let (&start, &end) = self.0.range(..=run.start).next_back().expect("the run is in the set");
        self.0.remove(&start);
        self.0.extend([(start, run.start), (run.end, end)].into_iter().filter(|(start, end)| start < end));
    }

    /// None of it is in the set.
    pub fn give(&mut self, run: Range<u32>) {
        let end = self.0.remove(&run.end).unwrap_or(run.end);
        let joined = self.0.range(..run.start).next_back().filter(|&(_, &end)| end == run.start);
        self.0.insert(joined.map_or(run.start, |(&start, _)| start), end);
    }
}

/// Finds two spans of time that hold one processor at once, for the checkers. At one instant, ends come first.
pub fn first_clash(spans: &[Range<i128>], held: &dyn Fn(usize) -> Vec<Range<u32>>) -> Option<[usize; 2]> {
    let events =
        spans.iter().enumerate().flat_map(|(at, span)| [(span.start, true, at), (span.end, false, at)]);
    let mut events: Vec<_> = events.collect();
    events.order_by(|&(time, starts, _)| (time, starts));
    let mut in_use: BTreeMap<u32, (u32, usize)> = BTreeMap::new();
    for (_, starts, at) in events {
        for run in held(at) {
            if !starts {
                in_use.remove(&run.start);
            } else if let Some((_, &(_, other))) =
                in_use.range(..run.end).next_back().filter(|(_, (end, _))| *end > run.start)
            {
                return Some([other, at]);
            } else {
                in_use.insert(run.start, (run.end, at));
            }
        }
    }
    None
}
