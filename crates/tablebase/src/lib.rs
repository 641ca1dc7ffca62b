//! Tablebases for folk games: the value of every position, found by retrograde analysis and kept in files.
//!
//! A game falls into [`Slice`]s, within which no man comes or goes. A slice's table has one of two [`Metric`]s:
//! DTM, the plies to the end, or WDL, the result alone. `docs/tables.md` gives the method and the file format.
//!
//! | type | job |
//! |---|---|
//! | [`Tables`] | finds a game's tables and probes them |
//! | [`Plan`] | lists the slices that a build must solve, and hands each to a `Builder` |
//! | [`Verifier`] | checks stored values against the rules |
//! | [`DtmPlay`], [`WdlPlay`] | choose moves from the one metric or the other |
//! | [`Digest`] | keeps the values that real games need, where the tables are too large to keep |
//! | [`proof`] | proves one position's value, resting on the tables |

mod as_played;
mod bits;
mod build;
mod cache;
mod circle;
mod classes;
mod counts;
mod digest;
mod dtm_play;
mod estimate;
mod exits;
mod file;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod index;
mod layer;
mod listing;
mod plan;
pub mod proof;
mod recipe;
mod retrograde;
mod sampling;
mod slice;
mod spot_check;
mod stacks;
mod steps;
mod subsets;
mod sweep;
mod tables;
mod tally;
mod uncrossing;
mod unit;
mod unmoves;
mod value;
mod verify;
mod wdl_play;

use std::path::{Path, PathBuf};

pub use build::{Event, Job, Keep};
pub use counts::Counts;
pub use digest::Digest;
pub use dtm_play::DtmPlay;
pub use estimate::Step;
pub use plan::{Plan, Room, Scope};
use qiju_core::container::StoreError;
pub use recipe::{Method, Metric, Recipe};
pub use sampling::Sampler;
pub use slice::Slice;
pub use tables::Tables;
pub use unit::Unit;
pub use verify::Verifier;
pub use wdl_play::WdlPlay;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: StoreError },
    #[error("the table {0} is missing")]
    Missing(Slice),
    #[error("the table {0} has results alone, and its distances are needed")]
    NoDtm(Slice),
    #[error("results alone are made by sweeps, which cannot solve {0} of this game")]
    NoSweep(Slice),
    #[error("{}: {cause}", path.display())]
    Wrong { path: PathBuf, cause: String },
    /// One of the above, as told to every thread that ran into it.
    #[error("{0}")]
    Unreadable(String),
    #[error("too large for tables: {0}")]
    TooLarge(String),
    #[error("cannot have the memory or the threads: {0}")]
    Resources(std::io::Error),
    #[error(transparent)]
    Proof(proof::ProofError),
    #[error("stopped")]
    Stopped,
}

impl TableError {
    fn in_file(path: &Path, cause: impl Into<StoreError>) -> Self {
        Self::File { path: path.to_owned(), cause: cause.into() }
    }

    #[cold]
    fn too_long(slice: Slice) -> Self {
        Self::TooLarge(format!("a win in {slice} takes over {} plies", value::MAX_PLIES))
    }
}

#[cfg(test)]
mod tests;
