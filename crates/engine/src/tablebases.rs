//! What a session asks of tablebases, where its host has any.

use qiju_core::language::Message;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use qiju_core::game::{Move, Position, Score};
use qiju_core::search::{Limits, Report, Request, Stop};
use qiju_core::variant::GameLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableSource {
    /// The user's data folder.
    Usual,
    Folder(&'static Path),
    /// No tables are read or built.
    Nowhere,
}

impl TableSource {
    /// A folder or `none`. An empty name leaves it to `QIJU_TABLES`.
    pub fn named(name: impl Into<OsString>) -> Self {
        let names = [name.into(), std::env::var_os("QIJU_TABLES").unwrap_or_default()];
        match names.into_iter().find(|name| !name.is_empty()) {
            None => Self::Usual,
            Some(name) if name == "none" => Self::Nowhere,
            // Options are copied freely, and a process names few folders.
            Some(name) => Self::Folder(Box::leak(PathBuf::from(name).into_boxed_path())),
        }
    }
}

/// What a search does in a position that a table calls drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draws {
    Final,
    /// It searches on, since the opponent may not know the table.
    PlayedOn,
}

pub type Probe<'a> = Box<dyn Fn(&Position) -> Option<Score> + Sync + 'a>;

/// Those of one game.
pub trait Tablebases: Send + Sync {
    /// Takes note of tables that have been built elsewhere.
    fn refresh(&mut self);

    /// The answer to `request` from the tables alone, after building them if that is quick enough.
    /// If there is none, the time spent is taken off the request's limits.
    fn answer(
        &mut self,
        line: &GameLine,
        seen_twice: &[Position],
        request: &mut Request,
        threads: usize,
    ) -> Option<Report>;

    /// The best `count` moves of `position` and their values, if the tables have their distances.
    fn look_up(&self, position: &Position, count: usize) -> Option<Report>;

    /// The value of `position`, if there is a stored proof from it.
    fn proven(&self, position: &Position) -> Option<Report>;

    /// Whether the game's digest has a best move there.
    fn is_digested(&self, position: &Position) -> bool;

    /// How a value that is not known could be proven.
    fn advice(&self, position: &Position, threads: usize) -> Message;

    /// The moves that hold a draw and let the game go on.
    fn best_draws(&self, line: &GameLine, limits: Limits, stop: Stop) -> Vec<Move>;

    /// Where a digest has the position and no table does, the moves that it does not know to give up a win.
    fn hopeful_moves(&self, line: &GameLine) -> Vec<Move>;

    /// Builds the tables that hold the present position, if that is as quick as a move.
    fn make_ready(&mut self, line: &GameLine, threads: usize);

    /// For the search, if there is anything to ask. A stored win counts only where none of `seen_twice`
    /// can come in its way.
    fn oracle(&self, draws: Draws, root: &Position, seen_twice: &[Position]) -> Option<Probe<'_>>;
}

/// What is left of `limits` after `spent`.
pub fn remaining(mut limits: Limits, spent: Duration) -> Limits {
    for time in limits.time.iter_mut().chain(&mut limits.soft_time) {
        *time = time.saturating_sub(spent);
    }
    limits
}
