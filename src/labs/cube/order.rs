//! The two orders in which a cube's processors can stand in a line.

use std::ops::Range;

use super::subcube::Subcube;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Binary,
    /// In the reflected Gray code, each address differs from the one before it in one bit.
    Gray,
}

impl Order {
    pub fn address(self, position: u32) -> u32 {
        match self {
            Self::Binary => position,
            Self::Gray => position ^ (position >> 1),
        }
    }

    pub fn position(self, address: u32) -> u32 {
        match self {
            Self::Binary => address,
            Self::Gray => [1, 2, 4, 8, 16].into_iter().fold(address, |bits, shift| bits ^ (bits >> shift)),
        }
    }

    /// An aligned block of addresses is an aligned block of positions in either order.
    #[inline]
    pub fn block(self, address: u32, size: u32) -> Range<u32> {
        let first = self.position(address) & !(size - 1);
        first..first + size
    }

    /// Lists the stretches of positions that a subcube covers, lowest first. No two of them touch.
    pub fn stretches(self, subcube: Subcube) -> Vec<Range<u32>> {
        let mut blocks: Vec<_> =
            subcube.runs().map(|run| self.block(run.start, run.end - run.start)).collect();
        blocks.sort_unstable_by_key(|block| block.start);
        blocks.dedup_by(|next, before| {
            let touches = before.end == next.start;
            if touches {
                before.end = next.end;
            }
            touches
        });
        blocks
    }
}
