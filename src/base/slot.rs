//! Slots, and the checks that hold for any schedule on machines that run one task at a time.

use serde::{Deserialize, Serialize};

use super::time::Ticks;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub task: usize,
    pub machine: usize,
    pub start: Ticks,
    pub end: Ticks,
}

/// Returns the time at which the last task ends.
pub fn makespan(slots: &[Slot]) -> Ticks {
    slots.iter().map(|slot| slot.end).max().unwrap_or(0)
}

/// Finds two slots that claim one machine at one time.
pub fn first_overlap(slots: &[Slot]) -> Option<(Slot, Slot)> {
    let mut sorted = slots.to_vec();
    sorted.sort_unstable_by_key(|slot| (slot.machine, slot.start, slot.end));
    sorted.windows(2).map(|pair| (pair[0], pair[1])).find(|(a, b)| a.machine == b.machine && b.start < a.end)
}
