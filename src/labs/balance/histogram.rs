//! Response times in bins under 1% wide, so that percentiles need no list of tasks.

/// A float's exponent and first seven bits of mantissa name its bin.
const SHIFT: u32 = 45;
const BINS: usize = 64 << (52 - SHIFT);

pub struct Histogram {
    /// The name of the first bin.
    first: u64,
    counts: Vec<u32>,
    range: (f64, f64),
}

impl Histogram {
    /// The bins reach from a millionth of `typical` to more than a million million times it.
    pub fn around(typical: f64) -> Self {
        Self { first: (typical / 1e6).to_bits() >> SHIFT, counts: vec![0; BINS], range: (f64::INFINITY, 0.0) }
    }

    #[inline]
    pub fn add(&mut self, value: f64) {
        let bin = (value.to_bits() >> SHIFT).saturating_sub(self.first);
        self.counts[(bin as usize).min(BINS - 1)] += 1;
        if value < self.range.0 || value > self.range.1 {
            self.range = (self.range.0.min(value), self.range.1.max(value));
        }
    }

    /// The 0th to the 99th percentile. There is at least one value.
    pub fn percentiles(&self) -> Vec<f64> {
        let total: f64 = self.counts.iter().copied().map(f64::from).sum();
        let edge = |bin: usize| f64::from_bits((self.first + bin as u64) << SHIFT);
        let mut bin = 0;
        let mut below = 0.0;
        let percentile = |percent| {
            let rank = total * f64::from(percent) / 100.0;
            while below + f64::from(self.counts[bin]) <= rank {
                below += f64::from(self.counts[bin]);
                bin += 1;
            }
            let within = (rank - below) / f64::from(self.counts[bin]);
            (edge(bin) + within * (edge(bin + 1) - edge(bin))).clamp(self.range.0, self.range.1)
        };
        (0..100).map(percentile).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_percentile_is_within_one_percent() {
        let mut histogram = super::Histogram::around(10.0);
        (1..=100_000).for_each(|value| histogram.add(value.into()));
        for (percent, value) in histogram.percentiles().into_iter().enumerate().skip(1) {
            assert!((value / (1000.0 * percent as f64) - 1.0).abs() < 0.01, "{percent}: {value}");
        }
    }
}
