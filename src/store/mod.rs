//! Files that qiju writes and reads back: one checked container, written whole or not at all.

mod atomic;
mod container;
mod drafts;
mod lock;
mod output;
mod payload;
mod shared_file;
mod toml_error;
mod trained;

pub use atomic::{writable_target, write_whole, write_whole_from};
pub use container::{Format, StoreError, stable_hash};
pub use drafts::clear_all as clear_drafts;
pub use lock::Lock;
pub use output::{Existing, Output};
pub use payload::Payload;
pub use shared_file::{SharedFile, Stored};
pub use toml_error::explain_toml_error;
pub use trained::Trained;
