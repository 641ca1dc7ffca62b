//! A session: the game, its moves so far, the options, the books and the search.
//!
//! Without the feature `files` it knows only bytes and has no tablebases, and then builds for WebAssembly.

pub mod bench;
pub mod book;
mod built_in;
#[cfg(feature = "files")]
mod files;
mod jobs;
mod knowledge;
mod level;
mod open_book;
pub mod openings;
mod options;
mod session;
mod shard;
mod tablebases;

#[cfg(feature = "files")]
pub use files::{LoadError, Weights, find_game};
pub use jobs::Jobs;
pub use knowledge::Knowledge;
pub use options::{Options, parse_seconds};
use qiju_core::variant::RulesError;
pub use session::{Choice, Engine, fresh_seed};
pub use shard::Shard;
pub use tablebases::TableSource;

/// With so few empty squares Othello is solved in some hundredths of a second, and needs neither clock nor book.
const SOLVED_EMPTIES: u32 = 20;

/// Why a request was refused. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[cfg(feature = "files")]
    #[error(transparent)]
    GameFile(#[from] LoadError),
    #[error("{0}")]
    UnknownGame(String),
    #[error("{0}")]
    BadOption(String),
    #[error("{path}: {cause}")]
    BadFile { path: String, cause: String },
}
