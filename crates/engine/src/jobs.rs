//! How the jobs of a batch share the threads and the hash.

use qiju_core::variant::GameLine;

use crate::{Engine, Error, Options};

/// The most hash for each job, where the large items go to an engine of their own.
const SMALL_HASH_MIB: usize = 32;

/// How many items are worked on at once, and the options of each one's engine.
#[derive(Clone, Copy)]
pub struct Jobs {
    pub count: usize,
    pub each: Options,
}

impl Jobs {
    /// `count` is from 1 to the threads of `options`.
    pub fn sharing(options: Options, count: usize) -> Self {
        let (threads, hash_mib) = (options.threads / count, (options.hash_mib / count).max(1));
        Self { count, each: Options { threads, hash_mib, ..options } }
    }

    /// For a batch whose large items are seen to.
    pub fn for_small_items(self) -> Self {
        Self { each: Options { hash_mib: self.each.hash_mib.min(SMALL_HASH_MIB), ..self.each }, ..self }
    }

    pub fn engines(self, line: &GameLine) -> Result<Vec<Engine>, Error> {
        (0..self.count).map(|_| Engine::new(line.clone(), self.each)).collect()
    }
}
