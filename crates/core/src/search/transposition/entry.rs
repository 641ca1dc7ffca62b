use crate::game::{INFINITE, Score};
use crate::search::Selectivity;

/// What one search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: Score,
    pub upper: Score,
    /// The best action's place in the order of generation, so that it can never be illegal.
    pub best: Option<u16>,
    /// Below 128.
    pub depth: i32,
    pub selectivity: Selectivity,
}

const NO_ACTION: u16 = 0xfff;
pub const GENERATIONS: u64 = 1 << 10;

impl Entry {
    /// The bounds that follow when a search of the window `alpha..beta` returns `score`.
    #[inline(always)]
    pub fn bounds(score: Score, alpha: Score, beta: Score) -> (Score, Score) {
        (if score > alpha { score } else { -INFINITE }, if score < beta { score } else { INFINITE })
    }

    #[inline(always)]
    pub fn pack(self, generation: u64) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.best.map_or(NO_ACTION, |best| best.min(NO_ACTION))) << 32
            | (self.selectivity as u64) << 44
            | (self.depth as u64 & 127) << 47
            | generation << 54
    }

    #[inline(always)]
    pub fn unpack(word: u64) -> Self {
        let best = (word >> 32) as u16 & NO_ACTION;
        Self {
            lower: (word as i16).into(),
            upper: ((word >> 16) as i16).into(),
            best: (best != NO_ACTION).then_some(best),
            depth: (word >> 47 & 127) as i32,
            selectivity: Selectivity::from_rank((word >> 44 & 7) as u8),
        }
    }
}

#[inline(always)]
pub fn generation(word: u64) -> u64 {
    word >> 54
}

/// Depth, then selectivity: higher took more work.
#[inline(always)]
pub fn effort(word: u64) -> i64 {
    (word >> 44 & 1023) as i64
}
