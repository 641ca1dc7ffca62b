//! Opening books: the scores of the moves of some positions, each stored once for all its mirror images.
//! A [`Book`] is packed for looking up; a [`Graph`] is linked for changing.

mod canonical;
pub mod edax;
mod graph;
mod growth;
mod key;
mod key_list;
mod packed;
#[cfg(test)]
mod tests;
pub mod text;
mod version_1;

pub use graph::Graph;
pub use growth::{Plan, Target, grow};
pub use key::{Game, Keys};
pub use packed::{BOOK, Book};

use crate::game::{Family, Move, Position, Score, Spec, UNIT};

/// About as many as fill the largest stored file.
const MAX_POSITIONS: usize = 20_000_000;

/// What a book says of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub position: Position,
    /// Of the searches that scored the moves.
    pub depth: u8,
    /// The best of the legal moves, and any of the others. A book gives the best first.
    pub moves: Vec<(Move, Score)>,
}

/// Why another kind of file cannot be read as a book.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Invalid(String),
    #[error("more than the limit of {MAX_POSITIONS} positions")]
    TooMany,
}

/// The size of a slight mistake: a disc, or a fraction of a man.
fn slip(spec: &Spec) -> Score {
    match spec.family {
        Family::Othello => UNIT,
        Family::Folk => UNIT / 8,
    }
}
