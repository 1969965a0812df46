//! A mean over independent trials, with its 95% interval.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::time::places_for;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Estimate {
    pub mean: f64,
    /// A single trial has none.
    pub half_width: Option<f64>,
}

impl Estimate {
    /// There is at least one value.
    pub fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        // Beyond this, Student's t is the normal one to four places, and the library's inverse grows slow.
        let student = StudentsT::new(0.0, 1.0, (count - 1.0).min(20_000.0)).ok();
        let half_width = student.map(|t| t.inverse_cdf(0.975) * (squares / (count - 1.0) / count).sqrt());
        Self { mean, half_width }
    }

    pub fn interval(self) -> Option<[f64; 2]> {
        self.half_width.map(|half| [self.mean - half, self.mean + half])
    }

    /// Writes the mean and "± 1.2", to the same place: about three digits of the mean, and more if the interval is
    /// finer.
    pub fn texts(self) -> (String, Option<String>) {
        let usual = places_for(self.mean, 3);
        let places = places_for(self.half_width.unwrap_or(0.0), 1).clamp(usual, usual + 1);
        (format!("{:.places$}", self.mean), self.half_width.map(|half| format!("± {half:.places$}")))
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn the_interval_is_students() {
        // The spread is √2.5, and tables give t(0.975, 4) = 2.776.
        let estimate = Estimate::of(&[11.0, 12.0, 13.0, 14.0, 15.0]);
        assert!((estimate.half_width.unwrap() - 2.776 * 0.5_f64.sqrt()).abs() < 1e-3);
        assert_eq!(estimate.texts(), ("13.0".into(), Some("± 2.0".into())));
        assert_eq!(Estimate::of(&[38.96]).texts(), ("39.0".into(), None));
    }
}
