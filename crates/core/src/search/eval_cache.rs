//! One thread's latest static evals. Each pass asks again for most of those that the pass before did.

use crate::game::{Estimate, Key, Work};
use crate::memory::prefetch;

/// With the evaluator's busiest weights, this stays in a core's own cache.
const ENTRIES: usize = 1 << 14;

/// What fits the low 24 bits of an entry.
pub trait Cached {
    fn pack(self) -> u64;
    fn unpack(entry: u64) -> Self;
}

impl Cached for Work {
    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self as u16)
    }

    #[inline(always)]
    fn unpack(entry: u64) -> Self {
        (entry as i16).into()
    }
}

impl Cached for Estimate {
    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.spread) << 16 | u64::from(self.score as u16)
    }

    #[inline(always)]
    fn unpack(entry: u64) -> Self {
        Self { score: (entry as i16).into(), spread: (entry >> 16) as u8 }
    }
}

/// An entry is 40 bits of a key, and what is [`Cached`].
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
    pub fn probe<T: Cached>(&self, key: Key) -> Option<T> {
        let entry = self.0[Self::slot(key)];
        ((entry ^ key as u64) >> 24 == 0).then_some(T::unpack(entry))
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, value: impl Cached) {
        self.0[Self::slot(key)] = key as u64 >> 24 << 24 | value.pack();
    }
}
