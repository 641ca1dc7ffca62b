//! What the engine knows of a game beyond its rules: an evaluator and an opening book.

use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use qiju_core::container::StoreError;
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
    fn get_or_make(&self, variant: &Variant, make: impl FnOnce() -> T) -> Arc<T> {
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

impl Knowledge {
    /// Takes the bytes of a file of weights in place of the built-in ones for `variant`.
    pub fn add_weights(&self, variant: &Variant, file: &[u8]) -> Result<(), StoreError> {
        let payload = EvaluatedGame::weights_format(variant).unpack(variant.spec().rules_hash, file)?;
        self.games.set(variant, EvaluatedGame::new(variant, WeightsSource::Payload(&payload))?);
        Ok(())
    }

    /// The same for a book.
    pub fn add_book(&self, variant: &Variant, file: &[u8]) -> Result<(), StoreError> {
        self.books.set(variant, OpenBook::new(Book::from_bytes(&Keys::new(variant), file)?, None));
        Ok(())
    }

    /// The score for the side to move, with no search.
    pub fn static_eval(&self, variant: &Variant, position: &Position) -> Score {
        self.evaluated(variant).static_eval(position)
    }

    pub fn evaluated(&self, variant: &Variant) -> Arc<EvaluatedGame> {
        self.games.get_or_make(variant, || {
            let files = if self.is_untrained { Vec::new() } else { built_in_files() };
            EvaluatedGame::new(variant, WeightsSource::Among(&files))
                .expect("rules of thumb are always there")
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
        assert_eq!(files.iter().filter(|file| given.add_weights(&game, file).is_ok()).count(), 1);
        assert_eq!(files.iter().filter(|file| given.add_book(&game, file).is_ok()).count(), 1);
        assert!(given.evaluated(&game).has_network() && !given.book(&game).book.read().is_empty());
    }
}
