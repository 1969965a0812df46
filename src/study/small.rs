//! Problems of a few whole numbers, which can be drawn, changed and shrunk alike in the three static labs.

use crate::bag::document::Work;
use crate::graph::document::Edge;
use crate::lab::{Document, Kind};
use crate::number::Number;
use crate::random::Random;
use crate::{bag, cube, graph};

const LARGEST: usize = 9;

#[derive(Debug, Clone)]
pub struct Small {
    kind: Kind,
    /// The machines, or the cube's dimension.
    size: usize,
    /// A task's run times; or a job's time, dimension and release.
    rows: Vec<Vec<i64>>,
    /// From, to and data. Edges lead to later tasks.
    edges: Vec<(usize, usize, i64)>,
    has_arrivals: bool,
}

impl Small {
    pub fn random(kind: Kind, tasks: usize, size: usize, has_arrivals: bool, random: &mut Random) -> Self {
        let mut small = Self { kind, size, rows: Vec::new(), edges: Vec::new(), has_arrivals };
        for task in 0..tasks {
            small.rows.push(
                (0..if kind == Kind::Cube { 3 } else { size })
                    .map(|column| small.draw(column, random))
                    .collect(),
            );
            let mut parents: Vec<_> = (0..random.index(4).div_ceil(2))
                .filter(|_| kind == Kind::Graph && task > 0)
                .map(|_| random.index(task))
                .collect();
            parents.dedup();
            small
                .edges
                .extend(parents.into_iter().map(|parent| (parent, task, random.index(LARGEST + 1) as i64)));
        }
        small
    }

    fn least(&self, column: usize) -> i64 {
        i64::from(self.kind != Kind::Cube || column == 0)
    }

    fn draw(&self, column: usize, random: &mut Random) -> i64 {
        let choices = match (self.kind, column) {
            (Kind::Cube, 1) => self.size.max(1),
            (Kind::Cube, 2) => {
                if self.has_arrivals {
                    4
                } else {
                    1
                }
            }
            _ => LARGEST,
        };
        self.least(column) + random.index(choices) as i64
    }

    /// With one number drawn afresh.
    pub fn changed(&self, random: &mut Random) -> Self {
        let (mut other, at) = (self.clone(), random.index(self.rows.len() + self.edges.len()));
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
                other.rows.iter_mut().for_each(|row| {
                    if self.kind == Kind::Cube {
                        row[1] = (row[1] - 1).max(0)
                    } else {
                        row.remove(machine);
                    }
                });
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
        let falls = |column: usize| self.kind != Kind::Cube || column == 0;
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
        if self.kind == Kind::Cube {
            return cube::document::Document::numbered(
                self.size as u32,
                self.rows.iter().map(|row| (row[1] as u32, row[0], row[2])),
            )
            .into();
        }
        let times = self
            .rows
            .iter()
            .map(|row| Work::Times(row.iter().map(|&time| Some(Number::whole(time))).collect()));
        let table = bag::document::Document::numbered(self.size, times);
        let edges = self.edges.iter().map(|&(from, to, data)| Edge { from, to, data: Number::whole(data) });
        if self.kind == Kind::Graph {
            graph::document::Document::new(table, edges.collect()).into()
        } else {
            table.into()
        }
    }
}
