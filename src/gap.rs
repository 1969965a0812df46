//! How far a result is from its proved lower bound.

use crate::time::{Ticks, significant};

#[derive(Debug, PartialEq)]
pub enum Gap {
    /// It meets the bound.
    Optimal,
    /// It is at most this far above optimal, such as "3.2%". Rounded up, so that "at most" stays true.
    AtMost(String),
    /// The bound is 0, so the gap is no percentage of it.
    Unbounded,
}

pub fn gap(makespan: Ticks, bound: Ticks) -> Gap {
    if makespan <= bound {
        return Gap::Optimal;
    }
    if bound == 0 {
        return Gap::Unbounded;
    }
    let tenths = ((makespan - bound) as u128 * 1000).div_ceil(bound as u128);
    let percent = if tenths < 1000 { tenths as f64 / 10.0 } else { tenths.div_ceil(10) as f64 };
    Gap::AtMost(format!("{}%", significant(percent, 3)))
}

#[cfg(test)]
mod tests {
    use super::{Gap, gap};

    #[test]
    fn a_gap_is_never_understated() {
        assert_eq!(gap(100, 100), Gap::Optimal);
        assert_eq!(gap(160, 100), Gap::AtMost("60%".into()));
        assert_eq!(gap(11, 9), Gap::AtMost("22.3%".into()));
        assert_eq!(gap(1_000_001, 1_000_000), Gap::AtMost("0.1%".into()));
        assert_eq!(gap(39, 9), Gap::AtMost("334%".into()));
        assert_eq!(gap(5, 0), Gap::Unbounded);
    }
}
