//! How far a result is from its proved lower bound.

use crate::fraction::{Fraction, float};
use crate::time::significant;

#[derive(Debug, PartialEq)]
pub enum Gap {
    /// It meets the bound.
    Optimal,
    /// It is at most this far above optimal, such as "3.2%". Rounded up, so that "at most" stays true.
    AtMost(String),
    /// There is no percentage to give: the bound is 0, or the schedule is incomplete.
    Unknown,
}

pub fn gap(makespan: Fraction, bound: Fraction) -> Gap {
    if makespan == bound {
        return Gap::Optimal;
    }
    if bound == 0.into() {
        return Gap::Unknown;
    }
    // The allowance keeps a float's last digit from turning exactly 60% into 60.1%.
    let tenths = ((float(makespan) / float(bound) - 1.0) * 1000.0 - 1e-9).ceil().max(1.0);
    let percent = if tenths < 1000.0 { tenths / 10.0 } else { (tenths / 10.0).ceil() };
    Gap::AtMost(format!("{}%", significant(percent, 3)))
}

/// The distance from a bound that is known to be the optimum, and so rounded to the nearest.
pub fn above(makespan: Fraction, optimum: Fraction) -> String {
    match (float(makespan) / float(optimum) - 1.0) * 100.0 {
        ..0.05 => "<0.1%".into(),
        percent @ ..100.0 => format!("{}%", significant((percent * 10.0).round() / 10.0, 3)),
        percent => format!("{percent:.0}%"),
    }
}

/// For a schedule with copies, which may beat the optimum without.
pub fn below(makespan: Fraction, optimum: Fraction) -> String {
    above(optimum * 2 - makespan, optimum)
}

#[cfg(test)]
mod tests {
    use super::Gap;

    #[test]
    fn a_gap_is_never_understated() {
        let gap = |makespan: i128, bound: i128| super::gap(makespan.into(), bound.into());
        assert_eq!(gap(100, 100), Gap::Optimal);
        assert_eq!(gap(160, 100), Gap::AtMost("60%".into()));
        assert_eq!(gap(11, 9), Gap::AtMost("22.3%".into()));
        assert_eq!(gap(1_000_001, 1_000_000), Gap::AtMost("0.1%".into()));
        assert_eq!(gap(39, 9), Gap::AtMost("334%".into()));
        assert_eq!(gap(5, 0), Gap::Unknown);
    }

    #[test]
    fn a_distance_from_the_optimum_is_rounded_to_the_nearest() {
        let above = |makespan: i128, optimum: i128| super::above(makespan.into(), optimum.into());
        assert_eq!([above(62, 36), above(1_000_001, 1_000_000), above(39, 9)], ["72.2%", "<0.1%", "333%"]);
    }
}
