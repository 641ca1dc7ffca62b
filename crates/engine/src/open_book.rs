//! Playing from an opening book, and teaching it.

use std::path::PathBuf;

use parking_lot::RwLock;
use qiju_core::container::StoreError;
use qiju_core::game::{Move, Score};
use qiju_core::search::{Goal, Limits, Stop};
use qiju_core::variant::GameLine;
use rand::Rng;

use crate::Engine;
use crate::book::{Book, Entry, Graph, Keys};

/// With so few empty squares the solver knows better than any book.
const SOLVED_EMPTIES: u32 = 20;

pub struct OpenBook {
    pub book: RwLock<Book>,
    /// Where it came from, if that was a file.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub file: Option<PathBuf>,
}

impl OpenBook {
    pub fn new(book: Book, file: Option<PathBuf>) -> Self {
        Self { book: book.into(), file }
    }

    /// A book knows nothing of how a game came to a position, so the search takes over once one repeats.
    pub fn choose(&self, line: &GameLine, random: &mut impl Rng) -> Option<(Move, Score)> {
        self.book.read().choose(line.position(), random).filter(|_| line.seen_twice().is_empty())
    }
}

impl Engine {
    /// The moves that the book has scored in the present position, best first.
    pub fn book_moves(&self) -> Vec<(Move, Score)> {
        self.book().book.read().entry(self.line().position()).map_or_else(Vec::new, |entry| entry.moves)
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
        let (open, mut graph) = (self.book(), Graph::new(Keys::new(self.line().variant())));
        let mut book = open.book.write();
        graph.take_in(&book)?;
        entries.iter().for_each(|entry| graph.enter(entry).expect("the search returns legal moves"));
        *book = graph.into_book();
        Ok(())
    }
}
