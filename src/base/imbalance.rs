//! Butt's measure of load imbalance (Butt 1993, chapter 4).

/// The root mean square of the difference in load, over all pairs of machines; 0 for one machine.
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
