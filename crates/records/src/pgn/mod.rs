//! PGN, as PlayOK, Edax and Sanmill write it. The first number of a result is the first mover's.

mod reading;
mod syntax;
mod writing;

use qiju_core::game::Spec;
pub use reading::read;
pub use writing::write;

use super::{Cause, mill};

/// The hash of a folk game's rules.
const RULES: &str = "RulesHash";
/// The id of a mill game that Sanmill does not play, which it might take for one of its own in `Variant`.
const OWN_GAME: &str = "QijuGame";
/// Commands in a comment: a move's score for the first mover, and the time that it took.
const SCORE: &str = "[%eval ";
const TIME: &str = "[%emt ";

const TERMINATIONS: [(Cause, &str); 3] = [
    (Cause::Resignation, "resignation"),
    (Cause::Time, "time forfeit"),
    (Cause::Forfeit, "rules infraction"),
];

/// What the tags call Black and White.
fn colours(spec: &Spec) -> [&'static str; 2] {
    if mill::is_mill(spec) { ["White", "Black"] } else { ["Black", "White"] }
}
