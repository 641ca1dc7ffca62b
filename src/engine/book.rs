//! Playing from an opening book, and teaching it.

use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Engine, Error, Variant};
use crate::game::{Move, Position, Rules, Score, UNIT};
use crate::search::{Goal, Limits, Stop};

/// Moves this near the best are played as often as it is, so that games differ.
const NEARLY_EQUAL: Score = UNIT / 2;
/// With so few empty squares the solver knows better than any book.
const SOLVED_EMPTIES: u32 = 20;
const NO_BOOKS: &str = "only the Othello games have opening books";

/// Evaluates `$body` with `$game` bound to an Othello game of either width, or else `$otherwise`.
macro_rules! with_othello {
    ($variant:expr, $game:ident => $body:expr, $otherwise:expr) => {
        match $variant {
            Variant::Othello($game) => $body,
            Variant::WideOthello($game) => $body,
            Variant::Folk(_) => $otherwise,
        }
    };
}

impl Variant {
    /// Plays from the book in that file instead of the built-in one.
    pub fn use_book(&mut self, path: &Path) -> Result<(), Error> {
        let refusal = Err(Error::in_file(path, NO_BOOKS));
        with_othello!(self, game => game.load_book(path).map_err(|cause| Error::in_file(path, cause)), refusal)
    }

    pub fn save_book(&self, path: &Path) -> Result<(), Error> {
        let refusal = Err(Error::in_file(path, NO_BOOKS));
        with_othello!(self, game => game.save_book(path).map_err(|cause| Error::in_file(path, cause)), refusal)
    }

    fn book_scores(&self, position: &Position) -> Vec<(Move, Score)> {
        with_othello!(self, game => {
            let state = game.state(position);
            let scores = game.book_scores(state.board).into_iter();
            scores.map(|(action, score)| (game.describe(&state, action), score)).collect()
        }, Vec::new())
    }

    pub(super) fn book_move(&self, position: &Position, random: &mut impl Rng) -> Option<(Move, Score)> {
        let mut scores = self.book_scores(position);
        let best = scores.iter().map(|&(_, score)| score).max()?;
        scores.retain(|&(_, score)| score >= best - NEARLY_EQUAL);
        scores.choose(random).copied()
    }

    fn add_to_book(&self, position: &Position, depth: u32, scores: &[(Move, Score)]) {
        let score_of =
            |wanted| scores.iter().find(|&&(scored, _)| scored == wanted).map_or(0, |&(_, score)| score);
        with_othello!(self, game => {
            let state = game.state(position);
            game.add_to_book(state.board, depth as u8, |action| score_of(game.describe(&state, action)));
        }, ());
    }
}

impl Engine {
    /// Scores every move of the game's positions and enters them in the book, from the last to the
    /// first, so that what went wrong late counts against the moves that led there.
    pub fn learn(&mut self, limits: Limits, stop: Stop, progress: &mut dyn FnMut(usize)) {
        let game = self.line().clone();
        for ply in (0..=game.moves().len()).rev() {
            self.line_mut().truncate(ply);
            if self.line().empties().is_none_or(|empties| empties <= SOLVED_EMPTIES) {
                continue;
            }
            progress(ply);
            let (mut scores, mut depth) =
                (game.variant().book_scores(self.line().position()), limits.depth.unwrap_or(0));
            if scores.is_empty() {
                let report = self.search(Goal::Best, limits, usize::MAX, stop, &mut |_| {});
                (scores, depth) = (report.first_moves().collect(), report.depth);
            }
            if stop() {
                break;
            }
            game.variant().add_to_book(self.line().position(), depth, &scores);
        }
        *self.line_mut() = game;
    }
}
