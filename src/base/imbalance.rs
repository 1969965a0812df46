//! Butt's measure of load imbalance (Butt 1993, chapter 4).

/// Returns the root mean square of the difference in load, over all pairs of machines. One machine has 0.
///
/// The thesis's text sums over ordered pairs, which is √2 too large; we follow its programs.
pub fn imbalance(loads: &[f64]) -> f64 {
    if loads.len() < 2 {
        return 0.0;
    }
    // Σ_{i<j} (Li − Lj)² = n·Σ (Li − mean)², which takes linear time. Measuring from the first load
    // makes equal loads give exactly 0.
    let count = loads.len() as f64;
    let offsets = || loads.iter().map(|load| load - loads[0]);
    let mean = offsets().sum::<f64>() / count;
    let squares: f64 = offsets().map(|offset| (offset - mean) * (offset - mean)).sum();
    (2.0 * squares / (count - 1.0)).sqrt()
}

/// It keeps the imbalance up to date while work is given to many processors at once.
pub struct Spread {
    count: f64,
    total: f64,
    /// These are the sum of squared distances from the mean load, and the most that it has been.
    squares: f64,
    peak: f64,
}

impl Spread {
    pub fn new(processors: u32) -> Self {
        Self { count: processors.into(), total: 0.0, squares: 0.0, peak: 0.0 }
    }

    /// Gives `time` to each of `size` processors, whose loads summed to `before`.
    pub fn add(&mut self, time: f64, size: u32, before: f64) {
        let size = f64::from(size);
        let mean = self.total / self.count;
        self.squares += 2.0 * time * (before - size * mean) + time * time * size * (1.0 - size / self.count);
        self.total += time * size;
        self.peak = self.peak.max(self.squares);
    }

    pub fn imbalance(&self) -> f64 {
        let is_rounding = self.squares <= 1e-12 * self.peak || self.count == 1.0;
        if is_rounding { 0.0 } else { (2.0 * self.squares / (self.count - 1.0)).sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::imbalance;

    #[test]
    fn it_is_the_root_mean_square_over_pairs() {
        assert_eq!(imbalance(&[7.0]), 0.0);
        assert_eq!(imbalance(&[0.1, 0.1, 0.1]), 0.0);
        assert_eq!(imbalance(&[160.0, 70.0]), 90.0);
        let by_pairs = ((3.0 * 3.0 + 8.0 * 8.0 + 5.0 * 5.0) / 3.0_f64).sqrt();
        assert!((imbalance(&[1.0, 4.0, 9.0]) - by_pairs).abs() < 1e-12);
    }
}
