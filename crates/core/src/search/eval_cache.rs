//! One thread's latest static evals. Each pass asks again for most of those that the pass before did.

use crate::game::{Estimate, Key};
use crate::memory::prefetch;

/// With the evaluator's busiest weights, this stays in a core's own cache.
const ENTRIES: usize = 1 << 14;

/// An entry is 40 bits of a key, a spread and a score.
pub struct EvalCache(Box<[u64; ENTRIES]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl EvalCache {
    #[inline(always)]
    fn slot(key: Key) -> usize {
        (key >> 64) as usize % ENTRIES
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.0[Self::slot(key)]);
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<Estimate> {
        let entry = self.0[Self::slot(key)];
        ((entry ^ key as u64) >> 24 == 0)
            .then_some(Estimate { score: (entry as i16).into(), spread: (entry >> 16) as u8 })
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, Estimate { score, spread }: Estimate) {
        self.0[Self::slot(key)] = key as u64 >> 24 << 24 | u64::from(spread) << 16 | u64::from(score as u16);
    }
}
