//! The engines that jobs run on. One has all the threads and the hash; while it is busy, others get small ones.

use std::time::Duration;

use parking_lot::Mutex;
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Options};

use crate::games::Game;
use crate::refusal::Answer;

/// A page that moves on stops one search and starts the next. That one waits this long for the first's engine.
const HANDOVER: Duration = Duration::from_millis(40);
const SMALL_HASH_MIB: usize = 16;
const SMALL_ONES_KEPT: usize = 8;

pub struct Engines {
    pub options: Options,
    large: Mutex<Option<Engine>>,
    small: Mutex<Vec<Engine>>,
}

impl Engines {
    pub fn new(options: Options) -> Self {
        Self { options, large: Mutex::default(), small: Mutex::default() }
    }

    /// Does `work` with an engine that has `line`, at that `level`.
    pub fn with<T>(
        &self,
        game: &Game,
        line: &GameLine,
        level: u8,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Answer<T> {
        let run = |kept: Option<Engine>, options| -> Answer<_> {
            let mut engine = kept.map_or_else(|| Engine::new(line.clone(), options), Ok)?;
            engine.set_knowledge(game.knowledge.clone());
            engine.set_option("level", &level.to_string())?;
            engine.follow(line.clone());
            Ok((work(&mut engine), engine))
        };
        if let Some(mut large) = self.large.try_lock_for(HANDOVER) {
            let (done, engine) = run(large.take(), self.options)?;
            *large = Some(engine);
            return Ok(done);
        }
        let kept = self.small.lock().pop();
        let (done, engine) = run(kept, Options { threads: 1, hash_mib: SMALL_HASH_MIB, ..self.options })?;
        let mut small = self.small.lock();
        if small.len() < SMALL_ONES_KEPT {
            small.push(engine);
        }
        Ok(done)
    }
}
