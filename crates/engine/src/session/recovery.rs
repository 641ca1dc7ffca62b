//! Going on after a panic in a search.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Engine;

#[derive(Debug, thiserror::Error)]
#[error("internal error: {0}")]
pub struct Panicked(String);

impl Engine {
    /// Turns a panic in `work` into an error. An engine whose search it broke off clears that search
    /// before the next; its line is the caller's to put back.
    pub fn contain_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            Panicked(message.or(payload.downcast_ref().copied()).unwrap_or("a panic").to_owned())
        })
    }
}
