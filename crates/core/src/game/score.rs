//! Values of positions, always for the side to move. Every score fits an `i16`.

pub type Score = i32;

/// The score of one disc in Othello, and of about one man in a folk game.
pub const UNIT: Score = 128;

/// A game won now. A win in `n` plies scores `WIN - n`, so that the winner hurries.
pub const WIN: Score = 30_000;

pub const INFINITE: Score = 31_000;

/// Scores beyond this are wins or losses at a known distance. Evaluations stay inside it.
pub const DECISIVE: Score = 20_000;

/// A win at an unknown distance: above every evaluation, and below every score that tells a distance.
pub const WON: Score = DECISIVE - 1;

/// The plies to the end of the game, if `score` is a win or a loss.
pub fn plies_to_end(score: Score) -> Option<u32> {
    (score.abs() > DECISIVE).then(|| (WIN - score.abs()) as u32)
}

/// What a move is worth if it leads to a position with that score.
pub fn before_move(score: Score) -> Score {
    if score.abs() > DECISIVE { score.signum() - score } else { -score }
}
