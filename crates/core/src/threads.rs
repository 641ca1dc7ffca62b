//! The threads that search.

use std::io;

/// A helper nests its own line of play inside another thread's.
pub const STACK_BYTES: usize = 16 << 20;

pub fn pool(threads: usize) -> io::Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(io::Error::other)
}
