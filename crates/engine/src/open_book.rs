//! Playing from an opening book, and teaching it.

use std::path::PathBuf;

use parking_lot::RwLock;
use qiju_core::container::StoreError;
use qiju_core::game::{DECISIVE, Move, Score};
use qiju_core::search::{Certainty, Goal, Limits, Stop};

use crate::book::{Book, Entry, Graph, Keys};
use crate::{Engine, SOLVED_EMPTIES};

/// One such part of a move's time or nodes goes on finding out how far a search would see.
const TRIAL_PARTS: u32 = 16;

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
}

impl Engine {
    /// The book's move, unless a search within `limits` would see further than its score does.
    pub(crate) fn book_choice(&mut self, limits: Limits, stop: Stop) -> Option<(Move, Score)> {
        // A book knows nothing of how a game came to a position, so the search takes over once one repeats.
        if !self.line().seen_twice().is_empty() {
            return None;
        }
        let (open, position) = (self.book(), *self.line().position());
        let (chosen, score) = open.book.read().choose(&position, self.random())?;
        let reach = open.book.read().reach(&position, chosen).filter(|_| score.abs() <= DECISIVE);
        let is_outdone = reach.is_some_and(|reach| self.would_see_beyond(reach, limits, stop));
        (!is_outdone).then_some((chosen, score))
    }

    /// Tries a small part of the search, and expects the rest to add as many plies as that part's last did.
    fn would_see_beyond(&mut self, reach: u32, limits: Limits, stop: Stop) -> bool {
        let (time, nodes) = (limits.soft_time.or(limits.time), limits.nodes);
        match limits.depth {
            Some(depth) if depth <= reach => return false,
            depth if time.is_none() && nodes.is_none() => return depth.is_some(),
            _ => {}
        }
        let part = Limits {
            time: time.map(|time| time / TRIAL_PARTS),
            nodes: nodes.map(|nodes| nodes / u64::from(TRIAL_PARTS)),
            soft_time: None,
            ..limits
        };
        let mut passes = Vec::new();
        let trial = self.search(Goal::Best, part, 1, stop, &mut |pass| passes.push(pass.nodes));
        let late_passes =
            passes.iter().filter(|&&nodes| nodes * u64::from(TRIAL_PARTS) > trial.nodes).count();
        trial.certainty != Certainty::Heuristic || trial.depth + late_passes as u32 > reach
    }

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
