//! What the engine knows of a game beyond its rules: an evaluator and an opening book.

use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use qiju_core::game::{Position, Score};
use qiju_core::variant::{EvaluatedGame, Variant, WeightsSource};

use crate::book::{Book, Keys};
use crate::built_in::built_in_files;
use crate::open_book::OpenBook;

/// Something for each game, by the hash of its rules.
pub struct PerGame<T>(DashMap<u64, Arc<OnceLock<Arc<T>>>>);

impl<T> Default for PerGame<T> {
    fn default() -> Self {
        Self(DashMap::new())
    }
}

impl<T> PerGame<T> {
    /// Only those who want the same game wait while it is made.
    pub fn get_or_make(&self, variant: &Variant, make: impl FnOnce() -> T) -> Arc<T> {
        let hash = variant.spec().rules_hash;
        let known = self.0.get(&hash).map(|cell| cell.clone());
        let cell = known.unwrap_or_else(|| self.0.entry(hash).or_default().clone());
        cell.get_or_init(|| Arc::new(make())).clone()
    }

    pub fn set(&self, variant: &Variant, value: T) {
        self.0.insert(variant.spec().rules_hash, Arc::new(Arc::new(value).into()));
    }
}

/// Each game's are unpacked when they are first wanted. Clones share them.
#[derive(Clone, Default)]
pub struct Knowledge {
    /// Rules of thumb take the place of the built-in weights.
    pub(crate) is_untrained: bool,
    pub(crate) games: Arc<PerGame<EvaluatedGame>>,
    pub(crate) books: Arc<PerGame<OpenBook>>,
}

fn evaluated_among(variant: &Variant, files: &[&[u8]]) -> EvaluatedGame {
    EvaluatedGame::new(variant, WeightsSource::Among(files)).expect("rules of thumb are always there")
}

impl Knowledge {
    /// Takes the weights and the book for `variant` from among these whole files, as if they were built in.
    pub fn supply(&self, variant: &Variant, files: &[&[u8]]) {
        self.games.set(variant, evaluated_among(variant, files));
        self.books.set(variant, OpenBook::new(Book::among(Keys::new(variant), files), None));
    }

    /// The score for the side to move, with no search.
    pub fn static_eval(&self, variant: &Variant, position: &Position) -> Score {
        self.evaluated(variant).static_eval(position)
    }

    pub fn evaluated(&self, variant: &Variant) -> Arc<EvaluatedGame> {
        self.games.get_or_make(variant, || {
            let files = if self.is_untrained { Vec::new() } else { built_in_files() };
            evaluated_among(variant, &files)
        })
    }

    pub(crate) fn book(&self, variant: &Variant) -> Arc<OpenBook> {
        self.books.get_or_make(variant, || OpenBook::new(Book::built_in(Keys::new(variant)), None))
    }
}

#[cfg(all(test, feature = "built-in"))]
mod tests {
    use qiju_core::variant::built_in_game;

    use super::*;

    #[test]
    fn weights_and_books_can_come_as_bytes() {
        let (game, given) =
            (built_in_game("othello").unwrap(), Knowledge { is_untrained: true, ..Default::default() });
        let files = built_in_files();
        assert!(!given.evaluated(&game).has_network());
        given.supply(&game, &files);
        assert!(given.evaluated(&game).has_network() && !given.book(&game).book.read().is_empty());
    }
}
