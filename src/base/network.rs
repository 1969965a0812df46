//! The shapes of network that join machines or hosts.

/// These stand in the order of [`NAMES`].
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Shape {
    Full,
    Ring,
    Line,
    /// The hub is machine 0.
    Star,
    /// It is filled row by row, and not wrapped.
    Mesh,
    Hypercube,
}

/// This stands in a menu for a table of the user's own.
pub const MATRIX: &str = "matrix";
pub const NAMES: &[&str] = &["full", "ring", "line", "star", "mesh", "hypercube", MATRIX];

pub fn mesh_columns(count: usize) -> usize {
    count.saturating_sub(1).isqrt() + 1
}

impl Shape {
    const ALL: [Self; 6] = [Self::Full, Self::Ring, Self::Line, Self::Star, Self::Mesh, Self::Hypercube];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .zip(NAMES)
            .find(|(_, its)| its.eq_ignore_ascii_case(name))
            .map(|(shape, _)| shape)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// Counts the links on the shortest way between two of `count` machines.
    pub fn hops(self, count: usize, from: usize, to: usize) -> usize {
        let apart = from.abs_diff(to);
        match self {
            _ if apart == 0 => 0,
            Self::Full => 1,
            Self::Ring => apart.min(count - apart),
            Self::Line => apart,
            Self::Star => usize::from(from != 0) + usize::from(to != 0),
            Self::Mesh => {
                let columns = mesh_columns(count);
                (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns)
            }
            Self::Hypercube => (from ^ to).count_ones() as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shape;

    #[test]
    fn hops_follow_the_shape() {
        let from_1 = |name| (0..6).map(|to| Shape::named(name).unwrap().hops(6, 1, to)).collect::<Vec<_>>();
        assert_eq!(from_1("full"), [1, 0, 1, 1, 1, 1]);
        assert_eq!(from_1("ring"), [1, 0, 1, 2, 3, 2]);
        assert_eq!(from_1("line"), [1, 0, 1, 2, 3, 4]);
        assert_eq!(from_1("star"), [1, 0, 2, 2, 2, 2]);
        assert_eq!(from_1("mesh"), [1, 0, 1, 2, 1, 2]);
        assert_eq!(from_1("hypercube"), [1, 0, 2, 1, 2, 1]);
    }
}
