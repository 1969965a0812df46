//! The one seeded generator. Links carry seeds, so its stream must never change.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub const DEFAULT_SEED: u64 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Starts one of a seed's many unrelated streams.
    pub fn stream(seed: u64, replication: usize, index: usize) -> Self {
        let key = Self::new(seed).0.next_u64();
        Self::new(key ^ ((replication as u64) << 32 | index as u64))
    }

    /// The mean is 1. `libm` gives the same bits on every platform.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        -libm::log(1.0 - self.between(0.0, 1.0))
    }

    /// Draws a whole number below `count`, each as likely as any other.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    /// Draws as [`Self::below`] does, but more quickly, for counts that fit 32 bits.
    #[inline]
    pub fn index(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|at| items.swap(at, self.index(at + 1)));
    }

    /// Draws evenly from [low, high). It uses the raw bits, as rand's samplers may change between versions.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let unit = (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        low + unit * (high - low)
    }
}
