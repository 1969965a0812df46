//! Problems of a few whole numbers, which can be drawn, changed and shrunk alike in every lab that has schedules.
//!
//! Students' problems are made of these, so what a stream of random numbers gives here must never change.

use std::sync::Arc;

use super::algorithm::Needs;
use super::{Document, LabDocument};
use crate::base::random::Random;

const LARGEST: usize = 9;

/// It says what the numbers of a [`Small`]'s task stand for.
pub struct Miniature {
    pub least_size: usize,
    /// This says how many numbers a task has, at this size.
    pub columns: fn(usize) -> usize,
    /// For a column that holds no run time, this says how many values it takes, counted from 0.
    pub counts: fn(&Small, usize) -> Option<usize>,
    /// This fits a task's numbers to a size that is less by one, the machine given.
    pub shrink: fn(&mut Vec<i64>, usize),
}

/// It describes a lab's small problems.
pub struct SmallProblems {
    pub rows: Miniature,
    pub has_edges: bool,
    pub content: fn(&Small) -> Arc<dyn LabDocument>,
}

#[derive(Clone)]
pub struct Small {
    form: &'static SmallProblems,
    /// This is the number of machines, or what the lab has in their place.
    pub size: usize,
    /// Each task's numbers.
    pub rows: Vec<Vec<i64>>,
    /// Each has its parent, its child and its data. Edges lead to later tasks.
    pub edges: Vec<(usize, usize, i64)>,
    pub has_arrivals: bool,
    pub needs: Needs,
}

impl Small {
    pub fn random(
        form: &'static SmallProblems,
        tasks: usize,
        size: usize,
        has_arrivals: bool,
        random: &mut Random,
    ) -> Self {
        let mut small =
            Self { form, size, rows: Vec::new(), edges: Vec::new(), has_arrivals, needs: Needs::Nothing };
        for task in 0..tasks {
            small
                .rows
                .push((0..(form.rows.columns)(size)).map(|column| small.draw(column, random)).collect());
            let mut parents: Vec<_> = (0..random.index(4).div_ceil(2))
                .filter(|_| form.has_edges && task > 0)
                .map(|_| random.index(task))
                .collect();
            parents.dedup();
            small
                .edges
                .extend(parents.into_iter().map(|parent| (parent, task, random.index(LARGEST + 1) as i64)));
        }
        small
    }

    pub fn suiting(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    fn least(&self, column: usize) -> i64 {
        i64::from((self.form.rows.counts)(self, column).is_none())
    }

    fn draw(&self, column: usize, random: &mut Random) -> i64 {
        let choices = (self.form.rows.counts)(self, column).unwrap_or(LARGEST);
        self.least(column) + random.index(choices) as i64
    }

    /// Returns a copy with one number drawn afresh.
    pub fn changed(&self, random: &mut Random) -> Self {
        let mut other = self.clone();
        let at = random.index(self.rows.len() + self.edges.len());
        match at.checked_sub(self.rows.len()) {
            Some(edge) => other.edges[edge].2 = random.index(LARGEST + 1) as i64,
            None => {
                let column = random.index(self.rows[at].len());
                other.rows[at][column] = self.draw(column, random);
            }
        }
        other
    }

    /// Each is one step simpler, and the boldest steps come first.
    pub fn simpler(&self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut with = |change: &dyn Fn(&mut Self)| {
            let mut other = self.clone();
            change(&mut other);
            all.push(other);
        };
        for task in (0..self.rows.len()).filter(|_| self.rows.len() > 1) {
            with(&|other| {
                other.rows.remove(task);
                other.edges.retain(|edge| edge.0 != task && edge.1 != task);
                other
                    .edges
                    .iter_mut()
                    .flat_map(|(from, to, _)| [from, to])
                    .for_each(|end| *end -= usize::from(*end > task));
            });
        }
        for machine in (0..self.size).filter(|_| self.size > 1) {
            with(&|other| {
                other.size -= 1;
                other.rows.iter_mut().for_each(|row| (self.form.rows.shrink)(row, machine));
            });
        }
        for (at, edge) in self.edges.iter().enumerate() {
            with(&|other| _ = other.edges.remove(at));
            (0..edge.2).for_each(|data| with(&|other| other.edges[at].2 = data));
        }
        for (task, column) in self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(task, row)| (0..row.len()).map(move |column| (task, column)))
        {
            (self.least(column)..self.rows[task][column])
                .for_each(|value| with(&|other| other.rows[task][column] = value));
        }
        // Some numbers can only fall together.
        let falls = |column: usize| self.least(column) > 0;
        if self
            .rows
            .iter()
            .any(|row| row.iter().enumerate().any(|(column, &value)| falls(column) && value > 1))
        {
            for lower in [|value: i64| (value + 1) / 2, |value: i64| (value - 1).max(1)] {
                with(&|other| {
                    other
                        .rows
                        .iter_mut()
                        .flat_map(|row| row.iter_mut().enumerate())
                        .filter(|(column, _)| falls(*column))
                        .for_each(|(_, value)| *value = lower(*value))
                });
            }
        }
        all
    }

    pub fn document(&self) -> Document {
        Document::bare((self.form.content)(self))
    }
}
