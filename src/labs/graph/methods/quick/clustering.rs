//! The lengths that clustering weighs. A merge changes few tasks' ends, so only those are worked out again.

use crate::labs::graph::ranks::{Means, Rank};

const NONE: u32 = u32::MAX;

/// Tasks are counted by their place in the order of upward rank, which puts parents first.
pub struct Lengths {
    times: Vec<Rank>,
    /// Task by task: each parent with its mean transfer, and each child.
    parents: Vec<(u32, Rank)>,
    children: Vec<u32>,
    starts: Vec<[usize; 2]>,
    exits: Vec<usize>,
    cluster: Vec<u32>,
    members: Vec<Vec<u32>>,
    /// The task before, and the task after, in its cluster.
    neighbours: Vec<[u32; 2]>,
    ends: Vec<Rank>,
    is_stale: Vec<bool>,
}

impl Lengths {
    pub fn new(means: &Means, order: &[usize], place: &[usize]) -> Self {
        let dag = &means.problem.dag;
        let count = order.len();
        let mut parents = Vec::new();
        let mut children = Vec::new();
        let mut starts = vec![[0; 2]];
        for &task in order {
            parents.extend(
                dag.parents(task).iter().map(|link| (place[link.task] as u32, means.transfer(link.edge))),
            );
            children.extend(dag.children(task).iter().map(|link| place[link.task] as u32));
            starts.push([parents.len(), children.len()]);
        }
        let mut lengths = Self {
            times: order.iter().map(|&task| means.time[task]).collect(),
            exits: (0..count).filter(|&at| dag.children(order[at]).is_empty()).collect(),
            cluster: (0..count as u32).collect(),
            members: (0..count as u32).map(|at| vec![at]).collect(),
            neighbours: vec![[NONE; 2]; count],
            ends: vec![0; count],
            is_stale: vec![false; count],
            parents,
            children,
            starts,
        };
        (0..count).for_each(|at| lengths.ends[at] = lengths.end(at));
        lengths
    }

    #[inline]
    fn end(&self, at: usize) -> Rank {
        let free = self.ends.get(self.neighbours[at][0] as usize).copied().unwrap_or(0);
        let arrivals =
            self.parents[self.starts[at][0]..self.starts[at + 1][0]].iter().map(|&(parent, transfer)| {
                self.ends[parent as usize]
                    + if self.cluster[parent as usize] == self.cluster[at] { 0 } else { transfer }
            });
        arrivals.fold(free, Rank::max) + self.times[at]
    }

    /// Marks those that may follow from its end, and gives the last of them.
    #[inline]
    fn unsettle_after(&mut self, at: usize) -> usize {
        let next = Some(self.neighbours[at][1]).filter(|&next| next != NONE);
        let later = self.children[self.starts[at][1]..self.starts[at + 1][1]].iter().copied().chain(next);
        later.fold(at, |last, each| {
            self.is_stale[each as usize] = true;
            last.max(each as usize)
        })
    }

    fn link(&mut self, before: u32, after: u32) {
        self.neighbours.get_mut(before as usize).into_iter().for_each(|links| links[1] = after);
        self.neighbours.get_mut(after as usize).into_iter().for_each(|links| links[0] = before);
    }

    /// The length with the two tasks' clusters as one. They stay so unless that is more than `most`.
    pub fn try_merge(&mut self, tasks: [usize; 2], most: Rank) -> Rank {
        let [a, b] = tasks.map(|at| self.cluster[at] as usize);
        let (large, small) = if self.members[a].len() < self.members[b].len() { (b, a) } else { (a, b) };
        let joining = std::mem::take(&mut self.members[small]);
        let mut last = 0;
        let mut before = NONE;
        for &at in &joining {
            let list = &self.members[large];
            let spot = list.partition_point(|&member| member < at);
            let own = list[..spot].last().copied();
            let next = list.get(spot).copied().unwrap_or(NONE);
            self.link(own.max((before != NONE).then_some(before)).unwrap_or(NONE), at);
            self.link(at, next);
            (self.cluster[at as usize], self.is_stale[at as usize], before) = (large as u32, true, at);
            last = last.max(self.unsettle_after(at as usize));
        }
        let mut at = joining[0] as usize;
        let mut changed = Vec::new();
        while at <= last {
            if std::mem::take(&mut self.is_stale[at]) {
                let end = self.end(at);
                if end != self.ends[at] {
                    changed.push((at, std::mem::replace(&mut self.ends[at], end)));
                    last = last.max(self.unsettle_after(at));
                }
            }
            at += 1;
        }
        let length = self.exits.iter().map(|&at| self.ends[at]).max().unwrap_or(0);
        if length <= most {
            let list = &mut self.members[large];
            joining.into_iter().for_each(|at| list.insert(list.partition_point(|&member| member < at), at));
            return length;
        }
        changed.into_iter().for_each(|(at, end)| self.ends[at] = end);
        for &at in &joining {
            self.link(self.neighbours[at as usize][0], self.neighbours[at as usize][1]);
            self.cluster[at as usize] = small as u32;
        }
        let chain = || [NONE].into_iter().chain(joining.iter().copied()).chain([NONE]);
        chain().zip(chain().skip(1)).for_each(|(before, after)| self.link(before, after));
        self.members[small] = joining;
        length
    }
}
