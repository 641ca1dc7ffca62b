//! Files that qiju writes and reads back: one checked container, written whole or not at all.

mod atomic;
mod container;

pub use atomic::{Output, write_whole};
pub use container::{Format, StoreError, stable_hash};
