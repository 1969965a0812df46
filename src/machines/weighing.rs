//! Max-min and Sufferage, without working out every waiting task's finishes in every round.
//!
//! Finishes only ever get later. So a task's three earliest, as last seen, give a ceiling on its claim, which
//! changes only when one of its two best machines gets work. Only ceilings above the leader's claim are looked into.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::{NEVER, Problem, possible};
use crate::base::time::Ticks;

/// So many tasks share one ceiling of their ceilings.
const BLOCK: usize = 64;
const GONE: Ticks = Ticks::MIN;

#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    LatestFinish,
    WidestGap,
}

/// A task's two best machines, each with when its data is in there and its run time.
#[derive(Clone, Copy)]
struct Seen {
    pair: [(usize, Ticks, Ticks); 2],
    /// No other machine ends it sooner.
    third: Ticks,
}

/// Tasks are counted by their place in `tasks`.
pub struct Weighing {
    claim: Claim,
    /// In table order.
    tasks: Vec<usize>,
    /// Row by row, or empty if no task waits for data.
    data_in: Vec<Ticks>,
    seen: Vec<Seen>,
    ceilings: Vec<Ticks>,
    blocks: Vec<Ticks>,
    /// By machine: the tasks that have had it in their pair since it last got work, and whether each is listed.
    watchers: Vec<(Vec<u32>, Vec<bool>)>,
    /// Tasks that take as long everywhere, by when all their data is in, latest first.
    even: Vec<(Ticks, usize)>,
    /// Once it is in, only the first of them can win.
    queue: BinaryHeap<(Ticks, Reverse<usize>)>,
    last_machine: Option<usize>,
}

impl Weighing {
    pub fn new(problem: &Problem, claim: Claim, tasks: Vec<usize>, data_in: Vec<Ticks>) -> Self {
        let (count, machines) = (tasks.len(), problem.machines());
        let all_in =
            |at: usize| data_in.iter().skip(at * machines).take(machines).copied().max().unwrap_or(0);
        let mut even: Vec<_> =
            (0..count).filter(|&at| problem.is_even(tasks[at])).map(|at| (all_in(at), at)).collect();
        even.sort_unstable_by_key(|&entry| Reverse(entry));
        Self {
            claim,
            seen: vec![Seen { pair: [(0, 0, 0); 2], third: 0 }; count],
            ceilings: vec![Ticks::MAX; count],
            blocks: vec![Ticks::MAX; count.div_ceil(BLOCK)],
            watchers: vec![(Vec::new(), vec![false; count]); machines],
            queue: BinaryHeap::new(),
            last_machine: None,
            tasks,
            data_in,
            even,
        }
    }

    /// The winner and its machine. It must then be placed there, before the next call.
    pub fn next(&mut self, problem: &Problem, free: &[Ticks]) -> (usize, usize) {
        self.last_machine.into_iter().for_each(|machine| self.raise_ceilings(machine, free));
        let soonest = free.iter().copied().min().unwrap_or(0);
        while let Some((_, at)) = self.even.pop_if(|(all_in, _)| *all_in <= soonest) {
            if std::mem::replace(&mut self.ceilings[at], GONE) != GONE {
                let length =
                    if self.claim == Claim::LatestFinish { problem.least_time(self.tasks[at]) } else { 0 };
                self.queue.push((length, Reverse(at)));
            }
        }
        let first = self.queue.peek().map(|&(_, Reverse(at))| at);
        let mut leader = first.map_or((GONE, Reverse(0)), |at| (self.look(problem, at, free), Reverse(at)));
        // A strong leader early on spares most looks.
        let highest = (0..self.blocks.len()).max_by_key(|&block| self.blocks[block]);
        for block in highest.into_iter().chain(0..self.blocks.len()) {
            if (self.blocks[block], Reverse(block * BLOCK)) > leader {
                leader = self.search(problem, block, free, leader);
            }
        }
        let Reverse(at) = leader.1;
        if first == Some(at) {
            self.queue.pop();
        }
        let machine = self.seen[at].pair[0].0;
        (self.ceilings[at], self.last_machine) = (GONE, Some(machine));
        (self.tasks[at], machine)
    }

    fn search(
        &mut self,
        problem: &Problem,
        block: usize,
        free: &[Ticks],
        mut leader: (Ticks, Reverse<usize>),
    ) -> (Ticks, Reverse<usize>) {
        let mut highest = GONE;
        for at in block * BLOCK..self.tasks.len().min((block + 1) * BLOCK) {
            if (self.ceilings[at], Reverse(at)) > leader {
                self.ceilings[at] = self.look(problem, at, free);
                leader = leader.max((self.ceilings[at], Reverse(at)));
                for (machine, ..) in self.seen[at].pair {
                    let (watchers, is_listed) = &mut self.watchers[machine];
                    watchers.extend((!std::mem::replace(&mut is_listed[at], true)).then_some(at as u32));
                }
            }
            highest = highest.max(self.ceilings[at]);
        }
        self.blocks[block] = highest;
        leader
    }

    fn raise_ceilings(&mut self, machine: usize, free: &[Ticks]) {
        let (watchers, is_listed) = &mut self.watchers[machine];
        watchers.retain(|&at| {
            let (at, seen) = (at as usize, &self.seen[at as usize]);
            is_listed[at] =
                self.ceilings[at] != GONE && (seen.pair[0].0 == machine || seen.pair[1].0 == machine);
            if is_listed[at] {
                self.ceilings[at] = seen.ceiling(self.claim, free);
                self.blocks[at / BLOCK] = self.blocks[at / BLOCK].max(self.ceilings[at]);
            }
            is_listed[at]
        });
    }

    /// The task's claim as things stand.
    fn look(&mut self, problem: &Problem, at: usize, free: &[Ticks]) -> Ticks {
        let times = problem.times(self.tasks[at]);
        let data_in = self.data_in.get(at * free.len()..(at + 1) * free.len());
        let finishes = free.iter().zip(times);
        let (machines, third) = match data_in {
            None => earliest(finishes.map(|(free, time)| free + time)),
            Some(all) => earliest(finishes.zip(all).map(|((free, time), data_in)| free.max(data_in) + time)),
        };
        let offer = |machine: Option<usize>| {
            machine.map_or((0, 0, NEVER), |machine| {
                (machine, data_in.map_or(0, |all| all[machine]), times[machine])
            })
        };
        self.seen[at] = Seen { pair: machines.map(offer), third };
        self.seen[at].ceiling(self.claim, free)
    }
}

/// The machines of the two earliest possible finishes, and the third finish. Ties go to the first machine.
#[inline]
fn earliest(finishes: impl Iterator<Item = Ticks>) -> ([Option<usize>; 2], Ticks) {
    let (mut first, mut second, mut third) = ((NEVER, usize::MAX), (NEVER, usize::MAX), NEVER);
    for (machine, time) in finishes.enumerate() {
        if time < third {
            (first, second, third) = match time {
                _ if time < first.0 => ((time, machine), first, second.0),
                _ if time < second.0 => (first, (time, machine), second.0),
                _ => (first, second, time),
            };
        }
    }
    ([first, second].map(|(time, machine)| possible(time).then_some(machine)), third)
}

impl Seen {
    /// Never below the task's claim, and equal to it just after a look.
    #[inline]
    fn ceiling(&self, claim: Claim, free: &[Ticks]) -> Ticks {
        let finish = |(machine, data_in, time): (usize, Ticks, Ticks)| free[machine].max(data_in) + time;
        let (one, other) = (finish(self.pair[0]), finish(self.pair[1]));
        match claim {
            Claim::LatestFinish => one.min(other),
            Claim::WidestGap if !possible(other) => NEVER,
            Claim::WidestGap => one.max(other) - one.min(other).min(self.third),
        }
    }
}
