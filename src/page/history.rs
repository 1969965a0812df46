//! Undo and redo, within a budget of memory.

use std::collections::VecDeque;

const MOST_VERSIONS: usize = 500;
const MOST_BYTES: usize = 48_000_000;
/// These are kept however large they are.
const FEWEST_VERSIONS: usize = 3;

pub struct History<T> {
    /// Oldest first, each with the bytes that it adds to the one before. Never empty.
    versions: VecDeque<(T, usize)>,
    at: usize,
    /// What could have been redone before the last push, in case that is retracted.
    displaced: VecDeque<(T, usize)>,
}

impl<T> History<T> {
    pub fn new(first: T) -> Self {
        Self { versions: [(first, 0)].into(), at: 0, displaced: VecDeque::new() }
    }

    pub fn current(&self) -> &T {
        &self.versions[self.at].0
    }

    pub fn previous(&self) -> Option<&T> {
        self.at.checked_sub(1).map(|at| &self.versions[at].0)
    }

    pub fn next(&self) -> Option<&T> {
        self.versions.get(self.at + 1).map(|(version, _)| version)
    }

    pub fn push(&mut self, version: T, bytes: usize) {
        self.displaced = self.versions.split_off(self.at + 1);
        self.versions.push_back((version, bytes));
        let is_heavy = |versions: &VecDeque<(T, usize)>| {
            versions.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_BYTES
        };
        while self.versions.len() > FEWEST_VERSIONS
            && (self.versions.len() > MOST_VERSIONS || is_heavy(&self.versions))
        {
            self.versions.pop_front();
        }
        self.at = self.versions.len() - 1;
    }

    pub fn undo(&mut self) {
        self.at = self.at.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.at = (self.at + 1).min(self.versions.len() - 1);
    }

    /// Takes the last push back, as if it had never been.
    pub fn retract(&mut self) {
        self.undo();
        self.versions.truncate(self.at + 1);
        self.versions.append(&mut self.displaced);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heavy_versions_push_out_old_ones_but_two_undos_remain() {
        let mut history = History::new(0);
        (1..=10).for_each(|version| history.push(version, MOST_BYTES));
        (0..10).for_each(|_| history.undo());
        assert_eq!(*history.current(), 8);
    }
}
