//! Sorts tasks into a few classes, each with a colour and a line in a legend.

use std::collections::BTreeMap;

use super::palette::{Colour, NEUTRAL, RISING, distinct};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;

/// More colours than this cannot be told apart.
const MOST_KINDS: usize = 10;

pub struct Classes {
    /// By task.
    pub colours: Vec<Colour>,
    pub legend: Vec<(String, Colour)>,
}

impl Classes {
    /// Leaves out of the legend the classes that no task is in.
    fn new(class_of: impl Iterator<Item = usize>, mut legend: Vec<(String, Colour)>) -> Self {
        let colours: Vec<_> = class_of.map(|class| legend[class].1).collect();
        legend.retain(|(_, colour)| colours.contains(colour));
        Self { colours, legend }
    }

    /// The commonest kinds first. The rarest share a colour.
    pub fn of_kinds(kinds: &[&str]) -> Self {
        let mut counts = BTreeMap::<&str, usize>::new();
        kinds.iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
        let mut named: Vec<_> = counts.into_iter().collect();
        named.order_by(|&(_, count)| usize::MAX - count);
        named.truncate(MOST_KINDS);
        let legend = named.iter().enumerate().map(|(at, (kind, _))| (kind.to_string(), distinct(at)));
        Self::new(
            kinds.iter().map(|kind| named.iter().position(|(own, _)| own == kind).unwrap_or(named.len())),
            legend.chain([("other".into(), NEUTRAL)]).collect(),
        )
    }

    pub fn of_flags(flags: &[bool], [yes, no]: [&str; 2]) -> Self {
        Self::new(
            flags.iter().map(|&flag| usize::from(!flag)),
            vec![(yes.into(), RISING[3]), (no.into(), NEUTRAL)],
        )
    }

    /// A class for each value if they are few, and else about equally many tasks in each.
    pub fn of_sizes(sizes: &[f64]) -> Self {
        let mut sorted = sizes.to_vec();
        sorted.sort_by(f64::total_cmp);
        let mut values = sorted.clone();
        values.dedup();
        // Few values, such as powers of two, are shared out evenly, however common each is.
        let parted = if values.len() <= 4 * RISING.len() { &values } else { &sorted };
        let mut firsts: Vec<_> = (0..RISING.len())
            .filter_map(|part| parted.get(part * parted.len() / RISING.len()).copied())
            .collect();
        firsts.dedup();
        let class_of = |size: &f64| firsts.partition_point(|first| first <= size) - 1;
        let name = |members: &[f64]| match members {
            [least, .., most] => format!("{} to {}", significant(*least, 4), significant(*most, 4)),
            _ => significant(members[0], 4),
        };
        let names = values.chunk_by(|one, next| class_of(one) == class_of(next)).map(name);
        Self::new(sizes.iter().map(class_of), names.zip(RISING).collect())
    }

    /// In powers of ten of a typical task's time. So runs on one problem share their legend.
    pub fn of_waits(waits: &[f64], times: &[f64]) -> Self {
        let mut times: Vec<_> = times.iter().copied().filter(|&time| time > 0.0).collect();
        times.sort_by(f64::total_cmp);
        let typical = times
            .get(times.len() / 2)
            .map_or(1.0, |&median| format!("{median:.0e}").parse().unwrap_or(median));
        let cuts = [1.0, 10.0, 100.0, 1000.0].map(|times| times * typical);
        let class_of =
            |&wait: &f64| if wait > 0.0 { 1 + cuts.partition_point(|&cut| cut <= wait) } else { 0 };
        let legend: Vec<_> =
            [("none".into(), NEUTRAL)].into_iter().chain(ranges(&cuts).zip(RISING)).collect();
        Self { colours: waits.iter().map(|wait| legend[class_of(wait)].1).collect(), legend }
    }
}

/// "under 2", "2 to 5", "5 or more".
fn ranges(cuts: &[f64]) -> impl Iterator<Item = String> {
    let text = |at: usize| significant(cuts[at], 3);
    (0..=cuts.len()).map(move |class| match class {
        0 => format!("under {}", text(0)),
        _ if class == cuts.len() => format!("{} or more", text(class - 1)),
        _ => format!("{} to {}", text(class - 1), text(class)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(classes: &Classes) -> Vec<&str> {
        let name = |colour| classes.legend.iter().find(|(_, own)| own == colour).unwrap().0.as_str();
        classes.colours.iter().map(name).collect()
    }

    #[test]
    fn every_task_lies_in_the_class_that_its_colour_names() {
        assert_eq!(named(&Classes::of_sizes(&[8.0, 1.0, 8.0, 2.0])), ["8", "1", "8", "2"]);
        let sizes = Classes::of_sizes(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0]);
        assert_eq!(named(&sizes)[1..5], ["1 to 2", "3 to 4", "3 to 4", "5 to 6"]);
        assert_eq!(named(&sizes)[9], "9 to 10");
        let waits = Classes::of_waits(&[0.0, 19.0, 20.0, 1e6], &[1.0, 23.0, 400.0]);
        assert_eq!(named(&waits), ["none", "under 20", "20 to 200", "20000 or more"]);
    }

    #[test]
    fn the_rarest_kinds_share_a_colour() {
        let kinds: Vec<_> = "z z a b c d e f g h i j k".split(' ').collect();
        assert_eq!(named(&Classes::of_kinds(&kinds)).join(" "), "z z a b c d e f g h i other other");
    }
}
