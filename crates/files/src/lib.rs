//! What qiju needs of the operating system: files that are written whole or not at all, locks, and the
//! amount of memory.

mod atomic;
mod container;
mod drafts;
mod lock;
pub mod memory;
mod output;
mod shared_file;

pub use atomic::{writable_target, write_whole, write_whole_from};
pub use container::OnDisk;
pub use drafts::clear_all as clear_drafts;
pub use lock::Lock;
pub use output::{Existing, Output};
pub use shared_file::{SharedFile, Stored};
