//! A stable sort for where speed is not at stake. The standard sorts add about 8 KB to the page at each call.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    fn order_by<K: PartialOrd>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: PartialOrd>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let compare = |a: usize, b: usize| keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal);
        swaps(keys.len(), &compare).into_iter().enumerate().for_each(|(at, other)| self.swap(at, other));
    }
}

/// Returns, for each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for at in 0..count {
        // An item that stood further forward has since been swapped away.
        while order[at] < at {
            order[at] = order[order[at]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::OrderBy;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn it_equals_the_standard_stable_sort(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 8);
            items.order_by(|item| item.0 % 8);
            prop_assert_eq!(items, expected);
        }
    }
}
