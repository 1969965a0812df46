//! The slot of [`heft::earliest_finish`](crate::labs::graph::methods::heft::earliest_finish), found quickly.

use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::labs::graph::state::{Placing, State};
use crate::machines::problem::NEVER;

impl State {
    /// The first of [`Self::offers`] with the least end. Machines that cannot win are not searched for a gap.
    pub fn earliest_finish(&self, task: usize, placing: Placing) -> Slot {
        let mut best = Slot { task, machine: 0, start: 0, end: NEVER };
        let machines = self.problem.table.times(task).iter().zip(self.data_in_everywhere(task)).enumerate();
        for (machine, (&time, data_in)) in machines {
            if data_in + time < best.end {
                let timeline = &self.timelines[machine];
                let start = if placing == Placing::Inserted {
                    timeline.fit(data_in, time)
                } else {
                    data_in.max(timeline.free)
                };
                if start + time < best.end {
                    best = Slot { task, machine, start, end: start + time };
                }
            }
        }
        best
    }

    /// [`Self::data_in`] for each machine. Without copies it is quicker a parent at a time.
    fn data_in_everywhere(&self, task: usize) -> Vec<Ticks> {
        let problem = &*self.problem;
        let machines = self.problem.machines();
        if !self.copies.is_empty() {
            return (0..machines).map(|machine| self.data_in(task, machine, &[])).collect();
        }
        let mut all = vec![0; machines];
        for (edge, from) in problem
            .dag
            .parents(task)
            .iter()
            .filter_map(|parent| Some((parent.edge, self.placed[parent.task]?)))
        {
            for (data_in, &hops) in all.iter_mut().zip(&problem.hops[from.machine * machines..]) {
                *data_in = (from.end + problem.over(edge, hops)).max(*data_in);
            }
        }
        all
    }
}
