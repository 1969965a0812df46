//! A contest's decisions, without a look at every ready task in every round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::labs::graph::contest::Contest;
use crate::labs::graph::ranks::Rank;
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::weighing::Weighing;

/// What is kept from one decision to the next.
#[derive(Default)]
pub struct Notes {
    /// The entrants that are not placed yet.
    left: usize,
    last: Option<usize>,
    weighing: Option<Weighing>,
    queues: Vec<Queue>,
    /// By task: its place when all are in the order of their ties.
    precedence: Vec<u32>,
}

/// A cost, a precedence and a task.
type Entry = Reverse<(Rank, u32, u32)>;

/// One machine's entrants. Where the least cost wins, those that wait only for the machine keep their order.
#[derive(Clone, Default)]
struct Queue {
    /// By their cost if they started at 0.
    arrived: BinaryHeap<Entry>,
    /// By their cost if they started when their data is in, which no later start lowers.
    coming: BinaryHeap<(Entry, Ticks)>,
}

impl Queue {
    /// `cost` is a task's from a start.
    fn first(
        &mut self,
        state: &State,
        free: Ticks,
        cost: impl Fn(u32, Ticks) -> Rank,
    ) -> Option<(Rank, u32, u32)> {
        let waits = |task: u32| state.placed[task as usize].is_none();
        while let Some(&(Reverse((_, place, task)), _)) =
            self.coming.peek().filter(|&&(Reverse((.., task)), data_in)| data_in <= free || !waits(task))
        {
            self.arrived.extend(waits(task).then(|| Reverse((cost(task, 0), place, task))));
            self.coming.pop();
        }
        while self.arrived.peek().is_some_and(|&Reverse((.., task))| !waits(task)) {
            self.arrived.pop();
        }
        let arrived = self.arrived.peek().map(|&Reverse((_, place, task))| (cost(task, free), place, task));
        arrived.into_iter().chain(self.coming.peek().map(|next| next.0.0)).min()
    }

    fn forget_placed(&mut self, state: &State) {
        self.arrived.retain(|entry| state.placed[entry.0.2 as usize].is_none());
        self.coming.retain(|entry| state.placed[entry.0.0.2 as usize].is_none());
    }
}

impl Notes {
    pub fn decide<C: Contest>(&mut self, contest: &C, state: &State) -> Slot {
        let problem = &state.problem;
        // The last task of a level makes all of the next one ready.
        let mut fresh: Vec<_> = match self.last {
            _ if self.left == 0 => state.ready_tasks().collect(),
            Some(last) if !C::BY_LEVEL => problem
                .dag
                .children(last)
                .iter()
                .map(|child| child.task)
                .filter(|&task| state.is_ready(task))
                .collect(),
            _ => Vec::new(),
        };
        self.left += fresh.len();
        if let Some(claim) = C::CLAIM.filter(|_| !fresh.is_empty()) {
            fresh.sort_unstable();
            let row =
                |&task: &usize| (0..problem.machines()).map(move |machine| state.data_in(task, machine, &[]));
            let data_in = fresh.iter().flat_map(row).collect();
            self.weighing = Some(Weighing::new(&problem.table, claim, std::mem::take(&mut fresh), data_in));
        }
        let (task, machine) = match &mut self.weighing {
            Some(weighing) => {
                let free: Vec<_> = state.timelines.iter().map(|timeline| timeline.free).collect();
                weighing.next(&problem.table, &free)
            }
            None => self.cheapest(state, &fresh, &|slot| contest.cost(slot), &|task| contest.tie_break(task)),
        };
        (self.left, self.last) = (self.left - 1, Some(task));
        state.offer(task, machine, Placing::Appended)
    }

    fn cheapest(
        &mut self,
        state: &State,
        fresh: &[usize],
        cost: &dyn Fn(Slot) -> Rank,
        tie_break: &dyn Fn(usize) -> Rank,
    ) -> (usize, usize) {
        let problem = &state.problem;
        if self.queues.is_empty() {
            let mut order: Vec<_> = (0..problem.tasks()).collect();
            order.order_by(|&task| tie_break(task));
            self.precedence = vec![0; order.len()];
            order.into_iter().zip(0..).for_each(|(task, place)| self.precedence[task] = place);
            self.queues.resize(problem.machines(), Queue::default());
        }
        let from = |task, machine, start| {
            cost(Slot { task, machine, start, end: start + problem.time(task, machine) })
        };
        for (task, machine) in
            fresh.iter().flat_map(|&task| problem.usable(task).map(move |machine| (task, machine)))
        {
            let data_in = state.data_in(task, machine, &[]);
            let queue = &mut self.queues[machine];
            let entry = |start| Reverse((from(task, machine, start), self.precedence[task], task as u32));
            match data_in <= state.timelines[machine].free {
                true => queue.arrived.push(entry(0)),
                false => queue.coming.push((entry(data_in), data_in)),
            }
        }
        let firsts = self.queues.iter_mut().enumerate().filter_map(|(machine, queue)| {
            if queue.arrived.len() + queue.coming.len() > 2 * self.left + 16 {
                queue.forget_placed(state);
            }
            let cost = |task: u32, start| from(task as usize, machine, start);
            Some((queue.first(state, state.timelines[machine].free, cost)?, machine))
        });
        let ((.., task), machine) = least(firsts, |&first| first);
        (task as usize, machine)
    }
}
