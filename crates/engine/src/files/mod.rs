//! What a session does with files: games, weights, books and tablebases.

mod advice;
mod digests;
mod game_file;
pub mod tables;

use std::path::{Path, PathBuf};

pub use game_file::{LoadError, find_game};
use qiju_core::container::{Format, StoreError, Trained};
use qiju_core::game::{Position, Rules};
use qiju_core::search::{Request, Searcher};
use qiju_core::variant::{EvaluatedGame, Variant, WeightsSource};
use qiju_files::OnDisk;

use crate::book::{Book, Graph, Keys, Plan, grow};
use crate::built_in::built_in_files;
use crate::open_book::OpenBook;
use crate::{Engine, Error, Knowledge};

impl Error {
    fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self::BadFile { path: path.display().to_string(), cause: cause.to_string() }
    }
}

/// Where the evaluation's weights come from.
#[derive(Clone, Debug, Default)]
pub enum Weights {
    #[default]
    BuiltIn,
    /// Nowhere: rules of thumb take their place.
    None,
    File(PathBuf),
}

impl Weights {
    pub fn evaluator<R: Rules, E: Trained<R>>(&self, rules: &R) -> Result<E, Error> {
        match self {
            Self::BuiltIn => Ok(E::among(rules, built_in_files())),
            Self::None => Ok(E::untrained(rules)),
            Self::File(path) => {
                read(E::FORMAT, path, rules.spec().rules_hash, |payload| E::decode(rules, payload))
            }
        }
    }
}

fn read<T>(
    format: Format,
    path: &Path,
    rules_hash: u64,
    decode: impl FnOnce(&[u8]) -> Result<T, StoreError>,
) -> Result<T, Error> {
    format
        .read(path, rules_hash)
        .and_then(|payload| decode(&payload))
        .map_err(|cause| Error::in_file(path, cause))
}

impl Knowledge {
    /// Files serve `variant` alone, whenever that is played; [`Weights::None`] holds for every game.
    pub fn new(variant: &Variant, weights: Weights, book_file: Option<&Path>) -> Result<Self, Error> {
        let knowledge = Self { is_untrained: matches!(weights, Weights::None), ..Self::default() };
        if let Some(path) = book_file {
            let book = Book::load(&Keys::new(variant), path).map_err(|cause| Error::in_file(path, cause))?;
            knowledge.books.set(variant, OpenBook::new(book, Some(path.to_owned())));
        }
        if let Weights::File(path) = weights {
            let decode = |payload: &[u8]| EvaluatedGame::new(variant, WeightsSource::Payload(payload));
            let format = EvaluatedGame::weights_format(variant);
            knowledge.games.set(variant, read(format, &path, variant.spec().rules_hash, decode)?);
        }
        Ok(knowledge)
    }

    /// Grows a book with this evaluation, on the threads of the present pool.
    pub fn grow_book(
        &self,
        variant: &Variant,
        plan: &Plan,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Book, Error> {
        let game = self.evaluated(variant);
        let search = |searcher: &mut Searcher, position: &Position, request: Request| {
            game.search(searcher, position, request, &mut |_| {}).score()
        };
        grow(&Keys::new(variant), &search, plan, progress).map_err(|cause| Error::in_file(&plan.path, cause))
    }
}

impl Engine {
    /// Merges the present game's book into its file, if it came from one.
    pub fn save_book(&self) -> Result<(), Error> {
        let open = self.book();
        let Some(path) = &open.file else { return Ok(()) };
        let (mut book, mut graph) = (open.book.write(), Graph::new(Keys::new(self.line().variant())));
        let merged = graph.take_in(&book).and_then(|()| graph.merge_into(path));
        *book = merged.map_err(|cause| Error::in_file(path, cause))?;
        Ok(())
    }
}
