//! SGF: Othello's `GM[2]`, and for every other game its id in `GM` and its own notation.

mod reading;
mod syntax;
mod writing;

pub use reading::read;
pub use writing::write;

/// The start of a game that is not plain Othello or has blocked squares, as a position.
const POSITION: &str = "QP";
/// The hash of the rules, in any game but the built-in Othello ones.
const RULES: &str = "QH";
/// The margin of a game that was not played out.
const MARGIN: &str = "QM";
/// The seconds that a move took.
const SECONDS: &str = "QT";
