//! The threads of an engine's batches, each with a search of its own.

use parking_lot::Mutex;
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Jobs, Knowledge, Options};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::Error;

/// They are made for the first batch, and kept for the next.
#[derive(Default)]
pub struct Crew {
    pool: Option<ThreadPool>,
    engines: Vec<Mutex<Engine>>,
}

impl Crew {
    /// Does `work` for each number below `count`, on up to that many `threads`.
    pub fn map<T: Send>(
        &mut self,
        threads: usize,
        count: usize,
        work: impl Fn(usize) -> T + Sync + Send,
    ) -> Result<Vec<T>, Error> {
        spread(&mut self.pool, threads.min(count), count, work)
    }

    /// The same with an engine for each thread. They share the threads and the hash of `options`.
    pub fn search<T: Send>(
        &mut self,
        options: Options,
        knowledge: &Knowledge,
        line: &GameLine,
        count: usize,
        work: impl Fn(&mut Engine, usize) -> T + Sync + Send,
    ) -> Result<Vec<T>, Error> {
        let jobs = Jobs::sharing(options, options.threads.min(count).max(1));
        if self.engines.len() != jobs.count {
            self.engines = jobs.engines(line).map_err(Error::of)?.into_iter().map(Mutex::new).collect();
        }
        for engine in &mut self.engines {
            let engine = engine.get_mut();
            engine.follow(line.clone());
            engine.set_options(jobs.each).map_err(Error::of)?;
            engine.set_knowledge(knowledge.clone());
        }
        spread(&mut self.pool, jobs.count, count, |index| {
            let own = &self.engines[rayon::current_thread_index().unwrap_or(0) % jobs.count];
            work(&mut own.lock(), index)
        })
    }
}

fn spread<T: Send>(
    pool: &mut Option<ThreadPool>,
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> T + Sync + Send,
) -> Result<Vec<T>, Error> {
    if threads <= 1 {
        return Ok((0..count).map(work).collect());
    }
    let kept = pool.take().filter(|pool| pool.current_num_threads() == threads);
    let pool = pool.insert(kept.map_or_else(|| qiju_core::threads::pool(threads), Ok).map_err(Error::of)?);
    Ok(pool.install(|| (0..count).into_par_iter().map(work).collect()))
}
