//! The idle time of one machine or link. The gaps are kept in blocks that know their widest, so that a search for
//! room passes over most of them.

use crate::base::time::Ticks;

const BLOCK: usize = 64;

/// It may be empty, since a task of no length fits between two that touch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    pub from: Ticks,
    pub to: Ticks,
}

struct Block {
    /// In order of time. At least one.
    gaps: Vec<Gap>,
    widest: Ticks,
    /// Where its last gap ends.
    to: Ticks,
}

impl Block {
    fn new(gaps: Vec<Gap>) -> Self {
        Self {
            widest: gaps.iter().map(|gap| gap.to - gap.from).max().unwrap_or(0),
            to: gaps[gaps.len() - 1].to,
            gaps,
        }
    }
}

pub struct Timeline {
    blocks: Vec<Block>,
    /// No gap is wider.
    widest: Ticks,
    /// Where the last gap ends.
    last_start: Ticks,
    /// When its last task ends.
    pub free: Ticks,
}

impl Timeline {
    pub fn new(ready: Ticks) -> Self {
        Self { blocks: Vec::new(), widest: -1, last_start: -1, free: ready }
    }

    /// The block and place of the first gap that holds `length` from `earliest` on.
    #[inline]
    fn find(&self, earliest: Ticks, length: Ticks) -> Option<(usize, usize)> {
        let end = earliest + length;
        if length > self.widest || end > self.last_start {
            return None;
        }
        let first = self.blocks.partition_point(|block| block.to < end);
        self.blocks.iter().enumerate().skip(first).filter(|(_, block)| block.widest >= length).find_map(
            |(index, block)| {
                // Most searches concern the latest gaps, so the start is sought from the back.
                let from = block.gaps.iter().rposition(|gap| gap.to < end).map_or(0, |before| before + 1);
                Some((index, from + block.gaps[from..].iter().position(|gap| gap.to - gap.from >= length)?))
            },
        )
    }

    #[inline]
    pub fn gap(&self, earliest: Ticks, length: Ticks) -> Option<Gap> {
        self.find(earliest, length).map(|(block, place)| self.blocks[block].gaps[place])
    }

    /// The earliest start, in a gap or else at the end.
    #[inline]
    pub fn fit(&self, earliest: Ticks, length: Ticks) -> Ticks {
        self.gap(earliest, length).map_or(self.free, |gap| gap.from).max(earliest)
    }

    /// The machine is idle from `start` to `end`.
    pub fn occupy(&mut self, start: Ticks, end: Ticks) {
        let Some((index, place)) = self.find(start, end - start) else { return self.append(start, end) };
        let block = &mut self.blocks[index];
        let gap = block.gaps[place];
        let was_widest = block.widest == self.widest;
        block.gaps.insert(place + 1, Gap { from: end, ..gap });
        block.gaps[place].to = start;
        if block.gaps.len() <= BLOCK && gap.to - gap.from < block.widest {
            return;
        }
        let mut gaps = std::mem::take(&mut block.gaps);
        if gaps.len() > BLOCK {
            self.blocks.insert(index + 1, Block::new(gaps.split_off(BLOCK / 2)));
        }
        self.blocks[index] = Block::new(gaps);
        if was_widest {
            self.widest = self.blocks.iter().map(|block| block.widest).max().unwrap_or(0);
        }
    }

    fn append(&mut self, start: Ticks, end: Ticks) {
        let gap = Gap { from: self.free, to: start };
        let width = start - self.free;
        match self.blocks.last_mut().filter(|block| block.gaps.len() < BLOCK / 2) {
            Some(block) => {
                block.gaps.push(gap);
                (block.widest, block.to) = (block.widest.max(width), start);
            }
            None => {
                let mut gaps = Vec::with_capacity(BLOCK / 2);
                gaps.push(gap);
                self.blocks.push(Block::new(gaps));
            }
        }
        (self.widest, self.last_start, self.free) = (self.widest.max(width), start, end);
    }
}
