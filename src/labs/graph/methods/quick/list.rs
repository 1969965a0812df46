//! The greedy rule without a look at every ready task: each machine keeps them by when their data is in.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::time::Ticks;
use crate::labs::graph::method::{Decision, Scheduler};
use crate::labs::graph::methods::list::Greedy;
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::reasoned::Reasoned;

/// The queues, and the task that was placed last. It must be asked for each decision in turn.
#[derive(Default)]
pub struct Queues(RefCell<(Vec<Queue>, Option<usize>)>);

#[derive(Clone, Default)]
struct Queue {
    /// Those whose data is in by the time that the machine is free.
    arrived: BinaryHeap<Reverse<usize>>,
    coming: BinaryHeap<Reverse<(Ticks, usize)>>,
}

impl Queue {
    /// Its earliest start, and the first task with that.
    fn first(&mut self, state: &State, free: Ticks) -> Option<(Ticks, usize)> {
        while let Some(&Reverse((at, task))) =
            self.coming.peek().filter(|next| next.0.0 <= free || state.placed[next.0.1].is_some())
        {
            self.arrived.extend((at <= free).then_some(Reverse(task)));
            self.coming.pop();
        }
        while self.arrived.peek().is_some_and(|task| state.placed[task.0].is_some()) {
            self.arrived.pop();
        }
        self.arrived.peek().map(|task| (free, task.0)).or(self.coming.peek().map(|next| next.0))
    }
}

impl Scheduler for Queues {
    fn decide(&self, state: &State) -> Decision {
        let (queues, last) = &mut *self.0.borrow_mut();
        queues.resize(state.problem.machines(), Queue::default());
        let fresh: Vec<_> = match *last {
            Some(last) => state
                .problem
                .dag
                .children(last)
                .iter()
                .map(|child| child.task)
                .filter(|&task| state.is_ready(task))
                .collect(),
            None => state.ready_tasks().collect(),
        };
        for task in fresh {
            state.problem.usable(task).for_each(|machine| {
                queues[machine].coming.push(Reverse((state.data_in(task, machine, &[]), task)))
            });
        }
        let firsts = queues.iter_mut().enumerate().filter_map(|(machine, queue)| {
            Some((queue.first(state, state.timelines[machine].free)?, machine))
        });
        let ((_, task), machine) = least(firsts, |&first| first);
        *last = Some(task);
        state.offer(task, machine, Placing::Appended).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        Greedy.explain(state)
    }
}
