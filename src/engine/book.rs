//! Playing from an opening book.

use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Error, Variant};
use crate::game::{Move, Position, Rules, Score, UNIT};
use crate::othello::{Bits, Othello};

/// Moves this near the best are played as often as it is, so that games differ.
const NEARLY_EQUAL: Score = UNIT / 2;

fn choose<B: Bits>(game: &Othello<B>, position: &Position, random: &mut impl Rng) -> Option<Move> {
    let state = game.state(position);
    let mut scores = game.book_scores(state.board);
    let best = scores.iter().map(|&(_, score)| score).max()?;
    scores.retain(|&(_, score)| score >= best - NEARLY_EQUAL);
    scores.choose(random).map(|&(action, _)| game.describe(&state, action))
}

impl Variant {
    /// Plays from the book in that file instead of the built-in one.
    pub fn use_book(&mut self, path: &Path) -> Result<(), Error> {
        match self {
            Variant::Othello(game) => game.load_book(path).map_err(|cause| Error::in_file(path, cause)),
            Variant::WideOthello(game) => game.load_book(path).map_err(|cause| Error::in_file(path, cause)),
            Variant::Folk(_) => Err(Error::in_file(path, "only the Othello games have opening books")),
        }
    }

    pub(super) fn book_move(&self, position: &Position, random: &mut impl Rng) -> Option<Move> {
        match self {
            Variant::Othello(game) => choose(game, position, random),
            Variant::WideOthello(game) => choose(game, position, random),
            Variant::Folk(_) => None,
        }
    }
}
