//! The items of a batch that are worked on alone.

use parking_lot::{Mutex, RwLock};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;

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
