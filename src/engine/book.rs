//! Playing from an opening book, and teaching it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use rand::Rng;

use super::{Engine, Error, GameLine, Knowledge, Variant};
use crate::book::{Book, Entry, Game, Graph, Keys, Plan, grow};
use crate::game::{Move, Permutation, Position, Score, Spec};
use crate::notation::looks_like_moves;
use crate::search::{Goal, Limits, Request, Searcher, Stop};
use crate::store::StoreError;

/// With so few empty squares the solver knows better than any book.
const SOLVED_EMPTIES: u32 = 20;

impl Game for Variant {
    fn spec(&self) -> &Spec {
        self.spec()
    }

    fn successors(&self, position: &Position) -> Vec<(Move, Position)> {
        self.successors(position)
    }

    fn symmetries(&self) -> &[Permutation] {
        self.symmetries()
    }

    fn read_position(self: Arc<Self>, text: &str) -> Result<Position, String> {
        let after_moves = |error| {
            let mut line = GameLine::new(self.clone());
            match line.play_named(text) {
                Ok(()) => Ok(*line.position()),
                Err(own) => Err(if looks_like_moves(text) { own } else { error }.to_string()),
            }
        };
        self.parse_position(text).or_else(after_moves)
    }
}

impl Variant {
    pub fn book_keys(&self) -> Keys {
        Keys::new(Arc::new(self.clone()))
    }
}

pub struct OpenBook {
    book: RwLock<Book>,
    /// Where it came from, if not from the binary.
    file: Option<PathBuf>,
}

impl OpenBook {
    /// A book knows nothing of how a game came to a position, so the search takes over once one repeats.
    pub fn choose(&self, line: &GameLine, random: &mut impl Rng) -> Option<(Move, Score)> {
        self.book.read().choose(line.position(), random).filter(|_| line.seen_twice().is_empty())
    }
}

/// The book of each game by the hash of its rules, opened when it is first wanted. Clones share them.
#[derive(Clone, Default)]
pub struct Books(Arc<Mutex<HashMap<u64, Arc<OpenBook>>>>);

impl Books {
    /// With that file in place of one game's built-in book.
    pub fn with_file(variant: &Variant, path: &Path) -> Result<Self, Error> {
        let book = Book::load(&variant.book_keys(), path).map_err(|cause| Error::in_file(path, cause))?;
        let open = Arc::new(OpenBook { book: book.into(), file: Some(path.to_owned()) });
        Ok(Self(Arc::new(Mutex::new([(variant.spec().rules_hash, open)].into()))))
    }

    pub fn of(&self, variant: &Variant) -> Arc<OpenBook> {
        let open = || Arc::new(OpenBook { book: Book::built_in(variant.book_keys()).into(), file: None });
        self.0.lock().entry(variant.spec().rules_hash).or_insert_with(open).clone()
    }
}

impl Knowledge {
    /// Grows a book with this evaluation, on the threads of the present pool.
    pub fn grow_book(
        &self,
        variant: &Variant,
        plan: &Plan,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Book, Error> {
        let player = self.player(variant);
        let search = |searcher: &mut Searcher, position: &Position, request: Request| {
            player.search(searcher, position, request, &mut |_| {}).score()
        };
        grow(&variant.book_keys(), &search, plan, progress).map_err(|cause| Error::in_file(&plan.path, cause))
    }
}

impl Engine {
    /// The moves that the book has scored in the present position, best first.
    pub fn book_moves(&self) -> Vec<(Move, Score)> {
        self.book().book.read().entry(self.line().position()).map_or_else(Vec::new, |entry| entry.moves)
    }

    /// Merges the present game's book into its file, if it came from one.
    pub fn save_book(&self) -> Result<(), Error> {
        let open = self.book();
        let Some(path) = &open.file else { return Ok(()) };
        let (mut book, mut graph) = (open.book.write(), Graph::new(self.line().variant().book_keys()));
        let merged = graph.take_in(&book).and_then(|()| graph.merge_into(path));
        *book = merged.map_err(|cause| Error::in_file(path, cause))?;
        Ok(())
    }

    /// Scores every move of the game's positions and enters them in the book, where what went wrong late
    /// counts against the moves that led there.
    pub fn learn(&mut self, limits: Limits, stop: Stop, progress: &mut dyn FnMut(usize)) {
        let (game, mut entries) = (self.line().clone(), Vec::new());
        for ply in (0..=game.moves().len()).rev() {
            self.line_mut().truncate(ply);
            let is_solved = self.line().empties().is_some_and(|empties| empties <= SOLVED_EMPTIES);
            if is_solved || self.book_moves().len() >= self.line().legal_moves().len() {
                continue;
            }
            progress(ply);
            let report = self.search(Goal::Best, limits, usize::MAX, stop, &mut |_| {});
            if stop() {
                break;
            }
            let (position, depth) = (*self.line().position(), report.depth.try_into().unwrap_or(u8::MAX));
            entries.push(Entry { position, depth, moves: report.first_moves().collect() });
        }
        *self.line_mut() = game;
        if let Err(error) = self.add_to_book(&entries) {
            log::error!("the book learns nothing: {error}");
        }
    }

    fn add_to_book(&self, entries: &[Entry]) -> Result<(), StoreError> {
        // Linking a large book takes a noticeable time.
        if entries.is_empty() {
            return Ok(());
        }
        let (open, mut graph) = (self.book(), Graph::new(self.line().variant().book_keys()));
        let mut book = open.book.write();
        graph.take_in(&book)?;
        entries.iter().for_each(|entry| graph.enter(entry).expect("the search returns legal moves"));
        *book = graph.into_book();
        Ok(())
    }
}
