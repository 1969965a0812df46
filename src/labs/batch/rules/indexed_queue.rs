//! A queue in order of arrival that finds its first narrow, short job without walking past the others.
//! Jobs are known by their places in the order of arrival.

use std::collections::BTreeMap;

use crate::base::time::Ticks;
use crate::labs::batch::problem::Problem;

const ABSENT: Ticks = Ticks::MAX;

/// All the problem's jobs of one size.
#[derive(Default)]
struct Shelf {
    places: Vec<usize>,
    /// A binary tree, from index 1, of the least estimate among the waiting jobs below each node.
    least: Vec<Ticks>,
}

impl Shelf {
    fn set(&mut self, index: usize, estimate: Ticks) {
        let mut node = self.least.len() / 2 + index;
        self.least[node] = estimate;
        while node > 1 {
            node /= 2;
            let least = self.least[2 * node].min(self.least[2 * node + 1]);
            if std::mem::replace(&mut self.least[node], least) == least {
                break;
            }
        }
    }

    fn first_within(&self, longest: Ticks) -> Option<usize> {
        let (mut node, leaves) = (1, self.least.len() / 2);
        while self.least[node] <= longest && node < leaves {
            node = 2 * node + usize::from(self.least[2 * node] > longest);
        }
        (self.least[node] <= longest).then(|| self.places[node - leaves])
    }
}

pub struct IndexedQueue {
    shelves: Vec<Shelf>,
    /// By place: its shelf, and its index there.
    homes: Vec<(u32, u32)>,
    /// The shelves that have a waiting job, by size.
    in_use: BTreeMap<u32, u32>,
    /// Of the jobs that have arrived.
    is_waiting: Vec<bool>,
    head: usize,
}

impl IndexedQueue {
    pub fn new(problem: &Problem) -> Self {
        let (mut by_size, mut shelves) = (BTreeMap::<u32, u32>::new(), Vec::<Shelf>::new());
        let homes = problem.arrivals.iter().enumerate().map(|(place, &job)| {
            let shelf = *by_size.entry(problem.jobs[job].size).or_insert(shelves.len() as u32);
            shelves.resize_with(by_size.len(), Shelf::default);
            let places = &mut shelves[shelf as usize].places;
            places.push(place);
            (shelf, places.len() as u32 - 1)
        });
        let homes = homes.collect();
        for shelf in &mut shelves {
            shelf.least = vec![ABSENT; 2 * shelf.places.len().next_power_of_two()];
        }
        Self { shelves, homes, in_use: BTreeMap::new(), is_waiting: Vec::new(), head: 0 }
    }

    pub fn push(&mut self, problem: &Problem, place: usize) {
        let (job, (shelf, index)) = (problem.jobs[problem.arrivals[place]], self.homes[place]);
        self.shelves[shelf as usize].set(index as usize, job.estimate);
        self.in_use.insert(job.size, shelf);
        self.is_waiting.push(true);
    }

    /// Returns the job.
    pub fn remove(&mut self, problem: &Problem, place: usize) -> usize {
        let (job, (shelf, index)) = (problem.arrivals[place], self.homes[place]);
        let shelf = &mut self.shelves[shelf as usize];
        shelf.set(index as usize, ABSENT);
        if shelf.least[1] == ABSENT {
            self.in_use.remove(&problem.jobs[job].size);
        }
        self.is_waiting[place] = false;
        self.head += self.is_waiting[self.head..].iter().take_while(|&&waits| !waits).count();
        job
    }

    pub fn head(&self) -> Option<usize> {
        (self.head < self.is_waiting.len()).then_some(self.head)
    }

    pub fn narrowest(&self) -> Option<u32> {
        self.in_use.keys().next().copied()
    }

    /// How many different sizes are waiting.
    pub fn sizes(&self) -> usize {
        self.in_use.len()
    }

    /// The first job of at most `widest` processors whose estimate is at most the `longest` for its size.
    pub fn first_within(&self, widest: u32, longest: impl Fn(u32) -> Ticks) -> Option<usize> {
        let first = |(&size, &shelf): (&u32, &u32)| self.shelves[shelf as usize].first_within(longest(size));
        self.in_use.range(..=widest).filter_map(first).min()
    }
}
