//! A session: the game, its moves so far, the options and the search.

mod adviser;
mod book;
mod catalog;
mod clicks;
mod game_line;
mod knowledge;
mod level;
mod objection;
mod openings;
mod options;
mod session;
mod shard;
mod solutions;
mod tables;
mod variant;
mod verdict;

pub use adviser::Adviser;
pub use catalog::{all_games, built_in_game, find_game, is_built_in, othello_of_size, users_game};
pub use clicks::Clicks;
pub use game_line::GameLine;
pub use knowledge::{Knowledge, Weights};
pub use objection::Objection;
pub use openings::Opening;
pub use options::{Options, parse_seconds};
pub use session::Engine;
pub use shard::Shard;
pub use solutions::solution;
pub use tables::TableSource;
pub use variant::Variant;
pub use verdict::write_proof;

use crate::notation::ParseError;

/// Why a request was refused. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    GameFile(#[from] crate::game_file::LoadError),
    #[error(transparent)]
    ImpossiblePosition(#[from] crate::game::ImpossiblePosition),
    #[error("illegal move: {0}")]
    IllegalMove(String),
    #[error("{0}")]
    UnknownGame(String),
    #[error("{0}")]
    BadOption(String),
    #[error("{path}: {cause}")]
    BadFile { path: String, cause: String },
}

impl Error {
    fn in_file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::BadFile { path: path.display().to_string(), cause: cause.to_string() }
    }
}
