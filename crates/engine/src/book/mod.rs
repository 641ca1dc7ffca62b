//! Opening books: the scores of the moves of some positions, each stored once for all its mirror images.
//! A [`Book`] is packed for looking up; a [`Graph`] is linked for changing.

mod canonical;
pub mod edax;
#[cfg(feature = "files")]
mod files;
mod graph;
#[cfg(feature = "files")]
mod growth;
mod key;
mod key_list;
mod odds;
mod packed;
#[cfg(feature = "files")]
mod scorer;
mod stored;
#[cfg(test)]
mod tests;
pub mod text;
#[cfg(feature = "files")]
mod version_1;

pub use graph::Graph;
#[cfg(feature = "files")]
pub use growth::{Plan, Target, grow};
pub use key::Keys;
pub use odds::Span;
pub use packed::Book;
use qiju_core::game::{Family, Move, Position, Score, Spec, UNIT};
pub use stored::BOOK;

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

/// Whether the best move of a position searched to `depth` says at least as much as the search that scored it for
/// its parent.
fn can_correct(depth: u8, parents_depth: u8) -> bool {
    depth.saturating_add(1) >= parents_depth
}
