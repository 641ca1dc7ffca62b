//! How the jobs of a batch share the threads and the hash.

use parking_lot::{Mutex, RwLock};
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Error, Options};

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

    /// For a batch whose [`LargeItems`] are seen to.
    pub fn for_small_items(self) -> Self {
        Self { each: Options { hash_mib: self.each.hash_mib.min(SMALL_HASH_MIB), ..self.each }, ..self }
    }

    pub fn engines(self, line: &GameLine) -> Result<Vec<Engine>, Error> {
        (0..self.count).map(|_| Engine::new(line.clone(), self.each)).collect()
    }
}

/// An engine with all the threads and all the hash, for the items that are worth making the other jobs wait.
pub struct LargeItems {
    is_large: fn(&GameLine) -> bool,
    engine: Mutex<Engine>,
    cores: RwLock<()>,
}

impl LargeItems {
    pub fn new(engine: Engine, is_large: fn(&GameLine) -> bool) -> Self {
        Self { is_large, engine: Mutex::new(engine), cores: RwLock::new(()) }
    }

    /// Does `work` on this engine if `line` is large, and otherwise on the job's `own`.
    pub fn route<T>(
        &self,
        own: &mut Engine,
        line: GameLine,
        work: impl FnOnce(&mut Engine, GameLine) -> T,
    ) -> T {
        if (self.is_large)(&line) {
            let _all = self.cores.write();
            work(&mut self.engine.lock(), line)
        } else {
            let _some = self.cores.read();
            work(own, line)
        }
    }
}
