//! The idle processors, kept in the two ways in which free subcubes are looked for.

use std::ops::Range;

use super::order::Order;
use super::problem::CubeProblem;
use super::subcube::Subcube;
use crate::base::stretches::Stretches;

/// Every subcube is searched only up to this dimension. A 10-cube has 59,049 subcubes, and a 20-cube has 3.5 billion.
pub const MOST_SEARCHED: u32 = 10;

/// A strategy looks here for a free subcube.
pub trait Idle {
    /// All of the subcube is idle.
    fn take(&mut self, subcube: Subcube);

    /// None of the subcube is idle.
    fn give_back(&mut self, subcube: Subcube);

    /// Returns the first free subcube among those that the strategy tries.
    fn first_free(&self, dimension: u32) -> Option<Subcube>;
}

/// Buddy and Gray code both give a job a run of consecutive positions in some order of the processors.
pub struct Line {
    pub order: Order,
    /// A run of `size` positions may begin at the multiples of this, which is a power of two.
    pub stride: fn(size: u32) -> u32,
    pub subcube: fn(position: u32, size: u32, processors: u32) -> Subcube,
}

impl Line {
    /// Lists the positions that a subcube covers, in no order. The two halves of a run in the Gray sequence come as one.
    fn runs_of(&'static self, subcube: Subcube) -> impl Iterator<Item = Range<u32>> {
        let mut blocks = subcube.runs().map(|run| self.order.block(run.start, run.end - run.start));
        let first_two = match (blocks.next(), blocks.next()) {
            (Some(one), Some(other)) if one.end == other.start || other.end == one.start => {
                [Some(one.start.min(other.start)..one.end.max(other.end)), None]
            }
            (one, other) => [one, other],
        };
        first_two.into_iter().flatten().chain(blocks)
    }

    pub fn candidates(&'static self, cube: u32, dimension: u32) -> impl Iterator<Item = Subcube> {
        let processors = 1 << cube;
        let size = 1 << dimension;
        // Every run that is as long as the line is the whole cube, so it is tried only once.
        let stride = if size == processors { size } else { (self.stride)(size) };
        let positions = (0..processors).step_by(stride as usize);
        positions.map(move |position| (self.subcube)(position, size, processors))
    }
}

/// It keeps stretches of idle positions, so that its cost follows the jobs and not the size of the cube.
pub struct IdleRuns {
    line: &'static Line,
    processors: u32,
    positions: Stretches,
}

impl IdleRuns {
    pub fn new(line: &'static Line, problem: &CubeProblem) -> Self {
        let processors = problem.processors();
        let mut idle = Self { line, processors, positions: Stretches::new(0..processors) };
        problem.faulty().for_each(|processor| idle.take(processor));
        idle
    }
}

impl Idle for IdleRuns {
    fn take(&mut self, subcube: Subcube) {
        self.line.runs_of(subcube).for_each(|run| self.positions.take(run));
    }

    fn give_back(&mut self, subcube: Subcube) {
        self.line.runs_of(subcube).for_each(|run| self.positions.give(run));
    }

    fn first_free(&self, dimension: u32) -> Option<Subcube> {
        let size = 1 << dimension;
        // A run may wrap round from the end of the line to its beginning.
        let beginning =
            self.positions.iter().next().filter(|run| run.start == 0 && run.end < self.processors);
        let wrapped = beginning.map_or(0, |run| run.end);
        let below_stride = (self.line.stride)(size) - 1;
        let position = self.positions.iter().find_map(|run| {
            let first = (run.start + below_stride) & !below_stride;
            let reach = if run.end == self.processors { run.end + wrapped } else { run.end };
            (first < run.end && first + size <= reach).then_some(first)
        })?;
        Some((self.line.subcube)(position, size, self.processors))
    }
}

const WORD: u32 = u64::BITS;
const WORDS: usize = (1 << MOST_SEARCHED) / WORD as usize;

/// For each of the low six bits of an address, these are the places in a word where that bit is 0.
const WITHOUT_BIT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// It keeps a bit for each processor, so that it can test one shape of subcube in every place at once.
#[derive(Clone, Copy)]
pub struct IdleBits {
    cube: u32,
    words: [u64; WORDS],
}

impl IdleBits {
    /// Returns `None` for a cube that is too large to search.
    pub fn new(problem: &CubeProblem) -> Option<Self> {
        let mut idle = (problem.dimension <= MOST_SEARCHED)
            .then_some(Self { cube: problem.dimension, words: [0; WORDS] })?;
        idle.give_back(Subcube::block(0, problem.processors()));
        problem.faulty().for_each(|processor| idle.take(processor));
        Some(idle)
    }

    fn flip(&mut self, subcube: Subcube) {
        for run in subcube.runs() {
            let ones = u64::MAX >> WORD.saturating_sub(run.end - run.start) << (run.start % WORD);
            for word in run.start / WORD..run.end.div_ceil(WORD) {
                self.words[word as usize] ^= ones;
            }
        }
    }

    fn used_words(&self) -> usize {
        (1_usize << self.cube).div_ceil(WORD as usize)
    }

    fn lowest(&self) -> Option<u32> {
        let word = self.words[..self.used_words()].iter().position(|&word| word != 0)?;
        Some(word as u32 * WORD + self.words[word].trailing_zeros())
    }

    /// Keeps each address that has a 0 in this bit, if its neighbour across that bit is in the set too.
    fn paired(&self, bit: u32) -> Self {
        let mut pairs = *self;
        for word in 0..self.used_words() {
            pairs.words[word] &= match WITHOUT_BIT.get(bit as usize) {
                Some(places) => places & (self.words[word] >> (1 << bit)),
                None => {
                    let apart = (1_usize << bit) / WORD as usize;
                    if word & apart == 0 { self.words[word + apart] } else { 0 }
                }
            };
        }
        pairs
    }

    /// The set holds the lowest address of every free subcube that has its stars at `stars`. This adds `more`
    /// stars above those in every way, and keeps the subcube that comes first.
    fn search(&self, stars: u32, more: u32, best: &mut Option<Subcube>) {
        // More stars can only raise the lowest address, and of two equal ones the earlier shape comes first.
        let Some(base) = self.lowest().filter(|&base| best.is_none_or(|best| base < best.base)) else {
            return;
        };
        if more == 0 {
            *best = Some(Subcube { base, free: stars });
            return;
        }
        let above_the_stars = u32::BITS - stars.leading_zeros();
        for bit in above_the_stars..=self.cube - more {
            self.paired(bit).search(stars | 1 << bit, more - 1, best);
        }
    }
}

impl Idle for IdleBits {
    fn take(&mut self, subcube: Subcube) {
        self.flip(subcube);
    }

    fn give_back(&mut self, subcube: Subcube) {
        self.flip(subcube);
    }

    fn first_free(&self, dimension: u32) -> Option<Subcube> {
        let mut best = None;
        self.search(0, dimension, &mut best);
        best
    }
}
