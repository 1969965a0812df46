//! A hypercube schedule, which carries its own unit of time.

use serde::{Deserialize, Serialize};

use super::subcube::Subcube;
use crate::base::fraction::{self, Fraction};

/// A time in a schedule's own ticks. A preemptive schedule divides the problem's ticks by its deadline's
/// denominator, which may reach 2^60, so these are twice as wide.
pub type Fine = i128;

/// How many ticks make one of the user's units.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Unit(pub Fine);

/// A processor converts 64 bits in one instruction. Nearly all times fit in so many, and wider ones take a routine.
#[inline]
pub fn float_of(ticks: Fine) -> f64 {
    #[cold]
    #[inline(never)]
    fn of_wide(ticks: Fine) -> f64 {
        ticks as f64
    }
    match i64::try_from(ticks) {
        Ok(narrow) => narrow as f64,
        Err(_) => of_wide(ticks),
    }
}

impl Unit {
    /// In the user's units.
    pub fn value(self, ticks: impl Into<Fraction>) -> Fraction {
        ticks.into() / self.0
    }

    #[inline]
    pub fn float(self, ticks: Fine) -> f64 {
        float_of(ticks) / float_of(self.0)
    }

    pub fn show(self, ticks: impl Into<Fraction>) -> String {
        fraction::show(self.value(ticks))
    }
}

/// A stretch of one job on one subcube.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub job: usize,
    pub subcube: Subcube,
    pub start: Fine,
    pub end: Fine,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Schedule {
    pub unit: Unit,
    /// In the order decided. A job's pieces stand together, earliest first.
    pub pieces: Vec<Piece>,
}

impl Schedule {
    pub fn end(&self) -> Fine {
        self.pieces.iter().map(|piece| piece.end).max().unwrap_or(0)
    }

    /// In the user's units.
    pub fn makespan(&self) -> Fraction {
        self.unit.value(self.end())
    }

    pub fn by_job(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|a, b| a.job == b.job)
    }

    /// A move to another subcube counts, even without a pause.
    pub fn preemptions(&self) -> usize {
        self.pieces.len() - self.by_job().count()
    }
}
