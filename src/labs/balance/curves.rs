//! The samples of a run, kept as a bounded number of points.

use serde::{Deserialize, Serialize};

use super::world::World;

const MOST_POINTS: usize = 512;

/// A point is the mean of `stride` samples in a row. When there are too many, neighbours merge.
#[derive(Clone, Serialize, Deserialize)]
pub struct Curves {
    stride: usize,
    /// Each holds its time, its imbalance, and then the length of every host's queue, and of the shared one.
    points: Vec<Vec<f64>>,
    /// The sums for the next point, and how many samples they hold.
    partial: (Vec<f64>, usize),
}

impl Curves {
    pub fn new(hosts: usize) -> Self {
        Self { stride: 1, points: Vec::new(), partial: (vec![0.0; 3 + hosts], 0) }
    }

    pub fn add(&mut self, world: &World, imbalance: f64) {
        let (sums, count) = &mut self.partial;
        sums[0] += world.now;
        sums[1] += imbalance;
        for (sum, host) in sums[2..].iter_mut().zip(&world.hosts) {
            *sum += host.queue.len() as f64;
        }
        sums[2 + world.hosts.len()] += world.shared.len() as f64;
        *count += 1;
        if *count < self.stride {
            return;
        }
        self.points.push(sums.iter_mut().map(|sum| std::mem::take(sum) / *count as f64).collect());
        *count = 0;
        if self.points.len() == MOST_POINTS {
            let merged =
                |pair: &[Vec<f64>]| pair[0].iter().zip(&pair[1]).map(|(a, b)| (a + b) / 2.0).collect();
            self.points = self.points.chunks(2).map(merged).collect();
            self.stride *= 2;
        }
    }

    pub fn imbalance(&self) -> Vec<(f64, f64)> {
        self.points.iter().map(|point| (point[0], point[1])).collect()
    }

    /// The shared queue comes after the last host.
    pub fn queue(&self, host: usize) -> Vec<(f64, f64)> {
        self.points.iter().map(|point| (point[0], point[2 + host])).collect()
    }
}
