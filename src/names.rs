//! The names of tasks and machines.

use std::collections::BTreeSet;

use crate::message::{Result, quoted, refuse};

/// The name of the item at `index` in a list that gave none: T1, T2, …
pub fn numbered(prefix: char, index: usize) -> String {
    format!("{prefix}{}", index + 1)
}

/// Numbered names that none of `taken` has, counting on from the length of that list.
pub fn unused<'a>(prefix: char, taken: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let taken: BTreeSet<String> = taken.map(String::from).collect();
    (taken.len()..).map(move |index| numbered(prefix, index)).filter(move |name| !taken.contains(name))
}

pub fn check<'a>(noun: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut sorted: Vec<(&str, usize)> = names.zip(1..).collect();
    if let Some((_, position)) = sorted.iter().find(|(name, _)| name.trim().is_empty()) {
        refuse!("The {noun} in position {position} needs a name.");
    }
    sorted.sort_unstable();
    if let Some([(name, first), (_, second)]) = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        refuse!("Two {noun}s are named {}, in positions {first} and {second}.", quoted(name));
    }
    Ok(())
}
