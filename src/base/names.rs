//! The names of tasks and machines, and the ids of what a menu offers.

use std::collections::BTreeSet;

use super::message::{Result, quoted, refuse};

/// Names the item at `index` in a list that gave no names, as T1, T2 and so on.
pub fn numbered(prefix: char, index: usize) -> String {
    format!("{prefix}{}", index + 1)
}

/// Gives numbered names that none of `taken` has, counting on from the length of that list.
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

/// Finds the item with this id, in any letter case. The refusal lists them all.
pub fn find<T>(noun: &str, items: impl IntoIterator<Item = T>, id_of: fn(&T) -> &str, id: &str) -> Result<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    let at = position(noun, &items.iter().map(id_of).collect::<Vec<_>>(), id)?;
    Ok(items.swap_remove(at))
}

fn position(noun: &str, ids: &[&str], id: &str) -> Result<usize> {
    match ids.iter().position(|each| each.eq_ignore_ascii_case(id)) {
        Some(at) => Ok(at),
        None => refuse!("There is no {noun} {}. Choose from {}.", quoted(id), ids.join(", ")),
    }
}
